"""Pages of rows, for the lists that are not the admin's own."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest

from halachot.models import Halacha, ReviewEvent

PER_PAGE = 50


def page_of(request: HttpRequest, rows: Any, parameter: str = "page", size: int = PER_PAGE) -> Page:
    """The page that the query string asks for, with the addresses of its neighbours."""
    page: Any = Paginator(rows, size).get_page(request.GET.get(parameter))
    page.previous_url = page.has_previous() and _url(request, parameter, page.number - 1)
    page.next_url = page.has_next() and _url(request, parameter, page.number + 1)
    return page


def marked_halacha() -> Prefetch:
    """Fetches each row's halacha with its marks, once the rows are paged."""
    return Prefetch("halacha", Halacha.objects.with_marks())


def listed(events: QuerySet[ReviewEvent]) -> QuerySet[ReviewEvent]:
    """Ready for a table of events, the latest first."""
    return events.defer("snapshot", "before", "supporting_quote").prefetch_related(marked_halacha()).order_by("-pk")


def _url(request: HttpRequest, parameter: str, number: int) -> str:
    query = request.GET.copy()
    query[parameter] = str(number)
    return f"?{query.urlencode()}"
