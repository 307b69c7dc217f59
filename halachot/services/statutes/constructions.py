"""Ties halachot to the sections that they construe, and finds the halachot of a section."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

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


class _ReadFrom(NamedTuple):
    """With its ruling's text, all that a halacha's sections depend on."""

    rule_statement: str
    supporting_quote: str
    quote_start: int | None
    quote_end: int | None
    ruling__area: str
    ruling__level: int

    def stamp(self, fingerprint: str) -> str:
        return digest(statutes.VERSION, fingerprint, list(self))

    def sections(self, text: str) -> list[Section]:
        start, end = self.quote_start, self.quote_end
        span = None if start is None or end is None else (start, end)
        is_planning = bool(self.ruling__area) or self.ruling__level == Level.COMMITTEE
        return construed(text, self.rule_statement, self.supporting_quote, span, is_planning)


class SectionsRead(NamedTuple):
    stamp: str
    sections: list[Section]


def sections_of_new(halacha: Halacha) -> SectionsRead:
    """Call right after its wording was checked, when its ruling has just been read and need not be read again."""
    ruling, wording = halacha.ruling, (halacha.rule_statement, halacha.supporting_quote)
    read_from = _ReadFrom(*wording, halacha.quote_start, halacha.quote_end, ruling.area, ruling.level)
    return SectionsRead(read_from.stamp(ruling.fingerprint), read_from.sections(ruling.text))


def read_constructions(ruling_ids: Collection[int]) -> list[int]:
    """Of these rulings' halachot, reads and returns those that are new or have changed. Call under their lock."""
    rows = Halacha.objects.filter(ruling__in=ruling_ids).order_by("ruling", "pk")
    due = defaultdict(list)
    for pk, ruling_id, stamp, fingerprint, *columns in rows.values_list(
        "pk", "ruling", "constructions_read__stamp", "ruling__fingerprint", *_ReadFrom._fields
    ):
        read_from = _ReadFrom(*columns)
        if stamp != (current := read_from.stamp(fingerprint)):
            due[ruling_id].append((pk, current, read_from))
    if not due:
        return []
    texts = dict(RulingText.objects.filter(pk__in=due).values_list("pk", "text"))
    found = {
        pk: SectionsRead(stamp, read_from.sections(texts.get(ruling_id, "")))
        for ruling_id, halachot in due.items()
        for pk, stamp, read_from in halachot
    }
    save_constructions(found)
    return list(found)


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


def save_constructions(found: dict[int, SectionsRead]) -> None:
    """By halacha. Call under their rulings' lock."""
    for ids in chunked(found, IN_LIST):
        stored = Construction.objects.filter(halacha__in=ids)
        stored.filter(correction="").delete()
        stored.update(is_read=False)
    rows = [
        Construction(halacha_id=pk, key=section.key, law=section.law, is_read=True)
        for pk, read in found.items()
        for section in read.sections
    ]
    Construction.objects.bulk_create(
        rows, update_conflicts=True, update_fields=["is_read"], unique_fields=["halacha", "key"], batch_size=IN_LIST
    )
    ConstructionsRead.objects.bulk_create(
        [ConstructionsRead(halacha_id=pk, stamp=read.stamp) for pk, read in found.items()],
        update_conflicts=True,
        update_fields=["stamp"],
        unique_fields=["halacha"],
        batch_size=IN_LIST,
    )
