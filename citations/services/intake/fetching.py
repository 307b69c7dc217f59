"""Downloads missing rulings of the Supreme Court, as files for an import."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from itertools import islice
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from citations.analysis import File, caption_of
from citations.court_site.choosing import choose
from citations.court_site.client import FILE_TYPES, CourtSite, Listing, SiteClosed
from citations.errors import InputError, gettext_noop
from citations.models import MissingRuling
from citations.parsing import format_date, format_key, tier_of
from citations.services.intake.importing import parse_case
from citations.services.missing import MissingRow, worklist
from citations.services.rulings.naming import look_up

TIER = "supreme"
AT_ONCE = 20  # rulings of the list, unless a person asks for more
RESTS = timedelta(days=30)  # after a failure, unless a person asks for that ruling


class Wanted(NamedTuple):
    key: str
    day: date | None

    def __str__(self) -> str:
        return format_key(self.key) + (f" ({format_date(self.day)})" if self.day else "")


def court_site() -> CourtSite:
    if not settings.COURT_URL:
        raise InputError(gettext_noop("Nothing is downloaded unless LEGALREVIEW_COURT_URL is set."))
    return CourtSite(settings.COURT_URL)


def most_needed(limit: int = AT_ONCE) -> list[Wanted]:
    """The top of the list, less what lately failed."""
    resting = set(
        MissingRuling.objects.filter(fetch_failed_at__gt=timezone.now() - RESTS).values_list("key", flat=True)
    )
    rows = (row for row in worklist(0, limit + len(resting), tier=TIER) if row.key not in resting)
    return [wanted for row in islice(rows, limit) for wanted in _wanted_by(row)]


def named(citation: str) -> list[Wanted]:
    """What a person's citation asks for: nothing, if the library holds it."""
    cited = parse_case(citation)
    if tier_of(cited.key) != TIER:
        raise InputError(gettext_noop("%(case)s is not a docket of the Supreme Court."), case=format_key(cited.key))
    if cited.cited_date is None:
        for row in worklist(0, AT_ONCE, query=cited.key):
            if row.key == cited.key:
                return _wanted_by(row)
    held = [ruling for ruling in look_up(cited)[1] if not ruling.is_placeholder]
    is_held = any(cited.cited_date in (None, ruling.date) for ruling in held)
    return [] if is_held else [Wanted(cited.key, cited.cited_date)]


def _wanted_by(row: MissingRow) -> list[Wanted]:
    return [Wanted(row.key, day) for day in row.dates] or [Wanted(row.key, None)]


def download(site: CourtSite, wanted: Iterable[Wanted]) -> Iterator[File]:
    """A file for each, its caption checked, or with its error. It stops at the first sign that the site is closed."""
    listings: dict[str, list[Listing]] = {}
    for one in wanted:
        try:
            if one.key not in listings:
                listings[one.key] = site.listings(one.key)
            yield _checked_file(site, one.key, choose(listings[one.key], one.day))
        except SiteClosed as error:
            yield File(str(one), error=error)
            return
        except InputError as error:
            MissingRuling.objects.update_or_create(key=one.key, defaults={"fetch_failed_at": timezone.now()})
            yield File(str(one), error=error)


def _checked_file(site: CourtSite, key: str, listing: Listing) -> File:
    """The first of its formats that can be had and read. If none can, the first one's fault is the one told."""
    faults = []
    for file_type in FILE_TYPES:
        try:
            return _read_as(site, key, listing, file_type)
        except SiteClosed:
            raise
        except InputError as error:
            faults.append(error)
    raise faults[0]


def _read_as(site: CourtSite, key: str, listing: Listing, file_type: str) -> File:
    name = f"{key.replace('|', ' ')} {listing.day or ''}".strip()
    file = File(f"{name}.{file_type}", site.download(listing, file_type))
    if key not in caption_of(file).keys:
        raise InputError(gettext_noop("The court's site sent a file whose caption does not have this docket."))
    return file
