"""Ties halachot to the sections that they construe, and finds the halachot of a section."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import Q, QuerySet

from citations import statutes
from citations.models import RulingText
from citations.parallel import chunked
from citations.services.graph.staleness import IN_LIST
from citations.statutes import Section
from citations.statutes.construing import construed
from citations.terms import Level
from halachot.models import Construction, ConstructionsRead, Halacha
from halachot.services.rebuilding.stamps import digest

_READ_FROM = ("rule_statement", "supporting_quote", "quote_start", "quote_end", "ruling__area", "ruling__level")


def read_constructions(ruling_ids: Collection[int]) -> list[int]:
    """Of these rulings' halachot, reads and returns those that are new or have changed. Call under their lock."""
    rows = Halacha.objects.filter(ruling__in=ruling_ids).order_by("ruling", "pk")
    due, stamps = defaultdict(list), {}
    for pk, ruling_id, stamp, fingerprint, *read_from in rows.values_list(
        "pk", "ruling", "constructions_read__stamp", "ruling__fingerprint", *_READ_FROM
    ):
        if stamp != (current := digest(statutes.VERSION, fingerprint, read_from)):
            due[ruling_id].append((pk, *read_from))
            stamps[pk] = current
    if not due:
        return []
    texts = dict(RulingText.objects.filter(pk__in=due).values_list("pk", "text"))
    found = {}
    for ruling_id, halachot in due.items():
        for pk, rule, quote, start, end, area, level in halachot:
            span = None if start is None else (start, end)
            is_planning = bool(area) or level == Level.COMMITTEE
            found[pk] = construed(texts.get(ruling_id, ""), rule, quote, span, is_planning)
    _save(found)
    ConstructionsRead.objects.bulk_create(
        [ConstructionsRead(halacha_id=pk, stamp=stamp) for pk, stamp in stamps.items()],
        update_conflicts=True,
        update_fields=["stamp"],
        unique_fields=["halacha"],
        batch_size=IN_LIST,
    )
    return list(stamps)


def standing() -> QuerySet[Construction]:
    return Construction.objects.filter(Construction.STANDS)


def halachot_on(sections: Iterable[Section]) -> QuerySet[Construction, int]:
    """The ids of those that a change to any of these would touch, for use as a subquery."""
    return standing().filter(touched_by(sections)).values_list("halacha", flat=True)


def touched_by(sections: Iterable[Section]) -> Q:
    """`Section.touches`, for any rows that have a section's key."""
    touched = Q(pk__in=[])
    for section in sections:
        touched |= Q(key__startswith=section.key) | Q(key__in=[whole.key for whole in section.wholes])
    return touched


def _save(found: dict[int, list[Section]]) -> None:
    for ids in chunked(found, IN_LIST):
        stored = Construction.objects.filter(halacha__in=ids)
        stored.filter(correction="").delete()
        stored.update(is_read=False)
    rows = [
        Construction(halacha_id=pk, key=section.key, law=section.law, is_read=True)
        for pk, sections in found.items()
        for section in sections
    ]
    Construction.objects.bulk_create(
        rows, update_conflicts=True, update_fields=["is_read"], unique_fields=["halacha", "key"], batch_size=IN_LIST
    )
