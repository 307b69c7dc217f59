"""A halacha's rule as families read it, and the keys by which its like are found."""

import hashlib
import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

from citations.text import hebrew
from citations.text.brackets import rewrite_brackets
from halachot.families.reach import Reach, reach_of
from halachot.families.terms import unglued, with_terms_only, without_stock_words
from halachot.matching.lexicon import Word
from halachot.matching.wording import Statement

# How many terms each key after the first is made of. Fewer find looser likenesses, and more strangers.
_BANDS = (2, 2, 3, 3, 3, 3, 3)
_HASHES = sum(_BANDS)
# A bracket that holds a docket, or opens with "see", "compare", "ibid.", "hereafter", "the emphasis" or "the case".
_REFERENCE = re.compile(r"\(\s*(?:ו?(?:ראו|ראה|השוו|שם|להלן|ההדגש\w+|עניין)\b|[^()]{0,25}?\d[/-]\d{2}\b)")


class Rule:
    """`cases` are the keys of its own ruling and of the cases that the ruling cites for it.

    Given the `terms` of an earlier reading, it is read again only if they are close to another rule's.
    """

    def __init__(self, text: str, cases: Iterable[str] = (), terms: Iterable[str] | None = None) -> None:
        self._written = text
        self.cases = frozenset(cases)
        self.terms = frozenset(self.order if terms is None else terms)

    @cached_property
    def text(self) -> str:
        plain = rewrite_brackets(self._written, lambda bracket: " " if _REFERENCE.match(bracket) else bracket)
        return unglued(without_stock_words(plain))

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

    def keys(self) -> tuple[int, ...]:
        """The first is equal when all the terms are. Each other is a MinHash band, likely equal when most are."""
        terms = sorted(self.terms) or [" ".join(self.spelled)]
        least = list(map(min, zip(*map(_hashes, terms), strict=True)))
        bands, at = [], 0
        for size in _BANDS:
            bands.append(sum(least[at : at + size]))
            at += size
        return (number_for(repr((terms, self.reach[:-1]))), *bands)


def number_for(text: str, size: int = 7) -> int:
    """The same in every process, which Python's own hash is not."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=size).digest())


@lru_cache(hebrew.CACHED_WORDS)
def _hashes(term: str) -> tuple[int, ...]:
    digest = hashlib.shake_128(term.encode()).digest(6 * _HASHES)
    return tuple(int.from_bytes(digest[at : at + 6]) for at in range(0, len(digest), 6))
