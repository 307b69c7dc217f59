"""Whether the overruling of a case reaches a rule for which it is cited. In doubt it does."""

from halachot.families.footings import share_in
from halachot.families.rule import Rule
from halachot.matching.concepts import covered

STATED = 0.5  # the share of a rule that a passage holds when it states that rule
UNRELATED = 0.25


def of_passage(rules: list[Rule], overruling: str) -> list[bool]:
    """For each rule. One is spared only if the overruling plainly states another of them, and not this one."""
    shares = [share_in(rule, overruling) for rule in rules]
    most = max(shares, default=0.0)
    return [most < STATED or share >= min(STATED, most / 2) for share in shares]


def of_halacha(rule: Rule, overruled: int, halachot: dict[int, Rule]) -> bool:
    """Whether, of all the halachot of a case, a restatement may be of the one that was overruled."""
    likeness = {pk: _likeness(rule, halacha) for pk, halacha in halachot.items()}
    return likeness[overruled] >= max(UNRELATED, min(STATED, max(likeness.values())))


def _likeness(first: Rule, second: Rule) -> float:
    ours, theirs = first.statement.bag, second.statement.bag
    return max(covered(ours, theirs), covered(theirs, ours))
