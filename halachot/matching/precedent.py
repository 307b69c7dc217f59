"""Choose the one halacha of a precedent that a citing proposition is about, or none."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from citations.sentences import split_paragraphs, split_sentences
from halachot.matching.concepts import Bag, bag, covered, read
from halachot.matching.lexicon import Word
from halachot.matching.polarity import Stance, read_stance
from halachot.matching.wording import reverses

FLOOR = 0.35
MARGIN = 0.08
PIN = 0.1
RESTATES = 0.5


@dataclass(frozen=True, slots=True)
class Candidate:
    id: int
    rule: str
    quote: str
    span: tuple[int, int] | None  # of the quote in the precedent's text


@dataclass(frozen=True, slots=True)
class Match:
    halacha_id: int | None
    score: float
    agrees: bool = True  # false when the proposition is about the rule but says the opposite
    shared: str = ""  # a few of the words that made the match


class _Halacha:
    def __init__(self, candidate: Candidate) -> None:
        self.id, self.span = candidate.id, candidate.span
        self.words = read(candidate.rule)
        self.rule, self.quote = bag(self.words), bag(read(candidate.quote))
        self.either = self.rule | self.quote

    def score(self, said: Bag) -> float:
        return (covered(said, self.either) * max(covered(self.rule, said), covered(self.quote, said))) ** 0.5


class Precedent:
    def __init__(self, text: str, candidates: Sequence[Candidate]) -> None:
        self._text, self._candidates = text, candidates

    @cached_property
    def _halachot(self) -> list[_Halacha]:
        return [_Halacha(candidate) for candidate in self._candidates]

    def match(self, proposition: str, passage: str, pinpoint: tuple[str, ...], negative: bool) -> Match:
        words = read(proposition)
        said = bag(words)
        ranked = sorted(((h.score(said), h) for h in self._halachot), key=lambda pair: -pair[0])
        if not ranked:
            return Match(None, 0.0)
        score, best = ranked[0]
        if score < FLOOR or (len(ranked) > 1 and score - ranked[1][0] < MARGIN):
            return Match(None, score)
        return Match(best.id, score, not reverses(best.words, words))
