"""Refuses a date that a person typed and that no ruling can bear."""

import re
from datetime import date

from django.utils import timezone

from citations.errors import InputError, gettext_noop
from citations.parsing import format_date

EARLIEST_YEAR = 1918  # the first courts of the British administration, whose rulings are still cited
IMPOSSIBLE = gettext_noop("No ruling can be dated %(date)s. The date must be between %(year)s and today.")
TYPED_DATE = re.compile(r"(?<![\d./-])(\d\d?)[./](\d\d?)[./](\d{3,5})(?![\d/-])")


def check_date(day: date | None) -> None:
    if day and not _is_possible(day):
        raise InputError(IMPOSSIBLE, date=format_date(day), year=EARLIEST_YEAR)


def check_typed_date(citation: str) -> None:
    """The parser takes "(1.1.2204)" for no date at all, which would pass for an undated citation."""
    for written in TYPED_DATE.finditer(citation):
        day, month, year = map(int, written.groups())
        try:
            is_possible = _is_possible(date(year, month, day))
        except ValueError:  # no such day
            is_possible = False
        if not is_possible:
            raise InputError(IMPOSSIBLE, date=written[0], year=EARLIEST_YEAR)


def _is_possible(day: date) -> bool:
    return day.year >= EARLIEST_YEAR and day <= timezone.localdate()
