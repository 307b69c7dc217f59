"""The backlog over time, from the events."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.db.models import Case, Count, Q, Value, When
from django.utils import timezone

from halachot.models import ReviewEvent
from halachot.terms import Status

Action = ReviewEvent.Action
PERIODS = 12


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
    latest_first = [When(created_at__gte=start_of(firsts[i]), then=Value(i)) for i in reversed(range(PERIODS))]
    left = Q(old_status=Status.PENDING)
    rows = ReviewEvent.objects.values_list(Case(*latest_first, default=0)).annotate(
        gained=Count("pk", filter=Q(new_status=Status.PENDING)) - Count("pk", filter=left),
        by_policy=Count("pk", filter=Q(action=Action.AUTO_APPROVE)),
        by_chair=Count("pk", filter=left & Q(action__in=[Action.APPROVE, Action.REJECT], undone_by=None)),
    )
    counts = {index: rest for index, *rest in rows}
    periods, waiting = [], 0
    for index, first in enumerate(firsts):
        gained, automatic, manual = counts.get(index, (0, 0, 0))
        waiting += gained
        periods.append(Period(first, first + timedelta(days - 1), waiting, automatic, manual))
    return periods
