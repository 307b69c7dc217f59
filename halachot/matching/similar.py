"""How alike two rules are, and which of many are like a given one."""

from collections import defaultdict

from halachot.matching.concepts import Bag, bag, covered, read


def similarity(rule_a: str, rule_b: str) -> float:
    """From 0 for rules with no concept in common to 1 for the same concepts, whatever they say of them."""
    return _similarity(bag(read(rule_a)), bag(read(rule_b)))


class SimilarRules:
    """Rules indexed by concept, so that a new one is not compared with them all. Each is known by its place."""

    def __init__(self) -> None:
        self._bags: list[Bag] = []
        self._holders: defaultdict[str, list[int]] = defaultdict(list)

    def add(self, rule: str) -> None:
        concepts = bag(read(rule))
        for concept in concepts:
            self._holders[concept].append(len(self._bags))
        self._bags.append(concepts)

    def like(self, rule: str, least: float) -> list[int]:
        """Those whose similarity to the rule is at least so much, in order."""
        concepts = bag(read(rule))
        # Such a rule lacks at most this much of the weight, so it holds one of any concepts that weigh more.
        may_lack = sum(concepts.values()) * (1 - least**2)
        candidates: set[int] = set()
        for concept in sorted(concepts, key=lambda concept: len(self._holders[concept])):
            candidates.update(self._holders[concept])
            may_lack -= concepts[concept]
            if may_lack < 0:
                break
        return [at for at in sorted(candidates) if _similarity(concepts, self._bags[at]) >= least]


def _similarity(first: Bag, second: Bag) -> float:
    return (covered(first, second) * covered(second, first)) ** 0.5
