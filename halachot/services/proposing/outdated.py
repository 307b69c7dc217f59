"""The proposals of an earlier version that would no longer be made, and that nobody has touched."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from citations.parallel import cores
from citations.permissions import DECIDE, require
from citations.services import jobs
from halachot.models import Halacha, ReviewEvent
from halachot.proposing import Proposal
from halachot.services.proposing.from_text import read_ahead
from halachot.terms import Status

_BY_NOBODY = (ReviewEvent.Action.CREATE, ReviewEvent.Action.MOVE, ReviewEvent.Action.MERGE)


@dataclass(frozen=True, slots=True)
class LastLook:
    """The last look through the library."""

    is_pending: bool = False
    has_failed: bool = False
    ended_at: datetime | None = None
    halacha_ids: tuple[int, ...] = ()  # those that it found, and that are untouched still


def untouched() -> QuerySet[Halacha]:
    """Proposed from the text, and never edited, decided or deferred. A rule that a later ruling adopts is not one."""
    by_someone = ReviewEvent.objects.filter(halacha=OuterRef("pk")).exclude(action__in=_BY_NOBODY)
    proposed = Halacha.objects.filter(origin__in=(Halacha.Origin.TEXT, Halacha.Origin.QUOTED))
    waiting = proposed.filter(review_status=Status.PENDING, hold="", edited=False, confirmed_by="")
    return waiting.exclude(Exists(by_someone)).exclude(Q(quote_fault="", assessment__sources__gt=0))


def start_looking(actor: User) -> None:
    require(actor, DECIDE)
    if not last_look().is_pending:
        find_outdated.enqueue()


def last_look() -> LastLook:
    job = DBTaskResult.objects.filter(task_path=find_outdated.module_path).order_by("enqueued_at").last()
    if job is None or job.finished_at is None:
        return LastLook(is_pending=job is not None)
    if job.return_value is None:
        return LastLook(has_failed=True)
    still = set(untouched().values_list("pk", flat=True))
    return LastLook(ended_at=job.finished_at, halacha_ids=tuple(pk for pk in job.return_value if pk in still))


@task(priority=jobs.BULK)
def find_outdated() -> list[int]:
    """Reads their rulings again. One in whose passage a rule is still found is kept, since a rejected passage is never
    proposed again."""
    quotes = defaultdict(list)
    for pk, ruling_id, start, end in untouched().values_list("pk", "ruling", "quote_start", "quote_end"):
        if start is not None and end is not None:
            quotes[ruling_id].append((pk, start, end))
    outdated = []
    for ruling, read in read_ahead(sorted(quotes), cores()):
        if read is not None:
            proposals = [each.proposal for each in read]
            outdated += [pk for pk, start, end in quotes[ruling.pk] if not _meets_any(proposals, start, end)]
    return sorted(outdated)


def _meets_any(proposals: list[Proposal], start: int, end: int) -> bool:
    return any(start < proposal.end and proposal.start < end for proposal in proposals)
