"""The backlog over time, from the events."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.db.models import Count, Q
from django.utils import timezone

from halachot.models import ReviewEvent
from halachot.terms import Status

Action = ReviewEvent.Action
PERIODS = 12
DECISIONS = (Action.APPROVE, Action.REJECT)


@dataclass(frozen=True)
class Period:
    first_day: date
    last_day: date
    waiting: int  # at its end
    automatic: int
    manual: int  # the chair's approvals and rejections of pending halachot, but for those that she undid


def start_of(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time.min))


def backlog() -> list[Period]:
    """Equal periods of whole days, from before the first event until today. None before there is an event."""
    began = ReviewEvent.objects.order_by("created_at").values_list("created_at", flat=True).first()
    if began is None:
        return []
    today = timezone.localdate()
    days = max((today - timezone.localdate(began)).days, 0) // PERIODS + 1
    firsts = [today - timedelta(days * back - 1) for back in range(PERIODS, 0, -1)]
    undoings = ReviewEvent.objects.filter(action=Action.UNDO, new_status=Status.PENDING)
    undone = undoings.values_list("undoes__action", "undoes__created_at")
    undone_days = [timezone.localdate(at) for action, at in undone if action in DECISIONS]
    periods, waiting = [], 0
    for first in firsts:
        last = first + timedelta(days - 1)
        counts = _counts(start_of(first), start_of(last + timedelta(1)))
        waiting += counts["gained"]
        manual = counts["by_chair"] - sum(first <= day <= last for day in undone_days)
        periods.append(Period(first, last, waiting, counts["by_policy"], manual))
    return periods


def _counts(start: datetime, end: datetime) -> dict[str, int]:
    left = Q(old_status=Status.PENDING)
    return ReviewEvent.objects.filter(created_at__gte=start, created_at__lt=end).aggregate(
        gained=Count("pk", filter=Q(new_status=Status.PENDING)) - Count("pk", filter=left),
        by_policy=Count("pk", filter=Q(action=Action.AUTO_APPROVE)),
        by_chair=Count("pk", filter=left & Q(action__in=DECISIONS)),
    )
