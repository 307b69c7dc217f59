"""A halacha's rule as families read it, and the keys by which its like are found."""

import hashlib
from collections.abc import Iterable
from copy import copy
from functools import cached_property, lru_cache

from citations.text import hebrew
from halachot.families.reach import Reach, reach_of
from halachot.families.terms import unglued, with_terms_only, without_stock_words
from halachot.matching.lexicon import Word
from halachot.matching.own_words import without_references
from halachot.matching.wording import Statement

# For each key after the first: whether it may be made of its own ruling as well as of a case that it cites,
# and whether it takes a term too, so that a case which is cited for many rules has room for them all.
_CASE_KEYS = ((False, False), (True, False), (True, False), (False, True), (False, True), (True, True), (True, True))


class Rule:
    """`cases` are the keys of its own ruling, and then of the cases that the ruling cites for it.

    Given the `terms` of an earlier reading, it is read again only if they are close to another rule's.
    """

    def __init__(self, text: str, cases: Iterable[str] = (), terms: Iterable[str] | None = None) -> None:
        self._written = text
        self.cases = tuple(cases)
        self.terms = frozenset(self.order if terms is None else terms)

    @cached_property
    def text(self) -> str:
        return unglued(without_stock_words(without_references(self._written)))

    @cached_property
    def statement(self) -> Statement:
        return Statement(self.text)

    @cached_property
    def words(self) -> list[Word]:
        return with_terms_only(self.statement.words)

    @cached_property
    def spelled(self) -> list[str]:
        return list(map(hebrew.spelling, hebrew.words(self.text)))

    @cached_property
    def order(self) -> list[str]:
        """Its terms, as they first appear."""
        return list(dict.fromkeys(word.concept for word in self.words if word.concept))

    @cached_property
    def reach(self) -> Reach:
        return reach_of(self.words)

    def resting_on(self, cases: Iterable[str]) -> "Rule":
        """The same reading, once its cases are known."""
        other = copy(self)
        other.cases = tuple(cases)
        return other

    def keys(self) -> tuple[int, ...]:
        """The first is equal when all the terms are. Each other is likely equal when a case is shared, by MinHash."""
        terms = sorted(self.terms) or [" ".join(self.spelled)]
        keys = [number_for(repr((terms, self.reach[:-1])))]
        for at, (takes_own, takes_term) in enumerate(_CASE_KEYS):
            cases = self.cases if takes_own else self.cases[1:] or self.cases
            keys.append(_least(cases or terms, at) + (_least(terms, at) if takes_term else 0))
        return tuple(keys)


def _least(names: Iterable[str], at: int) -> int:
    return min([_hashes(name)[at] for name in names])


def number_for(text: str, size: int = 7) -> int:
    """The same in every process, which Python's own hash is not."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=size).digest())


@lru_cache(hebrew.CACHED_WORDS)
def _hashes(term: str) -> tuple[int, ...]:
    digest = hashlib.shake_128(term.encode()).digest(6 * len(_CASE_KEYS))
    return tuple(int.from_bytes(digest[at : at + 6]) for at in range(0, len(digest), 6))
