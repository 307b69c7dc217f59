"""The deciding forum's general statements of law."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from halachot.proposing.phrases import VOCABULARY, pattern, spell
from halachot.proposing.proposal import Proposal
from halachot.proposing.ruling import LONGEST_QUOTE, RulingProse
from halachot.proposing.signs import Signs, read_signs, read_support, weigh
from halachot.proposing.wording import quotation_depth

_FEWEST_WORDS = 4  # a sentence with fewer, apart from citations, only refers
_MOST_QUOTED_SENTENCES = 12  # past this, an opening quotation mark is taken for a typing slip
_INTRODUCES_QUOTATION = re.compile(r": ?[\"״“”„]")


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int
    end: int
    prose: str
    signs: Signs


@dataclass(frozen=True, slots=True)
class Statement:
    """Sentences that make one point, such as a rule, its reason and the quotation that bears it out."""

    sentences: list[Sentence]
    support: Signs

    @property
    def core(self) -> Sentence:
        return max(self.sentences, key=lambda sentence: weigh(sentence.signs))

    @property
    def weight(self) -> float:
        return weigh(self.core.signs) + weigh(self.support)


def propose(ruling: RulingProse) -> list[Proposal]:
    proposals: list[Proposal] = []
    for _, group in groupby(_sentences(ruling), lambda sentence: ruling.paragraph_at(sentence.start)):
        statements = [Statement(run, read_support(ruling, run[0].start, run[-1].end)) for run in _runs(list(group))]
        proposals += [ruling.proposal(*_quote(ruling, statement)) for statement in _chosen(statements)]
    return proposals


def _sentences(ruling: RulingProse) -> Iterator[Sentence]:
    for start, end in ruling.sentences:
        trimmed = ruling.trim(start, end)
        if ruling.is_own(*trimmed):
            prose = ruling.prose(*trimmed)
            yield Sentence(start, end, prose, read_signs(prose, ruling.structure.part_at(trimmed[0])))


def _runs(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    run: list[Sentence] = []
    depth = 0
    for sentence in sentences:
        in_quotation = depth > 0 and len(run) < _MOST_QUOTED_SENTENCES
        if run and not (sentence.start - run[-1].end < 10 and (in_quotation or _goes_on(run[-1], sentence))):
            yield run
            run, depth = [], 0
        run.append(sentence)
        depth = quotation_depth(sentence.prose, depth)
    yield run


def _goes_on(before: Sentence, sentence: Sentence) -> bool:
    spelt = spell(sentence.prose)
    if spelt.count(" ") + 1 < _FEWEST_WORDS or before.prose.endswith(":"):
        return True
    if pattern("wording", "continues").match(spelt) or sentence.signs["leans_back"]:
        return not sentence.signs["this_case"] and weigh(sentence.signs) >= 0
    return weigh(before.signs) > 0 and bool(_INTRODUCES_QUOTATION.search(sentence.prose, 0, 150))


def _chosen(statements: list[Statement]) -> list[Statement]:
    """Those that pass the threshold; failing that, the paragraph's best one if nothing in it is about this case."""
    statements = [each for each in statements if spell(each.core.prose).count(" ") + 1 > _FEWEST_WORDS]
    if sure := [each for each in statements if each.weight >= VOCABULARY["threshold"]]:
        return sure
    general = [each for each in statements if each.core.signs["general"]]
    best = max(general, key=lambda each: each.weight, default=None)
    return [best] if best and best.weight >= VOCABULARY["threshold_in_paragraph"] else []


def _quote(ruling: RulingProse, statement: Statement) -> tuple[int, int]:
    """The core sentence and as many of its neighbours as fit, the earlier ones first."""
    core = statement.core
    index = statement.sentences.index(core)
    start, end = core.start, core.end
    for sentence in reversed(statement.sentences[:index]):
        if ruling.trim(sentence.start, end)[1] - sentence.start > LONGEST_QUOTE:
            break
        start = sentence.start
    for sentence in statement.sentences[index + 1 :]:
        if ruling.trim(start, sentence.end)[1] - start > LONGEST_QUOTE:
            break
        end = sentence.end
    return start, end
