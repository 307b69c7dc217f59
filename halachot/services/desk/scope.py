"""The subjects that the chair has chosen. A scope changes what she is shown, and never a status or an alert."""

from collections.abc import Collection
from functools import lru_cache

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from citations.errors import InputError, gettext_noop
from citations.models import ScopeEntry
from citations.models.choices import SUBJECTS
from citations.parallel import chunked
from citations.permissions import DECIDE, require
from citations.services.graph.staleness import IN_LIST
from citations.services.locking import library_lock
from citations.statutes import Section, parse_sections
from halachot import worth
from halachot.models import Assessment
from halachot.services.statutes.constructions import halachot_on
from halachot.terms import Tab

MOST_SECTIONS = 200
LONGEST_CITATION = 200


def choose(subjects: Collection[str], actor: User) -> None:
    """With none, nothing is outside."""
    require(actor, DECIDE)
    for subject in subjects:
        require_known(subject)
    with library_lock():
        ScopeEntry.objects.filter(kind=ScopeEntry.SUBJECT).delete()
        ScopeEntry.objects.bulk_create(ScopeEntry(value=subject) for subject in SUBJECTS if subject in subjects)
        mark_outside(Assessment.objects.all())


def choose_sections(citations: Collection[str], actor: User) -> None:
    """The laws and sections that are in her field, whatever the subject of their halachot."""
    require(actor, DECIDE)
    chosen = dict.fromkeys(str(section) for citation in citations for section in parse_sections(citation))
    if len(chosen) > MOST_SECTIONS or any(len(citation) > LONGEST_CITATION for citation in chosen):
        raise InputError(gettext_noop("The scope takes up to 200 sections, of 200 characters each."))
    with library_lock():
        ScopeEntry.objects.filter(kind=ScopeEntry.SECTION).delete()
        ScopeEntry.objects.bulk_create(ScopeEntry(kind=ScopeEntry.SECTION, value=citation) for citation in chosen)
        mark_outside(Assessment.objects.all())


def follow_sections(halacha_ids: Collection[int]) -> None:
    """Call under a lock, after these halachot's sections have changed."""
    if halacha_ids and ScopeEntry.sections():
        for ids in chunked(halacha_ids, IN_LIST):
            mark_outside(Assessment.objects.filter(pk__in=ids))


def require_known(subject: str) -> None:
    if subject not in SUBJECTS:
        raise InputError(gettext_noop("This is not one of the subjects. Reload the page."))


def inside() -> Q:
    """Of assessments; empty while there is no scope. A rule whose subject is unknown is never hidden."""
    subjects, sections = ScopeEntry.subjects(), _sections_of(tuple(ScopeEntry.sections()))
    on_a_section = Q(pk__in=halachot_on(sections)) if sections else Q()
    return Q(subject__in=[*subjects, ""]) | on_a_section if subjects or sections else Q()


@lru_cache(1)
def _sections_of(citations: tuple[str, ...]) -> list[Section]:
    return [section for citation in citations for section in parse_sections(citation)]


def mark_outside(rows: QuerySet[Assessment]) -> None:
    """Call under a lock, after anything that changes their subject, tab or need."""
    if not (in_scope := inside()):
        rows.filter(outside=True).update(outside=False)
        return
    is_outside = Q(tab=Tab.PENDING, need__lt=worth.DEMOTED) & ~in_scope
    rows.filter(is_outside, outside=False).update(outside=True)
    rows.filter(~is_outside, outside=True).update(outside=False)
