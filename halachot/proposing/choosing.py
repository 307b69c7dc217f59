"""Which of a ruling's rules are worth her time. Each earns marks for its backing, its words and its neighbours."""

from bisect import bisect

from citations.document import Part
from halachot.generality.objections import about_the_case, names_a_class
from halachot.generality.signs import Signs
from halachot.proposing.ruling import RulingProse
from halachot.proposing.statements import StandaloneRule
from halachot.proposing.wording import CITATION

_ENOUGH = 3  # marks
_LENGTHS = (12_000, 30_000)  # characters; a long ruling has many general sentences, so each of these asks a mark more
_ENOUGH_IN_A_TRIAL = 6
_TIMES_AS_OFTEN = 3
_FOR_SETTLED_LAW = 3
_FOR_A_CITATION = 2
_UNBACKED_RULES = 4  # of one ruling, and one more for each of these many characters:
_CHARACTERS_AN_UNBACKED_RULE = 5000
_MOST_PLAIN_WORDS = 60
_MOST_SECTIONS = 2
_WORDS_A_TERM = 7  # a rule is dense in legal terms
_LEANING_WORDS = 14
_MOST_OF_A_HINT = 2  # how often one kind of hint counts
_LONGEST_ORDERS = 1500  # characters
_NEAR = 3  # sentences on either side, within its paragraph, that show whether a rule stands among law or facts


def worth_proposing(ruling: RulingProse, found: list[StandaloneRule]) -> list[StandaloneRule]:
    """Committees often lay a rule down with no lead-in and no authority, so the plainest few need no backing."""
    enough = _ENOUGH_IN_A_TRIAL if _is_a_trial(ruling.text) else _ENOUGH + bisect(_LENGTHS, len(ruling.text))
    marks = {statement: _marks(ruling, statement, enough) for statement in found}
    ranked = sorted((each for each in found if marks[each] >= enough), key=lambda each: -marks[each])
    most = _UNBACKED_RULES + len(ruling.text) // _CHARACTERS_AN_UNBACKED_RULE
    return [each for each in ranked if each.is_backed] + [each for each in ranked if not each.is_backed][:most]


def _is_a_trial(text: str) -> bool:
    """A verdict or a sentence, which speaks of "the accused" and not of "the applicant", has much rhetoric."""
    return text.count("הנאשם") > _TIMES_AS_OFTEN * max(text.count("המבקש"), text.count("המערער"), 1)


def _marks(ruling: RulingProse, statement: StandaloneRule, enough: int) -> int:
    signs = statement.signs
    if not (statement.is_settled or signs.has_norm() or signs.has("predicate", "only")):
        return 0  # rulings are cited for their rhetoric and their history too
    if not statement.is_backed and not _may_stand_unbacked(ruling, statement):
        return 0
    backing = _FOR_SETTLED_LAW * statement.is_settled + _FOR_A_CITATION * statement.is_cited
    with_exception = Signs(ruling.excerpt(statement.start, statement.end).text)
    marks = backing + _marks_of_a_rule(with_exception) - _hints_at_the_case(signs) - _hints_at_reasoning(signs)
    return marks + (marks == enough - 1 and _stands_among_law(ruling, statement))


def _may_stand_unbacked(ruling: RulingProse, statement: StandaloneRule) -> bool:
    signs = statement.signs
    if ruling.document.part_at(statement.start) is not Part.DISCUSSION or _is_among_orders(ruling, statement):
        return False
    general_from = min(signs.first("condition", "anyone"), signs.first_norm)
    opens_with_case = signs.opens_with("thing") or signs.first("role", "assessment") < general_from
    return names_a_class(signs) or not opens_with_case


def _is_among_orders(ruling: RulingProse, statement: StandaloneRule) -> bool:
    """After the result, at the ruling's end, "the bail shall stand" is an order and no rule."""
    closing = ruling.signing - min(_LONGEST_ORDERS, ruling.signing // 5)
    return statement.start > closing and Signs(ruling.document.plain_text(closing, statement.start)).has("result")


def _marks_of_a_rule(signs: Signs) -> int:
    terms = len(signs.places("legal_term"))
    marks = [
        signs.has_norm(),
        signs.has("condition", "only") or names_a_class(signs),
        signs.opens_with("anyone", "condition") or names_a_class(signs),
        terms > 0,
        terms > 1,
        Signs(signs.text, "proposing").has("planning"),
        terms * _WORDS_A_TERM >= len(signs.words),
    ]
    return sum(marks)


def _hints_at_the_case(signs: Signs) -> int:
    """Such as "the accused", a verb in the past, or "this". In a rule that names its cases they are mostly those."""
    wording = Signs(signs.text, "proposing")
    points_back = any(start < _LEANING_WORDS for start, _ in wording.places("leaning", unless="standing"))
    leaning = points_back + bool(wording.places("leaning_anywhere", unless="standing"))
    particulars = len(wording.places("particular"))
    if signs.has("condition", "only") or signs.opens_with("anyone") or names_a_class(signs):
        return leaning + min(particulars, 1)
    of_the_case = particulars, len(signs.places("past", unless="legal_term")), 2 * len(signs.places("role"))
    return leaning + sum(min(count, _MOST_OF_A_HINT) for count in of_the_case)


def _hints_at_reasoning(signs: Signs) -> int:
    """A sentence that is long or elided, names a ruling or lists sections discusses more than it states."""
    hints = [len(signs.words) > _MOST_PLAIN_WORDS, CITATION in signs.text, signs.text.count("סעיף") > _MOST_SECTIONS]
    return sum(hints) + ("..." in signs.text)


def _stands_among_law(ruling: RulingProse, statement: StandaloneRule) -> bool:
    """Whether nothing near it in its paragraph speaks of the case."""
    document = ruling.document
    paragraph, index = document.paragraph_at(statement.start), document.sentence_at(statement.start)
    in_paragraph = document.sentences_in(paragraph.start, paragraph.end)
    near = (at for at in range(index - _NEAR, index + _NEAR + 1) if at in in_paragraph)
    return not any(about_the_case(Signs(ruling.excerpt(*document.sentences[at]).text)) for at in near)
