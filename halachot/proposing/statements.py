"""The rules that the deciding forum states in its own voice, and which of them are worth her time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from citations.document import Part
from citations.terms import POSITIVE
from halachot.generality.signs import Signs
from halachot.proposing.cutting import Cut, cut_rules, limits_a_rule
from halachot.proposing.ruling import RulingProse

LONGEST_RULE = 700  # characters of its quote, with any exception
_PLAIN_ENOUGH = 3  # marks; one more in a ruling that is not short
_BEYOND_DOUBT = 4  # marks, with which a rule need not be its paragraph's only one
_MOST_PLAIN_WORDS = 45  # a longer sentence is reasoning
_WORDS_A_TERM = 7  # a rule is dense in legal terms
_LEANING_WORDS = 14
_SHORT_RULING = 8000  # characters
_PLAIN_RULES = 4  # of one ruling, and one more for each of these many characters:
_CHARACTERS_A_PLAIN_RULE = 10_000
_INTRODUCTION = 200  # characters before a quotation that say whose words it holds
_ATTRIBUTION = 60  # and after it


@dataclass(frozen=True, slots=True, eq=False)
class Statement:
    """A rule that stands alone. The offsets are the ruling's."""

    lead_in: int
    start: int
    end: int
    signs: Signs
    is_backed: bool  # by words of settled law, or by a ruling cited for it


def statements(ruling: RulingProse) -> Iterator[Statement]:
    taken_until = 0
    for index, (start, end) in enumerate(ruling.document.sentences):
        if start < taken_until or not _is_forums_own(ruling, start, end):
            continue
        said = ruling.excerpt(*ruling.trim(start, end))
        for cut in cut_rules(said.text):
            lead_in, (rule_start, rule_end) = said.offset(cut.lead_in), said.span(cut.start, cut.end)
            if not ruling.is_own(rule_start, rule_end) or _quotes_no_ruling(ruling, rule_start, rule_end):
                continue
            ends_sentence = cut.end == len(said.text)
            if ends_sentence:
                rule_end = _exception_end(ruling, index + 1) or rule_end
            if rule_end - lead_in <= LONGEST_RULE and not ruling.is_only_reported(rule_start, rule_end):
                taken_until = rule_end
                yield Statement(lead_in, rule_start, rule_end, cut.signs, _is_backed(ruling, index, cut))


def worth_proposing(ruling: RulingProse, found: list[Statement]) -> list[Statement]:
    """Those that are backed. Committees often lay a rule down with no lead-in and no authority, so a paragraph that
    has none gives its plainest rule. A long opinion has many general sentences, so only its plainest few count."""
    marks = {statement: 0 if statement.is_backed else _plainness(ruling, statement) for statement in found}
    plain = []
    for _, group in groupby(found, lambda statement: ruling.document.paragraph_at(statement.start)):
        in_paragraph = list(group)
        plainest = None if in_paragraph[0].is_backed else max(in_paragraph, key=marks.__getitem__)
        plain += [each for each in in_paragraph if each is plainest or marks[each] >= _BEYOND_DOUBT]
    ranked = sorted(plain, key=lambda statement: -marks[statement])
    most = _PLAIN_RULES + len(ruling.text) // _CHARACTERS_A_PLAIN_RULE
    least = _PLAIN_ENOUGH + (len(ruling.text) > _SHORT_RULING)
    chosen = [statement for statement in ranked[:most] if marks[statement] >= least]
    return [statement for statement in found if statement.is_backed] + chosen


def _plainness(ruling: RulingProse, statement: Statement) -> int:
    """How many marks of a rule its own words have; none if any of them hints at the case."""
    signs = statement.signs
    if ruling.document.part_at(statement.start) is not Part.DISCUSSION:
        return 0
    if len(signs.words) > _MOST_PLAIN_WORDS or not (signs.has_norm() or signs.has("predicate") or signs.has("only")):
        return 0
    general_from = min(signs.first("condition", "anyone"), signs.first_norm())
    if signs.opens_with("thing") or signs.first("role", "assessment") < general_from:
        return 0
    wording = Signs(signs.text, "proposing")
    points_back = any(start < _LEANING_WORDS for start, _ in wording.places("leaning", unless="standing"))
    if points_back or wording.has("particular", "leaning_anywhere"):
        return 0
    marks = [
        signs.has_norm() or signs.has("predicate"),
        signs.has_norm(),
        signs.has("condition", "only"),
        signs.opens_with("anyone"),
        len(signs.places("legal_term")) > 1,
        len(signs.places("legal_term")) * _WORDS_A_TERM >= len(signs.words),
    ]
    return sum(marks) if signs.has("legal_term") else 0


def _is_forums_own(ruling: RulingProse, start: int, end: int) -> bool:
    if (start, end) in ruling.headings:
        return False
    return ruling.is_own(start, end) or ruling.is_own(start, ruling.trim(start, end)[1])


def _exception_end(ruling: RulingProse, index: int) -> int:
    """Where the sentence of this index ends, if it limits the rule before it, or 0."""
    if not ruling.document.goes_on(index):
        return 0
    start, end = ruling.trim(*ruling.document.sentences[index])
    return end if ruling.is_own(start, end) and limits_a_rule(ruling.excerpt(start, end).text) else 0


def _is_backed(ruling: RulingProse, index: int, cut: Cut) -> bool:
    if cut.is_settled:
        return True
    if not (cut.signs.has_norm() or cut.signs.has("predicate")):
        return False  # rulings are cited for their rhetoric and their history too
    start, end = ruling.with_references(index)
    cited = ruling.mentions(start, end)
    return any(mention.treatment in POSITIVE or mention.compare for mention in cited)


def _quotes_no_ruling(ruling: RulingProse, start: int, end: int) -> bool:
    """Whether most of the span is quoted from a statute, a contract, a witness or the like."""
    quotation = ruling.document.quotation_at((start + end) // 2)
    if quotation is None or quotation[1] - quotation[0] < (end - start) / 2:
        return False
    opens, closes = quotation
    introduced_from = max(ruling.sentence_at(max(opens - 3, 0))[0], opens - _INTRODUCTION)
    introduction = ruling.document.plain_text(introduced_from, opens)
    if Signs(introduction, "proposing").has("statute"):
        return True
    is_attributed = ruling.mentions(introduced_from, opens) or ruling.mentions(closes, closes + _ATTRIBUTION)
    return not (is_attributed or Signs(introduction).has("settled") or opens > start)
