"""The subjects that the chair has chosen. A scope changes what she is shown, and never a status or an alert."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from citations.errors import InputError, gettext_noop
from citations.models import ScopeEntry
from citations.models.choices import SUBJECTS
from citations.permissions import DECIDE, require
from citations.services.locking import library_lock
from halachot import worth
from halachot.models import Assessment
from halachot.terms import Tab


def choose(subjects: Collection[str], actor: User) -> None:
    """With none, nothing is outside."""
    require(actor, DECIDE)
    for subject in subjects:
        require_known(subject)
    with library_lock():
        ScopeEntry.objects.filter(kind=ScopeEntry.SUBJECT).delete()
        ScopeEntry.objects.bulk_create(ScopeEntry(value=subject) for subject in SUBJECTS if subject in subjects)
        mark_outside(Assessment.objects.all())


def require_known(subject: str) -> None:
    if subject not in SUBJECTS:
        raise InputError(gettext_noop("This is not one of the subjects. Reload the page."))


def inside() -> Q:
    """Of assessments; empty while there is no scope. A rule whose subject is unknown is never hidden."""
    subjects = ScopeEntry.subjects()
    return Q(subject__in=[*subjects, ""]) if subjects else Q()


def mark_outside(rows: QuerySet[Assessment]) -> None:
    """Call under a lock, after anything that changes their subject, tab or need."""
    if not (in_scope := inside()):
        rows.filter(outside=True).update(outside=False)
        return
    is_outside = Q(tab=Tab.PENDING, need__lt=worth.DEMOTED) & ~in_scope
    rows.filter(is_outside, outside=False).update(outside=True)
    rows.filter(~is_outside, outside=True).update(outside=False)
