"""Sorts what a case is cited for into rules, and finds the usual wording of each.

All of it is cited to one case, so shared words are enough to tell its few rules apart. Nothing is approved on that.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from citations.text import hebrew
from citations.text.empty_words import empty_stem
from halachot.generality import why_no_rule
from halachot.proposing.wording import as_sentence, lead_in_length

Terms = frozenset[str]

FEWEST_TERMS = 3
LONGEST = 600  # characters; a longer proposition is a passage, and no rule
ALIKE = 0.4  # the cosine of two statements of one rule
MOST_RULES = 60  # that are kept for comparing; the oldest that was stated once gives way
FEWEST_FOR_CORE = 3  # statements
CORES_ALIKE = 0.5
TRIED_FOR_GENERAL = 12


@dataclass(slots=True)
class _Founder:
    terms: Terms
    is_repeated: bool


class CitedRules:
    """Each statement joins the likest first statement of a rule, or starts another rule. Rules count from 1."""

    def __init__(self, stored: list[tuple[int, list[str], bool]] | None = None) -> None:
        self._founders = {number: _Founder(frozenset(terms), repeated) for number, terms, repeated in stored or ()}
        self._joined: dict[Terms, int] = {}  # a formula is compared once, however often it is repeated

    def stored(self) -> list[tuple[int, list[str], bool]]:
        return [(number, sorted(one.terms), one.is_repeated) for number, one in self._founders.items()]

    def place(self, terms: Terms) -> int:
        """The rule's number, or 0 when the words are too few."""
        if len(terms) < FEWEST_TERMS:
            return 0
        if self._joined.get(terms) in self._founders:
            return self._joined[terms]
        if number := self.likest(terms):
            self._joined[terms] = number
            self._founders[number].is_repeated = True
            return number
        number = max(self._founders, default=0) + 1
        if len(self._founders) >= MOST_RULES:
            del self._founders[min(self._founders, key=lambda old: self._founders[old].is_repeated)]
        self._founders[number] = _Founder(terms, is_repeated=False)
        return number

    def likest(self, terms: Terms) -> int:
        best, highest = 0, ALIKE**2 * len(terms)
        for number, founder in self._founders.items():
            score = len(terms & founder.terms) ** 2 / len(founder.terms)
            if score > highest:
                best, highest = number, score
        return best


def joined(statements: dict[int, list[str]]) -> list[list[int]]:
    """The rules that are one after all: their first statements differed, but not what most of their statements say."""
    cores = {number: _core(some) for number, some in statements.items()}
    groups: list[list[int]] = []
    for number, core in cores.items():
        alike = [group for group in groups if any(_are_alike(core, cores[other]) for other in group)]
        groups = [group for group in groups if group not in alike]
        groups.append([*chain.from_iterable(alike), number])
    return groups


def _core(statements: list[str]) -> Terms:
    frequency = Counter(term for statement in statements for term in terms_of(statement))
    if len(statements) < FEWEST_FOR_CORE:
        return frozenset()
    return frozenset(term for term, count in frequency.items() if 2 * count >= len(statements))


def _are_alike(core: Terms, other: Terms) -> bool:
    return len(core & other) ** 2 > CORES_ALIKE**2 * len(core) * len(other)


@lru_cache(maxsize=4096)  # a formula is repeated word for word
def terms_of(statement: str) -> Terms:
    return frozenset(filter(None, map(_term, statement.split()))) if len(statement) <= LONGEST else frozenset()


@lru_cache(hebrew.CACHED_WORDS)
def _term(chunk: str) -> str:
    word = next(iter(hebrew.words(chunk)), "")
    return hebrew.term(word) if word.isalpha() and not empty_stem(word) else ""


def as_rule(proposition: str) -> str:
    """Without a lead-in such as "it is settled law that"."""
    return as_sentence(proposition[lead_in_length(proposition) :])


def usual_wording(statements: list[str]) -> tuple[str, bool]:
    """The most typical of those that are worded as a general rule, and whether there was one."""
    terms = {statement: terms_of(statement) for statement in statements}
    frequency = Counter(term for statement in statements for term in terms[statement])

    def typicality(statement: str) -> float:
        return sum(frequency[term] - 1 for term in terms[statement]) / (len(terms[statement]) or 1) ** 0.5

    ranked = sorted(terms, key=typicality, reverse=True)
    general = next(filter(_is_general, ranked[:TRIED_FOR_GENERAL]), None)
    return general or ranked[0], general is not None


@lru_cache(maxsize=4096)
def _is_general(statement: str) -> bool:
    return why_no_rule(as_rule(statement)) is None
