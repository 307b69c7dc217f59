"""Reads halachot for placing. It is the costly part, and runs in child processes."""

from typing import NamedTuple

from halachot.families.footings import Nearby, footings
from halachot.families.rule import Rule


class RuleInPlace(NamedTuple):
    id: int
    rule: str
    case: str  # the base key of its ruling
    nearby: list[Nearby]


class Traits(NamedTuple):
    terms: list[str]
    keys: tuple[int, ...]
    footings: list[tuple[int, str]]  # each citation's id and key


def read_traits(halachot: list[RuleInPlace]) -> dict[int, Traits]:
    traits = {}
    for halacha in halachot:
        rule = Rule(halacha.rule)
        cited = [(citation.id, citation.key) for citation in footings(rule, halacha.nearby)]
        keys = rule.resting_on([halacha.case, *(key for _, key in cited)]).keys()
        traits[halacha.id] = Traits(sorted(rule.terms), keys, cited)
    return traits
