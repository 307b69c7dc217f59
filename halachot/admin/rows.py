"""Queries that ready rows for the lists of several pages."""

from django.db.models import Prefetch, QuerySet

from halachot.models import Halacha, ReviewEvent

LATEST_OF_FAMILY = "assessment__family__latest__ruling"  # for halachot/families/line.html


def marked_halacha() -> Prefetch:
    """Fetches each row's halacha with its marks, once the rows are paged."""
    return Prefetch("halacha", Halacha.objects.with_marks())


def listed(events: QuerySet[ReviewEvent]) -> QuerySet[ReviewEvent]:
    """Ready for a table of events, the latest first."""
    events = events.defer("snapshot", "before", "supporting_quote").order_by("-pk")
    return events.prefetch_related(marked_halacha(), "correction__citation__citing")
