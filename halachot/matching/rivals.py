"""The rest of a cited ruling: the sentences that no stored halacha quotes, and its paragraph numbers."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from citations.document import document_of
from citations.text.brackets import outermost, outside
from citations.text.paragraphs import Paragraph
from citations.text.plain import Span
from halachot.matching.concepts import Bag, bag, count_weighty, possible_concepts, read

_SHORTEST_RULE = 20  # in weight; a shorter sentence gains nothing from being repeated whole


class RivalFit(NamedTuple):
    start: int  # of the sentence
    score: float
    weighty: int  # shared concepts that are not stock words
    concepts: Bag


class _Sentence:
    def __init__(self, start: int, text: str) -> None:
        self.start, self._text, self.possible = start, text, possible_concepts(text)

    @cached_property
    def bag(self) -> Bag:
        return bag(read(self._text))


class RivalPassages:
    """Nothing is read until a match needs it: a word-for-word quotation never does."""

    def __init__(self, text: str, quoted: Sequence[Span], is_general: Callable[[str], bool] = bool) -> None:
        self._text, self._quoted, self._is_general = text, quoted, is_general

    def fits(self, said: Bag, least: float) -> Iterator[RivalFit]:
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
                    yield RivalFit(sentence.start, score, count_weighty(weights), held)

    def may_be_rule(self, fit: RivalFit) -> bool:
        """A ruling's facts and its result repeat the words of its rules, and are no rules that nobody stored."""
        document = document_of(self._text)
        _, end = document.sentences[document.sentence_at(fit.start)]
        return self._is_general(document.plain_text(document.after_number(fit.start), end))

    def paragraph(self, offset: int) -> Paragraph:
        return document_of(self._text).paragraph_at(offset)

    @cached_property
    def _sentences(self) -> list[_Sentence]:
        """Each is without its brackets, which are mostly citations and would dilute it. A quote parts it in two."""
        document = document_of(self._text)
        brackets = outermost(document.brackets)
        quoted = outermost(sorted([(0, document.body), *self._quoted]))
        sentences = []
        for gap_start, gap_end in outside(quoted, 0, len(self._text)):
            for sentence in document.sentences_in(gap_start, gap_end):
                start, end = document.sentences[sentence]
                start, end = max(start, gap_start), min(end, gap_end)
                pieces = (document.plain_text(*piece) for piece in outside(brackets, start, end))
                sentences.append(_Sentence(start, "".join(pieces)))
        return sentences
