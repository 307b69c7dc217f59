"""The rest of a cited ruling: the sentences that no stored halacha quotes, and its paragraph numbers."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from citations.text.sentences import Paragraph, body_start, split_paragraphs, split_sentences
from halachot.matching.concepts import Bag, bag, count_weighty, possible_concepts, read
from halachot.matching.quotes import Span

_SHORTEST_RULE = 20  # in weight; a shorter sentence gains nothing from being repeated whole
_BRACKETED = re.compile(r"\((?:[^()]|\([^()]{0,80}\)){0,600}\)")  # mostly citations, which would dilute a sentence


class Fit(NamedTuple):
    start: int  # of the sentence
    score: float
    weighty: int  # shared concepts that are not stock words


class _Sentence:
    def __init__(self, start: int, text: str) -> None:
        self.start, self._text, self.possible = start, text, possible_concepts(text)

    @cached_property
    def bag(self) -> Bag:
        return bag(read(self._text))


class RulingText:
    """Nothing is read until a match needs it: a word-for-word quotation never does."""

    def __init__(self, text: str, quoted: Sequence[Span]) -> None:
        self._text, self._quoted = text, quoted

    def fits(self, said: Bag, least: float) -> Iterator[Fit]:
        """The unquoted sentences that may fit a proposition at least so well."""
        if not said:
            return
        concepts = frozenset(said)
        total = sum(said.values())
        least_weight = max(least, 0) ** 2 * total
        fewest = max(1, least_weight / max(said.values()))
        for sentence in self._sentences:
            if (
                len(possible := concepts & sentence.possible) < fewest
                or sum(map(said.__getitem__, possible)) < least_weight
            ):
                continue
            held = sentence.bag
            common = [concept for concept in said if concept in held]
            if weights := [said[concept] for concept in common]:
                repeated = sum([held[concept] for concept in common]) / max(sum(held.values()), _SHORTEST_RULE)
                if (score := (sum(weights) / total * repeated) ** 0.5) >= least:
                    yield Fit(sentence.start, score, count_weighty(weights))

    def paragraph(self, offset: int) -> Paragraph:
        return self._paragraphs[bisect_right(self._paragraphs, offset, key=lambda paragraph: paragraph.start) - 1]

    @cached_property
    def _paragraphs(self) -> list[Paragraph]:
        return [Paragraph(0, 0, ""), *split_paragraphs(self._text)]

    @cached_property
    def _sentences(self) -> list[_Sentence]:
        sentences, resume = [], body_start(self._text)
        for start, end in [*sorted(self._quoted), (len(self._text), 0)]:
            gap = self._text[resume:start]
            for first, last in split_sentences(gap):
                sentences.append(_Sentence(resume + first, _BRACKETED.sub("", gap[first:last])))
            resume = max(resume, end)
        return sentences
