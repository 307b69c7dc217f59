"""Sorts rules into families, the most senior first.

Each rule joins the most senior founder that states it, or else founds a family. It is compared with founders alone,
so no chain of likenesses can join two rules, and the result depends on seniority and never on the order of arrival.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from halachot.families.rule import Rule
from halachot.families.sameness import same_rule

# Only so many founders, the most senior, are found by one key. It keeps the time linear however alike the rules are.
FOUNDERS_TO_A_KEY = 12

Key = tuple[int, int]  # which of a rule's keys, and its value


class Rank(NamedTuple):
    seniority: int
    id: int


class Founders:
    """`rule_of` gives a rule by its id."""

    def __init__(self, rule_of: Callable[[int], Rule]) -> None:
        self._rule_of = rule_of
        self._by_key: defaultdict[Key, list[Rank]] = defaultdict(list)

    def add(self, rank: Rank, keys: Iterable[Key]) -> None:
        for key in keys:
            holders = self._by_key[key]
            if rank not in holders:
                insort(holders, rank)
                del holders[FOUNDERS_TO_A_KEY:]

    def holders(self, key: Key) -> list[Rank]:
        return self._by_key.get(key, [])

    def place(self, rank: Rank, keys: list[Key]) -> int:
        """The id of the rule's founder, which is its own if it founds a family."""
        seniors = sorted({holder for key in keys for holder in self.holders(key) if holder < rank})
        for senior in seniors:
            if same_rule(self._rule_of(senior.id), self._rule_of(rank.id)):
                return senior.id
        self.add(rank, keys)
        return rank.id


def group(rules: list[Rule]) -> Iterator[list[int]]:
    """The families of some rules that are given oldest first, each as its rules' places in the list."""
    founders, families = Founders(rules.__getitem__), defaultdict(list)
    for at, rule in enumerate(rules):
        families[founders.place(Rank(at, at), list(enumerate(rule.keys())))].append(at)
    return iter(families.values())
