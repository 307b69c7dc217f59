"""Which of a ruling's rules are worth her time. Each earns marks for its backing, its words and its neighbours."""

import re

from citations.document import Part
from halachot.generality.objections import about_the_case, indefinite_terms, names_a_class
from halachot.generality.signs import Signs
from halachot.proposing.ruling import RulingProse
from halachot.proposing.statements import StandaloneRule

_ENOUGH = 3  # marks; a rule that nothing backs needs one more
_LONG = 15_000  # characters
_ENOUGH_WHEN_LONG = 5
_ENOUGH_OUTSIDE_HER_FIELD = 7
_TIMES_AS_OFTEN = 3
_FOR_SETTLED_LAW = 3
_FOR_A_CITATION = 2
_FOR_A_STRONG_HINT = 2
_UNBACKED_RULES = 4  # of one ruling, and one more for each of these many characters:
_CHARACTERS_AN_UNBACKED_RULE = 5000
_SUBJECT_WORDS = 4
_FEWEST_PLAIN_WORDS = 11
_WORDS_A_TERM = 7  # a rule is dense in legal terms
_LONGEST_ORDERS = 1500  # characters
_NEAR = 3  # sentences on either side, within its paragraph, that show whether a rule stands among law or facts
_QUOTED_SECTION = re.compile(r'סעיף \d[^"]{0,120} "[^"]{40}')  # a section, and then its words
_ASIDE = re.compile(r" - |\.\.\.")  # a dash or an ellipsis
# ", and" or ", but", unless it goes on with "provided", "only", "not", "this" or "in cases".
_SECOND_CLAUSE = re.compile(r", (?:ו(?!בלבד|רק|אך|לא |זאת|במקרים|כן)|אך (?![בל]מ)|אולם)")


def worth_proposing(ruling: RulingProse, found: list[StandaloneRule]) -> list[StandaloneRule]:
    """Committees often lay a rule down with no lead-in and no authority, so the plainest few need no backing."""
    is_trial = _is_a_trial(ruling.text)
    spare = {rule: _spare_marks(ruling, rule, _marks_needed(ruling, rule, is_trial=is_trial)) for rule in found}
    ranked = sorted((each for each in found if spare[each] >= 0), key=lambda each: -spare[each])
    most = _UNBACKED_RULES + len(ruling.text) // _CHARACTERS_AN_UNBACKED_RULE
    return [each for each in ranked if each.is_backed] + [each for each in ranked if not each.is_backed][:most]


def _marks_needed(ruling: RulingProse, rule: StandaloneRule, *, is_trial: bool) -> int:
    """A long ruling has many general sentences. Outside the chair's field, only the plainest are worth her time."""
    if is_trial:
        return _ENOUGH_OUTSIDE_HER_FIELD
    if len(ruling.text) <= _LONG:
        return _ENOUGH
    return _ENOUGH_WHEN_LONG if Signs(rule.signs.text, "proposing").has("planning") else _ENOUGH_OUTSIDE_HER_FIELD


def _is_a_trial(text: str) -> bool:
    """A verdict or a sentence, which speaks of "the accused" and not of "the applicant", has much rhetoric."""
    return text.count("הנאשם") > _TIMES_AS_OFTEN * max(text.count("המבקש"), text.count("המערער"), 1)


def _spare_marks(ruling: RulingProse, rule: StandaloneRule, needed: int) -> int:
    """Those beyond what it needs. Its neighbours, which are costly to read, can give it the last one."""
    signs = rule.signs
    if not (rule.is_settled or signs.has_norm() or signs.has("predicate", "only")):
        return -needed  # rulings are cited for their rhetoric and their history too
    if not rule.is_backed and not _may_stand_unbacked(ruling, rule):
        return -needed
    backing = _FOR_SETTLED_LAW * rule.is_settled + _FOR_A_CITATION * rule.is_cited - (not rule.is_backed)
    marks = backing + _marks_of_a_rule(signs) - _hints_at_the_case(signs) - _hints_at_reasoning(signs)
    return marks - needed + (marks == needed - 1 and _stands_among_law(ruling, rule))


def _may_stand_unbacked(ruling: RulingProse, rule: StandaloneRule) -> bool:
    signs = rule.signs
    if ruling.document.part_at(rule.start) is not Part.DISCUSSION or _is_among_orders(ruling, rule):
        return False
    general_from = min(signs.first("condition", "anyone"), signs.first_norm)
    opens_with_case = signs.opens_with("thing") or signs.first("role", "assessment") < general_from
    return names_a_class(signs) or not opens_with_case


def _is_among_orders(ruling: RulingProse, rule: StandaloneRule) -> bool:
    """After the result, at the ruling's end, "the bail shall stand" is an order and no rule."""
    closing = ruling.signing - min(_LONGEST_ORDERS, ruling.signing // 5)
    return rule.start > closing and Signs(ruling.document.plain_text(closing, rule.start)).has("result")


def _marks_of_a_rule(signs: Signs) -> int:
    """A rule speaks of "a permit" where its application speaks of "the permit", and names its subject at once."""
    terms = signs.places("legal_term")
    # ב and ל swallow the article, so a term after them shows nothing.
    indefinite = [at for at in indefinite_terms(signs) if not signs.words[at].text.startswith(("ב", "ל"))]
    marks = [
        bool(signs.places("norm", unless="not_a_norm")) or Signs(signs.text, "proposing").has("denial"),
        signs.has("condition", "only"),
        signs.first("legal_term") < _SUBJECT_WORDS - 1,
        bool(indefinite),
        signs.opens_with("anyone") or any(at < _SUBJECT_WORDS for at in indefinite),
        len(terms) > 1,
        len(terms) * _WORDS_A_TERM >= len(signs.words),
        Signs(signs.text, "proposing").has("planning"),
    ]
    return sum(marks)


def _hints_at_the_case(signs: Signs) -> int:
    """Such as "the accused", a count, or "this"."""
    wording = Signs(signs.text, "proposing")
    is_general = signs.has("condition", "only") or signs.opens_with("anyone") or names_a_class(signs)
    hints = [
        bool(wording.places("leaning", "leaning_anywhere", unless="standing")),
        wording.has("particular"),
        signs.has("role") and not is_general,
    ]
    return sum(hints)


def _hints_at_reasoning(signs: Signs) -> int:
    """A maxim or a sentence with asides argues more than it states. So does one that supposes or recites."""
    wording = Signs(signs.text, "proposing")
    hints = [
        len(signs.words) < _FEWEST_PLAIN_WORDS,
        bool(_ASIDE.search(signs.text)),
        bool(_SECOND_CLAUSE.search(signs.text)),
        bool(wording.places("arguing", unless="standing")),
    ]
    strong_hints = [
        wording.opens_with("supposing"),
        bool(_QUOTED_SECTION.search(signs.text)),
    ]
    return sum(hints) + _FOR_A_STRONG_HINT * sum(strong_hints)


def _stands_among_law(ruling: RulingProse, rule: StandaloneRule) -> bool:
    """Whether nothing near it in its paragraph speaks of the case."""
    document = ruling.document
    paragraph, index = document.paragraph_at(rule.start), document.sentence_at(rule.start)
    in_paragraph = document.sentences_in(paragraph.start, paragraph.end)
    near = (at for at in range(index - _NEAR, index + _NEAR + 1) if at in in_paragraph)
    return not any(about_the_case(Signs(ruling.excerpt(*document.sentences[at]).text)) for at in near)
