"""How well an entry answers a query that it matches. It reads only the entry, so both engines rank alike."""

import re
from collections.abc import Callable
from itertools import pairwise

from citations.search.query import Query
from citations.search.terms import BREAK, skeleton

# BM25's two constants.
SATURATION, LENGTH_EFFECT = 1.2, 0.6
IN_HEAD, AS_TYPED, SIDE_BY_SIDE = 1.5, 0.5, 1.5


def scorer(query: Query, usual_length: int) -> Callable[[str], float]:
    """Rare words weigh more. A word earns more for recurring, standing as typed, in the head, or beside the next."""
    sought = [(word.rarity, word.terms, f"{skeleton(word.text)} ") for word in query.words]
    sought += [(1.0, frozenset({phrase.tail}), phrase.tail) for phrase in query.phrases]
    total = sum(weight for weight, _, _ in sought) or 1
    either = [f"(?:{'|'.join(sorted(word.terms))})" for word in query.words]
    pairs = [re.compile(rf"{first}\w{{0,4}} \w{{0,4}}{second}") for first, second in pairwise(either)]

    def score(words: str) -> float:
        head = words.rpartition(BREAK)[0]
        damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * len(words) / usual_length)
        earned = 0.0
        for weight, terms, as_typed in sought:
            times = max(1, *map(words.count, terms))
            bonus = IN_HEAD * any(term in head for term in terms) + AS_TYPED * (as_typed in words)
            earned += weight * (times * (SATURATION + 1) / (times + damping) + bonus)
        return earned / total + SIDE_BY_SIDE * sum(bool(pair.search(words)) for pair in pairs) / (len(pairs) or 1)

    return score
