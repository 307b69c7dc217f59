"""Passages of a ruling that later rulings quote."""

from collections.abc import Hashable, Iterator, Mapping
from typing import TypeVar

from citations.text.hebrew import term, word_spans, words
from halachot.proposing.phrases import VOCABULARY, Phrases
from halachot.proposing.proposal import Proposal
from halachot.proposing.ruling import LONGEST_QUOTE, RulingProse
from halachot.proposing.signs import read_signs, weigh

Id = TypeVar("Id", bound=Hashable)

_RUN = 5  # words in a row that must agree
_FEWEST_WORDS = 9  # in a quotation; fewer may be a stock phrase


def quoted_passages(ruling: RulingProse, passages: Mapping[Id, str]) -> list[tuple[Proposal, list[Id]]]:
    """Each quoted passage in whole sentences, with the ids of the citing passages that quote it."""
    if not passages:
        return []
    spans = [(start, end, term(word)) for start, end, word in word_spans(ruling.blotted)]
    places: dict[tuple[str, ...], list[int]] = {}
    for index, run in enumerate(_runs([word for _, _, word in spans])):
        places.setdefault(run, []).append(index)
    found = []
    for name, passage in passages.items():
        shared = (places[run] for run in set(_runs(list(map(term, words(passage))))) if run in places)
        # A rule may stand in a party's mouth first, and then in the forum's.
        own = (next((at for at in indexes if ruling.is_own(*spans[at][:2])), None) for indexes in shared)
        for first, last in _stretches([at for at in own if at is not None]):
            found.append((ruling.sentence_at(spans[first][0])[0], ruling.sentence_at(spans[last][0])[1], name))
    return [
        (ruling.proposal(start, end), names) for start, end, names in _merged(found) if _may_be_law(ruling, start, end)
    ]


def _may_be_law(ruling: RulingProse, start: int, end: int) -> bool:
    """Two rulings also share the words of a statute, and stock phrases of a case's history."""
    prose = ruling.prose(*ruling.trim(start, end))
    signs = read_signs(prose, Phrases(prose), ruling.document.part_at(end - 1))
    return not signs["statute_text"] and weigh(signs) >= VOCABULARY["threshold_when_quoted"]


def _runs(terms: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(terms[offset:] for offset in range(_RUN)), strict=False)


def _stretches(starts: list[int]) -> Iterator[tuple[int, int]]:
    """The first and last word of each stretch that the runs cover, bridging a changed word or a short omission."""
    covered = sorted({start + offset for start in starts for offset in range(_RUN)})
    first = 0
    for index, word in enumerate(covered):
        if index + 1 == len(covered) or covered[index + 1] - word > _RUN:
            if index + 1 - first >= _FEWEST_WORDS:
                yield covered[first], word
            first = index + 1


def _merged(found: list[tuple[int, int, Id]]) -> list[tuple[int, int, list[Id]]]:
    merged: list[tuple[int, int, list[Id]]] = []
    for start, end, name in sorted(found, key=lambda each: each[:2]):
        if merged and start < merged[-1][1] and end - merged[-1][0] <= LONGEST_QUOTE:
            first, last, names = merged.pop()
            merged.append((first, max(last, end), names if name in names else [*names, name]))
        else:
            merged.append((start, end, [name]))
    return merged
