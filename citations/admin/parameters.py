"""Reading what a request sent."""

from collections.abc import Iterable

from django.http import HttpRequest, QueryDict

MOST_DIGITS = 18  # of a database's integer


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data: None leaves the form unbound."""
    return request.POST if request.method == "POST" else None


def numbers(values: Iterable[str]) -> list[int]:
    """Those of the values that could be ids."""
    return [int(value) for value in values if value.isdecimal() and len(value) <= MOST_DIGITS]
