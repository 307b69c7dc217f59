"""Writes each family's record, and its members' places in the queue, from the placements and the chair's ties."""

from collections import defaultdict, namedtuple
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Any

from django.db.models import QuerySet

from citations.parallel import chunked
from citations.services.graph.staleness import IN_LIST
from citations.services.locking import library_lock
from citations.services.plain_rows import plain_rows
from halachot.families.members import Member, Portrait, portray
from halachot.families.ties import tied
from halachot.models import Assessment, Family, Halacha, Placement, ReviewEvent, Tie
from halachot.services.desk.ordering import weigh_families
from halachot.services.families.reading import UNDATED
from halachot.services.rebuilding.stamps import digest
from halachot.terms import Fold, Status

PLACE = ("pk", "placement__founder", "assessment__family", "assessment__fold", "assessment__arranged")
FACTS = (
    *("pk", "placement__seniority", "placement__cases", "ruling__level", "review_status", "hold", "automatic"),
    *("reviewed_at", "assessment__tab", "assessment__state", "assessment__sources"),
    *("assessment__has_unreviewed_negative", "quote_start", "quote_fault", "wording_fault"),
    *("in_own_words", "confirmed_by"),
)
# These reasons are about one halacha. Any other rejects the rule.
OF_THE_MEMBER = (ReviewEvent.Rejection.MISSTATES, ReviewEvent.Rejection.DUPLICATE)
PORTRAYED = [field.attname for field in Family._meta.concrete_fields if not field.primary_key]


def unarranged() -> QuerySet[Assessment]:
    return Assessment.objects.filter(arranged=False)


def arrange(halacha_ids: Iterable[int]) -> None:
    """Those of these halachot that are not arranged, with all who are or were of their families."""
    for ids in chunked(sorted(halacha_ids), IN_LIST):
        with library_lock():
            due = set(unarranged().filter(pk__in=ids).values_list("pk", flat=True))
            ties = _ties() if due else []
            places = _with_their_kin(due, ties)
            founder_of = {pk: row.placement__founder for pk, row in places.items()}
            among_them = [(pk, other) for pk, other in ties if pk in places and (other is None or other in places)]
            _save(tied(founder_of, among_them), places)
            weigh_families(places)


def _ties() -> list[tuple[int, int | None]]:
    """As `tied` takes them. Whichever end has been reworded since is first parted from its new family."""
    ties: list[tuple[int, int | None]] = []
    rows = Tie.objects.filter(halacha__ruling__removed=False).exclude(other__ruling__removed=True).order_by("pk")
    for pk, other, then, other_then, now, other_now in rows.values_list(
        "halacha", "other", "wording", "other_wording", "halacha__rule_statement", "other__rule_statement"
    ):
        if other is not None:
            ends = ((pk, then, now), (other, other_then, other_now))
            ties += [(end, None) for end, seen, rule in ends if seen != digest(rule)]
        ties.append((pk, other))
    return ties


def _with_their_kin(ids: set[int], ties: list[tuple[int, int | None]]) -> dict[int, Any]:
    places: dict[int, Any] = {}
    founders: set[int] = set()
    families: set[int | None] = {None}
    while ids:
        rows = list(_rows(Halacha.objects.filter(placement__isnull=False), "pk", ids, PLACE))
        places |= {row.pk: row for row in rows}
        new_founders = {row.placement__founder for row in rows} - founders
        new_families = {row.assessment__family for row in rows} - families
        founders |= new_founders
        families |= new_families
        kin = {row.pk for row in _rows(Placement.objects.all(), "founder", new_founders, ["pk"])}
        kin |= {row.pk for row in _rows(Assessment.objects.all(), "family", new_families, ["pk"])}
        kin |= {end for tie in ties if not ids.isdisjoint(tie) for end in tie if end}
        ids = kin - places.keys() - ids
    return places


def _rows(records: QuerySet[Any], column: str, values: Collection[Any], read: Iterable[str]) -> Iterator[Any]:
    """A family may have thousands of members, and is read after each decision on one."""
    row = _row_type(tuple(read))
    for chunk in chunked(values, IN_LIST):
        yield from map(row._make, plain_rows(records.filter((f"{column}__in", chunk)).values_list(*read)))


@cache
def _row_type(columns: tuple[str, ...]) -> Any:
    return namedtuple("Row", columns)


def _save(groups: list[list[int]], places: dict[int, Any]) -> None:
    families = {ids[0]: ids for ids in groups if len(ids) > 1}
    members = _members([pk for ids in families.values() for pk in ids])
    wanted: dict[int, tuple[int | None, str]] = dict.fromkeys(places, (None, Fold.LISTED.value))
    records = []
    for family_id, ids in families.items():
        portrait = portray([members[pk] for pk in ids])
        records.append(_record(family_id, portrait))
        wanted |= {pk: (family_id, fold.value) for pk, fold in portrait.folds.items()}
    Family.objects.bulk_create(records, update_conflicts=True, update_fields=PORTRAYED, unique_fields=["id"])

    changed = defaultdict(list)
    for pk, row in places.items():
        if not row.assessment__arranged or wanted[pk] != (row.assessment__family, row.assessment__fold):
            changed[wanted[pk]].append(pk)
    for (family, fold), pks in changed.items():
        for ids in chunked(pks, IN_LIST):
            Assessment.objects.filter(pk__in=ids).update(family=family, fold=fold, arranged=True)
    gone = {row.assessment__family for row in places.values()} - families.keys() - {None}
    for ids in chunked(gone, IN_LIST):
        Family.objects.filter(pk__in=ids).delete()


def _record(family_id: int, portrait: Portrait) -> Family:
    return Family(
        id=family_id,
        size=len(portrait.folds),
        best_id=portrait.best.id,
        latest_id=portrait.latest.id,
        origin_key=portrait.origin_case,
        origin_id=portrait.origin.id if portrait.origin else None,
        decided_id=portrait.decided.id if portrait.decided else None,
        doubted_id=portrait.doubted.id if portrait.doubted else None,
    )


def _members(ids: list[int]) -> dict[int, Member]:
    rows = list(_rows(Halacha.objects.all(), "pk", ids, FACTS))
    rejected = [row.pk for row in rows if row.review_status == Status.REJECTED]
    rejections = ReviewEvent.objects.filter(action=ReviewEvent.Action.REJECT, undone_by=None).order_by("pk")
    reasons = dict(_rows(rejections, "halacha", rejected, ["halacha", "rejection"]))
    return {row.pk: _member(row, row.pk in reasons and reasons[row.pk] not in OF_THE_MEMBER) for row in rows}


def _member(row: Any, rule_rejected: bool) -> Member:
    wording_confirmed = row.in_own_words or bool(row.confirmed_by)
    is_faulty = bool(row.quote_fault or (row.wording_fault and not wording_confirmed))
    return Member(
        id=row.pk,
        seniority=row.placement__seniority,
        is_dated=row.placement__seniority < UNDATED,
        cases=row.placement__cases.split("\n"),
        level=row.ruling__level,
        status=row.review_status,
        hold=row.hold,
        automatic=row.automatic,
        reviewed_at=row.reviewed_at,
        tab=row.assessment__tab,
        state=row.assessment__state,
        sources=row.assessment__sources,
        has_unreviewed_negative=row.assessment__has_unreviewed_negative,
        is_sound=row.quote_start is not None and not is_faulty,
        is_faulty=is_faulty,
        wording_confirmed=wording_confirmed,
        rule_rejected=rule_rejected,
    )
