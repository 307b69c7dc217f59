"""The page of a list that a request asks for. `{% pager page %}` draws its links."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

from citations.admin.parameters import numbers

PER_PAGE = 50
PARAMETER = "p"
LAST_PAGE = 1_000_000  # keeps the offset within what a database accepts


def page_of(
    request: HttpRequest, rows: Any, size: int = PER_PAGE, parameter: str = PARAMETER, count: int | None = None
) -> Page:
    """A `count` that is already known saves a query."""
    paginator = Paginator(rows, size)
    if count is not None:
        paginator.count = count
    page: Any = paginator.get_page(request.GET.get(parameter))
    page.parameter = parameter
    return page


@dataclass
class UncountedPage:
    """For a list that costs too much to count. Whoever reads its `rows` sets `is_last`."""

    number: int
    rows: slice
    is_last: bool = True
    parameter = PARAMETER

    def has_next(self) -> bool:
        return not self.is_last


def uncounted_page(request: HttpRequest, size: int = PER_PAGE) -> UncountedPage:
    asked = numbers(request.GET.getlist(PARAMETER))
    number = asked[-1] if asked and 1 <= asked[-1] <= LAST_PAGE else 1
    return UncountedPage(number, slice((number - 1) * size, number * size))
