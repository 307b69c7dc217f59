"""How well an entry answers a query. It reads only the entry and counts of entries, so both engines rank alike."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from citations.search.query import Query
from citations.search.terms import BREAK, Indexed, skeleton

# BM25's two constants.
SATURATION, LENGTH_EFFECT = 1.2, 0.4
UNHELD = 1.5
BREADTH = 0.5  # the power of the share of concepts held, so that one rare word met by chance does not win
IN_HEAD, AS_TYPED, SIDE_BY_SIDE = 0.6, 0.15, 0.3


class Relevance(NamedTuple):
    share: float  # of the query's weight that the entry holds, from 0 to 1
    score: float


def weight_of(holders: int, entries: int) -> float:
    """The fewer entries hold a concept, the more it tells. One that none holds tells least."""
    if not holders:
        return UNHELD
    return math.log(1 + entries / max(holders, 2))


class Ranking:
    """Rare concepts weigh more. One earns more for recurring, standing as typed, in the head, or beside the next."""

    def __init__(self, query: Query, usual_length: int, weights: Sequence[float] = ()) -> None:
        """`weights` are the concepts', and by default their rarity in rulings at large."""
        self.query, self.usual_length = query, usual_length
        self.weights = weights or [concept.rarity for concept in query.concepts]
        self.total = sum(self.weights) + len(query.phrases) or 1
        self.as_typed = [f"{skeleton(concept.words[0].text)} " for concept in query.concepts]

    def of(self, entry: Indexed) -> Relevance:
        words, terms = entry.words, set(entry.terms.split())
        head = words.rpartition(BREAK)[0]
        held = [concept.held_in(terms) for concept in self.query.concepts]
        share = earned = 0.0
        for (worth, found), weight, as_typed in zip(held, self.weights, self.as_typed, strict=True):
            if worth:
                bonus = IN_HEAD * any(term in head for term in found) + AS_TYPED * (as_typed in words)
                share += worth * weight
                earned += worth * weight * (self._recurrence(max(map(words.count, found)), words) + bonus)
        for phrase in self.query.phrases:
            share += 1
            earned += self._recurrence(words.count(phrase.tail), words) + IN_HEAD * (phrase.tail in head)
        neighbours = [_side_by_side(first, second, words) for (_, first), (_, second) in pairwise(held)]
        together = sum(neighbours) / (len(neighbours) or 1)
        breadth = sum(worth > 0 for worth, _ in held) / len(held) if held else 1
        return Relevance(share / self.total, (earned / self.total + SIDE_BY_SIDE * together) * breadth**BREADTH)

    def _recurrence(self, times: int, words: str) -> float:
        times = max(times, 1)
        damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * len(words) / self.usual_length)
        return times * (SATURATION + 1) / (times + damping)


def _side_by_side(first: set[str], second: set[str], words: str) -> bool:
    """Whether a word of the second follows straight on one of the first, give or take an ending and a prefix."""
    if not (first and second):
        return False
    return bool(re.search(rf"(?:{'|'.join(sorted(first))})\w{{0,4}} \w{{0,4}}(?:{'|'.join(sorted(second))})", words))
