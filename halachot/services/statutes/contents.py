"""The library's table of contents: its laws, their sections, and what stands on each. It only reads."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import Case, F, QuerySet, When

from citations.statutes import Section
from halachot.models import Halacha
from halachot.services.statutes.cautions import in_force
from halachot.services.statutes.constructions import halachot_on, standing
from halachot.terms import RELIABLE, Status


@dataclass(slots=True)
class Entry:
    section: Section
    halachot: set[int] = field(default_factory=set)
    approved: set[int] = field(default_factory=set)
    amendments: int = 0


def laws() -> list[Entry]:
    """The one with the most halachot first."""
    return sorted(_entries("", by_law=True), key=lambda entry: (-len(entry.halachot), entry.section.law))


def sections_of(whole: Section) -> list[Entry]:
    """A law or a schedule lists its sections, and a section the subsections on which something stands."""
    entries = _entries(whole.key, whole_sections=not whole.number)
    return sorted((entry for entry in entries if entry.section != whole), key=lambda entry: entry.section.order)


def halachot_of(section: Section) -> QuerySet[Halacha]:
    """Approved and published first, then the pending, then the rejected; within each, the most adopted."""
    standing_first = Case(
        When(review_status__in=RELIABLE, then=0), When(review_status=Status.PENDING, then=1), default=2
    )
    halachot = Halacha.objects.with_marks().filter(pk__in=halachot_on([section]), ruling__removed=False)
    return halachot.order_by(standing_first, "-assessment__sources", F("ruling__date").desc(nulls_last=True), "pk")


def _entries(prefix: str, by_law: bool = False, whole_sections: bool = False) -> list[Entry]:
    entries: dict[Section, Entry] = {}

    def entry_of(key: str, law: str) -> Entry:
        section = Section.of(key, law)
        listed = section.whole_law if by_law else section.whole_section if whole_sections else section
        return entries.setdefault(listed, Entry(listed))

    on_section = defaultdict(list)
    rows = standing().filter(key__startswith=prefix, halacha__ruling__removed=False)
    for key, law, pk, status in rows.values_list("key", "law", "halacha", "halacha__review_status"):
        on_section[key, law].append((pk, status))
    for (key, law), halachot in on_section.items():
        entry = entry_of(key, law)
        entry.halachot.update(pk for pk, _ in halachot)
        entry.approved.update(pk for pk, status in halachot if status in RELIABLE)
    for key, law in in_force().filter(key__startswith=prefix).values_list("key", "law"):
        entry_of(key, law).amendments += 1
    return list(entries.values())
