"""Lays the chair's joinings and partings over the families that were found."""

from collections import defaultdict
from collections.abc import Iterable


def tied(founder_of: dict[int, int], ties: Iterable[tuple[int, int | None]]) -> list[list[int]]:
    """The families, each as its halachot's ids in order.

    Ties come oldest first. (5, 9) joins the whole family of 5 to that of 9, and (5, None) leaves 5 alone.
    """
    label_of = dict(founder_of)
    merged_into: dict[int, int] = {}

    def family_of(halacha: int) -> int:
        label = label_of[halacha]
        while label in merged_into:
            label = merged_into[label]
        return label

    for number, (halacha, other) in enumerate(ties, 1):
        if other is None:
            label_of[halacha] = -number  # which no founder has
        elif family_of(halacha) != family_of(other):
            merged_into[family_of(halacha)] = family_of(other)
    families = defaultdict(list)
    for halacha in sorted(label_of):
        families[family_of(halacha)].append(halacha)
    return list(families.values())
