"""Which of the citations around a halacha's quote are cited for its rule."""

from functools import lru_cache
from typing import NamedTuple

from halachot.families.rule import Rule
from halachot.matching.concepts import covered, possible_concepts

BEFORE, AFTER = 400, 900  # characters around the quote in which a citation is looked for
LEAST_COVERED = 0.5  # of the rule's weight, by what the citation is cited for


class Nearby(NamedTuple):
    id: int
    key: str
    proposition: str
    is_named: bool  # the halacha was proposed as a repetition of this case


def footings(rule: Rule, nearby: list[Nearby]) -> list[Nearby]:
    """One citation for each case, in the order given."""
    found: dict[str, Nearby] = {}
    for citation in nearby:
        if citation.key not in found and (citation.is_named or share_in(rule, citation.proposition) >= LEAST_COVERED):
            found[citation.key] = citation
    return list(found.values())


def share_in(rule: Rule, passage: str) -> float:
    """How much of the rule a passage holds, from 0 to 1."""
    return covered(rule.statement.bag, _held_in(passage))


@lru_cache(8)  # a passage is compared with several rules in a row
def _held_in(passage: str) -> dict[str, float]:
    return dict.fromkeys(possible_concepts(passage), 0.0)
