"""Choose the one halacha of a precedent that a citing proposition is about, or none.

The right halacha may not be stored, so the best one must also beat the ruling's other sentences.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from citations.sentences import split_paragraphs, split_sentences
from halachot.matching.concepts import Bag, bag, covered, read
from halachot.matching.lexicon import FREQUENT_WEIGHT, Word
from halachot.matching.wording import Statement, fault, reverses

_SURE = 0.42  # a score that needs only to lead
_SIBLING_MARGIN = 0.08
_RIVAL_ALLOWANCE = 0.05  # a ruling repeats its own rule, so another sentence may come this far ahead
_FLOOR = 0.2  # a score between this and _SURE must stand alone
_DOMINANCE = 1.5
_PINPOINT_BONUS = 0.1
_FEWEST_SHARED = 2  # concepts
_SHOWN_WORDS = 6
_CITATION = re.compile(r"\((?:[^()]|\([^()]{0,80}\)){0,600}\)")


@dataclass(frozen=True, slots=True)
class Candidate:
    id: int
    rule: str
    quote: str
    span: tuple[int, int] | None  # of the quote in the precedent's text


@dataclass(frozen=True, slots=True)
class Match:
    halacha_id: int | None
    score: float  # of the nearest halacha, from 0 to 1
    agrees: bool = True  # false when the proposition is about the rule but says the opposite
    shared: str = ""  # a few of the words that made the match


class _Halacha:
    def __init__(self, candidate: Candidate) -> None:
        self.id, self.span = candidate.id, candidate.span
        self.rule, self.quote = Statement(candidate.rule), Statement(candidate.quote)
        self.either = self.rule.bag | self.quote.bag

    def score(self, said: Bag) -> float:
        """How much of the proposition the halacha explains, and how much of the halacha it repeats."""
        of_rule = covered(self.rule.bag, said)
        # It is the rule that gets approved, so the quote can only do so much for it.
        repeated = max(of_rule, min(covered(self.quote.bag, said), 2 * of_rule))
        return (covered(said, self.either) * repeated) ** 0.5

    def agrees(self, said: Statement) -> bool:
        if not reverses(self.rule, said):
            return True
        # A clash with the rule alone comes of its phrasing, if the rule is faithful to a quote that does not clash.
        return bool(self.quote.bag) and not reverses(self.quote, said) and not fault(self.rule, self.quote)


class _Rival(NamedTuple):
    """A sentence of the ruling, or the part of it that no stored halacha quotes."""

    start: int
    bag: Bag


class Precedent:
    """A cited ruling with its halachot. The text is empty for a placeholder."""

    def __init__(self, text: str, candidates: Sequence[Candidate]) -> None:
        self._text, self._candidates = text, candidates

    def match(self, proposition: str, passage: str, pinpoint: tuple[str, ...], negative: bool) -> Match:
        if not self._candidates:
            return Match(None, 0.0)
        said = Statement(proposition)
        best, score, is_clear = self._choose(said.bag, pinpoint)
        if negative and not is_clear:
            # A negative often names its rule only in the sentences around it.
            around = Statement(passage)
            wider = self._choose(around.bag, pinpoint)
            if wider[2] and (wider[0] is best or score < _FLOOR / 2):
                said, (best, score, is_clear) = around, wider
        score = round(min(score, 1.0), 3)
        if not is_clear or not (negative or _can_count(score, said.bag, best)):
            return Match(None, score)
        return Match(best.id, score, best.agrees(said), _shared(said.words, best.either))

    def _choose(self, said: Bag, pinpoint: tuple[str, ...]) -> tuple[_Halacha, float, bool]:
        """The nearest halacha, its score, and whether it is clearly the one."""
        scores = [h.score(said) + (self._bonus(h.span[0], pinpoint) if h.span else 0) for h in self._halachot]
        best = self._halachot[scores.index(max(scores))]
        score, second, *_ = sorted([*scores, 0.0], reverse=True)
        if score < _FLOOR or score - second < _SIBLING_MARGIN or len(said.keys() & best.either) < _FEWEST_SHARED:
            return best, score, False
        rivals = list(self._rival_scores(said, pinpoint, score / _DOMINANCE - _PINPOINT_BONUS))
        if any(rival > score + _RIVAL_ALLOWANCE for rival, _ in rivals):
            return best, score, False
        if score >= _SURE or not best.span:
            return best, score, score >= _SURE
        own = self._paragraph(best.span[0])
        elsewhere = [rival for rival, start in rivals if self._paragraph(start) != own]
        return best, score, score >= _DOMINANCE * max(second, *elsewhere, 0.0)

    def _rival_scores(self, said: Bag, pinpoint: tuple[str, ...], least: float) -> Iterator[tuple[float, int]]:
        concepts, total = said.keys(), sum(said.values())
        for start, other in self._rivals:
            if len(common := concepts & other) >= _FEWEST_SHARED:
                explained = sum([said[concept] for concept in common]) / total
                if explained >= least**2 and (score := (explained * covered(other, said)) ** 0.5) >= least:
                    yield score + self._bonus(start, pinpoint), start

    def _bonus(self, offset: int, pinpoint: tuple[str, ...]) -> float:
        return _PINPOINT_BONUS if pinpoint and self._paragraph(offset)[1] in pinpoint else 0.0

    def _paragraph(self, offset: int) -> tuple[int, str]:
        return self._paragraphs[bisect_right(self._paragraphs, offset, key=lambda paragraph: paragraph[0]) - 1]

    @cached_property
    def _halachot(self) -> list[_Halacha]:
        return [_Halacha(candidate) for candidate in self._candidates]

    @cached_property
    def _paragraphs(self) -> list[tuple[int, str]]:
        """Each paragraph's start and number."""
        return [(0, ""), *((paragraph.start, paragraph.number) for paragraph in split_paragraphs(self._text))]

    @cached_property
    def _rivals(self) -> list[_Rival]:
        quoted = sorted(candidate.span for candidate in self._candidates if candidate.span)
        rivals, resume = [], 0
        for start, end in [*quoted, (len(self._text), 0)]:
            gap = self._text[resume:start]
            rivals += [_Rival(resume + a, bag(read(_CITATION.sub("", gap[a:b])))) for a, b in split_sentences(gap)]
            resume = max(resume, end)
        return rivals


def _can_count(score: float, said: Bag, halacha: _Halacha) -> bool:
    """A link that may approve needs more than a negative, which is known to be about some rule of this ruling."""
    weights = [said[concept] for concept in said.keys() & halacha.either]
    return len(weights) > _FEWEST_SHARED and (
        score >= _SURE or sum(weight > FREQUENT_WEIGHT for weight in weights) > _FEWEST_SHARED
    )


def _shared(words: Sequence[Word], concepts: Bag) -> str:
    """The weightiest words in common, in the proposition's order."""
    common = list({word.concept: word for word in words if word.concept in concepts}.values())
    weightiest = sorted(common, key=lambda word: -word.weight)[:_SHOWN_WORDS]
    return ", ".join(word.text for word in common if word in weightiest)
