"""The deciding forum's general statements of law."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from citations.text.hebrew import words
from halachot.matching import similarity
from halachot.proposing.phrases import VOCABULARY, Phrases
from halachot.proposing.proposal import Proposal
from halachot.proposing.ruling import LONGEST_QUOTE, RulingProse
from halachot.proposing.signs import Signs, read_signs, read_support, weigh
from halachot.proposing.wording import lead_in_length

_FEWEST_WORDS = 5
_STATES_A_RULE = 2.0  # the weight from which a sentence is more than the run-up to a rule
_SAME_SUBJECT = 0.15
_LONGEST_INTRODUCTION = 150
_MOST_QUOTED_SENTENCES = 12  # past this, an opening quotation mark is taken for a typing slip
_INTRODUCES_QUOTATION = re.compile(': ?"')


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int
    end: int
    prose: str
    phrases: Phrases
    signs: Signs
    cites: bool
    quoting_since: int | None  # the start of the quotation that it leaves open

    @property
    def weight(self) -> float:
        return weigh(self.signs)

    @property
    def depends(self) -> bool:
        """Whether it cannot be read without the sentence before."""
        return bool(self.signs["leans_back"]) or self.opens_with("reasons") or self.opens_with("exceptions")

    @property
    def limits(self) -> bool:
        """Whether it may narrow the rule before it."""
        return self.opens_with("exceptions") or bool(self.signs["condition"] and self.signs["norm"])

    def opens_with(self, name: str) -> bool:
        return self.phrases.opens_with(name) and not lead_in_length(self.prose)


@dataclass(frozen=True, slots=True)
class Statement:
    """Sentences that make one point, such as a rule, its reason and the quotation that bears it out."""

    sentences: list[Sentence]
    support: Signs

    @property
    def core(self) -> Sentence:
        return max(self.sentences, key=lambda sentence: sentence.weight)

    @property
    def weight(self) -> float:
        reasoned = sum(sentence.signs["general"] and sentence.signs["norm"] > 0 for sentence in self.sentences) > 1
        return self.core.weight + weigh(self.support | {"reasoned": reasoned})


def propose(ruling: RulingProse) -> list[Proposal]:
    proposals: list[Proposal] = []
    for _, group in groupby(_sentences(ruling), lambda sentence: ruling.document.paragraph_at(sentence.start)):
        statements = [Statement(run, read_support(ruling, run[0].start, run[-1].end)) for run in _runs(list(group))]
        proposals += [_proposal(ruling, statement) for statement in _chosen(statements)]
    return proposals


def _sentences(ruling: RulingProse) -> Iterator[Sentence]:
    for start, end in ruling.document.sentences:
        if (start, end) in ruling.headings:
            continue
        trimmed = ruling.trim(start, end)
        if ruling.is_own(start, trimmed[1]) or ruling.is_own(start, end):
            prose = ruling.prose(*trimmed)
            phrases = Phrases(prose)
            signs = read_signs(prose, phrases, ruling.document.part_at(end - 1))
            cites = bool(ruling.mentions(trimmed[1], end))
            quotation = ruling.document.quotation_at(end)
            yield Sentence(start, end, prose, phrases, signs, cites, quotation[0] if quotation else None)


def _runs(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    run: list[Sentence] = []
    for sentence in sentences:
        in_quotation = 0 < len(run) < _MOST_QUOTED_SENTENCES and _leaves_quotation_open(run)
        if run and not (sentence.start - run[-1].end < 10 and (in_quotation or _goes_on(run[-1], sentence))):
            yield run
            run = []
        run.append(sentence)
    yield run


def _goes_on(before: Sentence, sentence: Sentence) -> bool:
    if not words(sentence.prose) or before.prose.endswith(":"):
        return True
    if sentence.signs["this_case"] or sentence.signs["party"] or sentence.signs["narrative"] > sentence.signs["norm"]:
        return False
    if sentence.depends:
        return True
    if before.weight <= 0:
        return False
    if _INTRODUCES_QUOTATION.search(sentence.prose, 0, _LONGEST_INTRODUCTION):
        return True
    # A lead-in opens a new point and a citation closes one. Between them, a rule is followed by its reasons.
    if lead_in_length(sentence.prose) or sentence.signs["settled_law"] or before.cites:
        return False
    return sentence.weight < VOCABULARY["threshold"] or similarity(before.prose, sentence.prose) >= _SAME_SUBJECT


def _chosen(statements: list[Statement]) -> list[Statement]:
    """Those that pass the threshold, and the paragraph's first general one if it comes before them all."""
    chosen: list[Statement] = []
    for each in statements:
        leads = not chosen and each.core.signs["general"] and each.core.signs["norm"]
        threshold = VOCABULARY["threshold_in_paragraph" if leads else "threshold"]
        if each.weight >= threshold and len(words(each.core.prose)) >= _FEWEST_WORDS:
            chosen.append(each)
    return chosen


def _proposal(ruling: RulingProse, statement: Statement) -> Proposal:
    quoted = _quoted(ruling, statement)
    first = next(at for at, each in enumerate(quoted) if each.weight >= min(statement.core.weight, _STATES_A_RULE))
    last = first
    while first and (quoted[first].depends or quoted[first - 1].prose.endswith(":")):
        first -= 1
    for at in range(last + 1, len(quoted)):
        if quoted[at].limits or quoted[at] is statement.core or _is_unfinished(quoted[first:at]):
            last = at
    return ruling.proposal(
        quoted[0].start, quoted[-1].end, ruling.rule_statement(quoted[first].start, quoted[last].end)
    )


def _is_unfinished(sentences: list[Sentence]) -> bool:
    return sentences[-1].prose.endswith(":") or _leaves_quotation_open(sentences)


def _leaves_quotation_open(sentences: list[Sentence]) -> bool:
    opened = sentences[-1].quoting_since
    return opened is not None and opened >= sentences[0].start


def _quoted(ruling: RulingProse, statement: Statement) -> list[Sentence]:
    """The core sentence and as many of its neighbours as fit, the earlier ones first."""
    sentences = statement.sentences

    def fits(first: int, last: int) -> bool:
        start, end = ruling.trim(sentences[first].start, sentences[last].end)
        return end - start <= LONGEST_QUOTE

    first = last = sentences.index(statement.core)
    while first and fits(first - 1, last):
        first -= 1
    while last + 1 < len(sentences) and fits(first, last + 1):
        last += 1
    return sentences[first : last + 1]
