"""The rules that the deciding forum states in its own voice, each with the sentences that it needs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from citations.document import Part
from citations.text.phrases import phrasebook
from halachot.generality.objections import is_about_anyone
from halachot.generality.signs import Signs
from halachot.proposing.cutting import cut_rules, limits_a_rule
from halachot.proposing.ruling import RulingProse
from halachot.proposing.standing import leans
from halachot.proposing.wording import lead_in_length

LONGEST_RULE = 850  # characters of its quote, with any exception and what it leans on
_LONGEST_SETTING = 160  # characters of a sentence that a rule leans on
_INTRODUCTION = 200  # characters before a quotation that say whose words it holds
_ATTRIBUTION = 60  # and after it


@dataclass(frozen=True, slots=True, eq=False)
class StandaloneRule:
    """A rule that stands alone. The offsets are the ruling's."""

    lead_in: int
    start: int
    end: int
    signs: Signs  # of the sentence that states the rule
    is_settled: bool  # the forum says that it is the law
    is_cited: bool  # a ruling is cited for it

    @property
    def is_backed(self) -> bool:
        return self.is_settled or self.is_cited


def statements(ruling: RulingProse, *, every: bool = True) -> list[StandaloneRule]:
    """In order and apart. Without `every`, a sentence that could not earn its marks is passed over."""
    found: list[StandaloneRule] = []
    for index, (start, _) in enumerate(ruling.document.sentences):
        is_taken = bool(found) and start < found[-1].end
        if is_taken or not (every or _may_state_law(ruling, index)):
            continue
        for rule in _rules_in(ruling, index):
            if not leans(rule.signs.text):
                found.append(rule)
            elif (rule.is_backed or is_about_anyone(rule.signs)) and (whole := _with_setting(ruling, rule, found)):
                found = [each for each in found if each.end <= whole.start] + [whole]
    return found


def _may_state_law(ruling: RulingProse, index: int) -> bool:
    """The cheapest tests come first, since most sentences of a ruling fail them."""
    if _cites(ruling, index):
        return True
    text = ruling.document.sentence_text(index)
    if phrasebook("generality", "settled", "phrases").may_match(text) and Signs(text).has("settled"):
        return True
    if ruling.document.part_at(ruling.document.sentences[index][0]) is not Part.DISCUSSION:
        return False
    signs = Signs(text)
    return signs.has("legal_term") and (signs.has_norm() or signs.has("predicate", "only"))


def _rules_in(ruling: RulingProse, index: int) -> Iterator[StandaloneRule]:
    start, end = ruling.document.sentences[index]
    if not _is_forums_own(ruling, start, end):
        return
    said = ruling.excerpt(*ruling.trim(start, end))
    for cut in cut_rules(said.text):
        lead_in, (rule_start, rule_end) = said.offset(cut.lead_in), said.span(cut.start, cut.end)
        if not ruling.is_own(rule_start, rule_end) or _quotes_no_ruling(ruling, rule_start, rule_end):
            continue
        if cut.end == len(said.text):
            rule_end = _exception_end(ruling, index + 1) or rule_end
        if rule_end - lead_in <= LONGEST_RULE:
            yield StandaloneRule(lead_in, rule_start, rule_end, cut.signs, cut.is_settled, _cites(ruling, index))


def _with_setting(ruling: RulingProse, rule: StandaloneRule, found: list[StandaloneRule]) -> StandaloneRule | None:
    """The rule with what it leans on: the start of its own sentence, or else the sentence before.

    "Such a flaw is no cause" becomes "An objection may lack an affidavit. Such a flaw is no cause".
    """
    index = ruling.document.sentence_at(rule.start)
    start, _ = ruling.trim(*ruling.document.sentences[index])
    if start >= rule.lead_in:
        if not ruling.document.goes_on(index):
            return None
        index -= 1
        start, _ = ruling.trim(*ruling.document.sentences[index])
    if found and found[-1].end > start:
        # It only goes on from a rule that stands by itself, and lends that rule its citation.
        return replace(found[-1], is_cited=found[-1].is_cited or rule.is_cited)
    end = min(rule.lead_in, ruling.document.sentences[index][1])
    setting = ruling.excerpt(start, end)
    after_lead_in = lead_in_length(setting.text)
    is_one_sentence = index == ruling.document.sentence_at(rule.start)
    is_plainly_law = rule.is_settled or is_about_anyone(rule.signs) or (is_one_sentence and rule.signs.has_norm())
    if not is_plainly_law or rule.end - start > LONGEST_RULE or not ruling.is_own(start, end):
        return None
    words = setting.text[after_lead_in:]
    if not _may_be_a_setting(words) or (not is_one_sentence and leans(words)):
        return None
    return replace(rule, lead_in=start, start=setting.offset(after_lead_in))


def _may_be_a_setting(words: str) -> bool:
    is_short = 0 < len(words.strip()) <= _LONGEST_SETTING
    return is_short and not Signs(words, "proposing").has("statute", "remark")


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


def _cites(ruling: RulingProse, index: int) -> bool:
    return any(map(ruling.document.is_cited, ruling.mentions(*ruling.with_references(index))))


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
