"""Stored rulings that may be one decision. The list is derived each time it is read."""

from collections.abc import Iterator
from itertools import combinations, groupby
from operator import attrgetter

from django.contrib.auth.models import User
from django.db.models import Count

from citations.likeness import Likeness, RulingCopy, compare
from citations.models import CaseLaw, Docket
from citations.permissions import MAINTAIN, require
from citations.services.rulings.placeholders import stands_for

Pair = tuple[CaseLaw, CaseLaw]  # the one to keep, and its likely copy


def copy_of(ruling: CaseLaw, text: str) -> RulingCopy:
    details = (ruling.venue, ruling.level, ruling.date, ruling.kind, ruling.party_names, ruling.is_draft)
    return RulingCopy(text, ruling.key, *details)


def surviving(ruling: CaseLaw) -> CaseLaw:
    """The ruling itself, or the one that it was merged into."""
    while ruling.merged_into:
        ruling = ruling.merged_into
    return ruling


def likely_duplicates(of: CaseLaw | None = None) -> list[Pair]:
    """In the whole library, or of one ruling. Texts are read only for decisions of one docket and day."""
    counted = Docket.objects.values("base_key").annotate(rulings=Count("ruling", distinct=True))
    shared = of.dockets.values("base_key") if of else counted.filter(rulings__gt=1).values("base_key")
    rows = Docket.objects.filter(base_key__in=shared).select_related("ruling")
    distinct = set(CaseLaw.distinct_from.through.objects.values_list("from_caselaw", "to_caselaw"))
    pairs: dict[Pair, None] = {}
    for _, docket in groupby(rows.order_by("base_key", "ruling"), attrgetter("base_key")):
        rulings = list(dict.fromkeys(row.ruling for row in docket))
        for pair in _same_day(rulings):
            is_asked = (of is None or of in pair) and (pair[0].pk, pair[1].pk) not in distinct
            if is_asked and pair not in pairs and _is_likely(*pair):
                pairs[pair] = None
    return list(pairs)


def mark_distinct(one: CaseLaw, other: CaseLaw, actor: User) -> None:
    """A person's word that they are two decisions. It only takes them off the list."""
    require(actor, MAINTAIN)
    one.distinct_from.add(other)


def _same_day(rulings: list[CaseLaw]) -> Iterator[Pair]:
    """An undated ruling may be of any day. A ruling with a text comes before a placeholder."""
    for one, other in combinations(sorted(rulings, key=attrgetter("is_placeholder")), 2):
        if one.date == other.date or not (one.date and other.date):
            yield one, other


def _is_likely(one: CaseLaw, other: CaseLaw) -> bool:
    if other.is_placeholder:
        return stands_for(other, one, list(one.dockets.values_list("key", flat=True)))
    return compare(copy_of(one, one.text), copy_of(other, other.text)) != Likeness.DIFFERENT
