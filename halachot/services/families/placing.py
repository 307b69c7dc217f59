"""Gives each halacha that waits its founder, as `families.founding` would if it sorted the whole library afresh.

A halacha's place depends only on the senior founders that share a key with it. So when one becomes a founder, or
ceases to be one, the juniors that share its keys wait to be placed again, and nothing else is touched.
"""

from collections import defaultdict
from typing import Any

from django.db.models import F, QuerySet

from citations.parallel import chunked
from citations.services.graph.staleness import IN_LIST
from citations.services.locking import library_lock
from halachot.families.founding import FOUNDERS_TO_A_KEY, Founders, Key, Rank
from halachot.families.rule import Rule
from halachot.models import Assessment, Placement
from halachot.models.family import KEY_COLUMNS

BATCH = 1000  # in one transaction, during which the chair's decisions wait
RULE = ("pk", "seniority", "halacha__rule_statement", "cases", "terms")

Holders = dict[Key, list[tuple[Rank, Rule]]]


def waiting() -> QuerySet[Placement]:
    return Placement.objects.filter(placed__in=[False])  # SQLite uses no index for `NOT placed`


def place_waiting() -> None:
    crowded: Holders = {}  # keys that no junior founder can take, which need not be read again
    reached = Rank(0, 0)
    while waiting().exists():
        with library_lock():
            rows = (
                waiting().order_by("seniority", "pk").values_list(*RULE, "founder", "founds", *KEY_COLUMNS, named=True)
            )
            if batch := list(rows[:BATCH]):
                if _rank(batch[0]) <= reached:
                    crowded.clear()
                _place(batch, crowded)
                reached = _rank(batch[-1])


def keys_of(placement: Any) -> list[Key]:
    return [(at, getattr(placement, name)) for at, name in enumerate(KEY_COLUMNS) if placement.key0 is not None]


def unplace_juniors(founders: dict[Rank, list[Key]]) -> None:
    """Call under the library's lock."""
    placed = Placement.objects.filter(placed__in=[True])
    if not (founders and placed.filter(seniority__gte=min(founders).seniority).exists()):
        return
    most_senior: dict[Key, Rank] = {}
    for rank in sorted(founders, reverse=True):
        most_senior |= dict.fromkeys(founders[rank], rank)
    juniors = set()
    for at, name in enumerate(KEY_COLUMNS):
        sharing = Placement.objects.filter((f"{name}__in", [value for column, value in most_senior if column == at]))
        for pk, seniority, value in sharing.filter(placed=True).values_list("pk", "seniority", name):
            if Rank(seniority, pk) > most_senior[at, value]:
                juniors.add(pk)
    for ids in chunked(juniors, IN_LIST):
        Placement.objects.filter(pk__in=ids).update(placed=False)


def _place(batch: list[Any], crowded: Holders) -> None:
    keys = {row.pk: keys_of(row) for row in batch}
    wanted = {key for of_one in keys.values() for key in of_one}
    rules = {row.pk: _rule(row) for row in batch}
    founders = Founders(rules.__getitem__)
    known = {key: crowded[key] for key in wanted & crowded.keys()}
    for key, holders in (known | _holders(wanted - crowded.keys())).items():
        for rank, rule in holders:
            rules.setdefault(rank.id, rule)
            founders.add(rank, [key])

    founder_of = {row.pk: founders.place(_rank(row), keys[row.pk]) for row in batch}
    changed = {}
    for row in batch:
        founds, rank = founder_of[row.pk] == row.pk, _rank(row)
        if founds != row.founds:
            changed[rank] = [key for key in keys[row.pk] if row.founds or rank in founders.holders(key)]
    unplace_juniors(changed)
    _save(batch, founder_of)

    for key in wanted - crowded.keys():
        ranks = founders.holders(key)
        if len(ranks) == FOUNDERS_TO_A_KEY and ranks[-1] <= _rank(batch[-1]):
            crowded[key] = [(rank, rules[rank.id]) for rank in ranks]


def _holders(keys: set[Key]) -> Holders:
    holders: Holders = defaultdict(list)
    rules: dict[int, Rule] = {}
    for at, name in enumerate(KEY_COLUMNS):
        sharing = Placement.objects.filter((f"{name}__in", [value for column, value in keys if column == at]))
        # Asked for the placed, PostgreSQL would go through them all, since it last saw that there were none.
        founders = sharing.filter(founds__in=[True]).values_list(*RULE, "placed", name, named=True)
        for row in (row for row in founders if row.placed):
            if row.pk not in rules:
                rules[row.pk] = _rule(row)
            holders[at, row[-1]].append((_rank(row), rules[row.pk]))
    return holders


def _save(batch: list[Any], founder_of: dict[int, int]) -> None:
    founding = [pk for pk, founder in founder_of.items() if pk == founder]
    Placement.objects.filter(pk__in=founding).update(founder=F("pk"), founds=True, placed=True)
    restating = defaultdict(list)
    for pk, founder in founder_of.items():
        if pk != founder:
            restating[founder].append(pk)
    for founder, ids in restating.items():
        Placement.objects.filter(pk__in=ids).update(founder=founder, founds=False, placed=True)
    moved = [row.pk for row in batch if row.founder != founder_of[row.pk]]
    Assessment.objects.filter(pk__in=moved, arranged=True).update(arranged=False)


def _rank(row: Any) -> Rank:
    return Rank(row.seniority, row.pk)


def _rule(row: Any) -> Rule:
    return Rule(row.halacha__rule_statement, row.cases.splitlines(), row.terms.splitlines())
