"""Which of a docket's decisions a citation means. In doubt none is taken, since it would be stored as the one cited."""

from datetime import date

from citations.court_site.client import Listing
from citations.errors import InputError, gettext_noop
from citations.parsing import format_date

DATES_NAMED = 8


def choose(listings: list[Listing], cited_date: date | None) -> Listing:
    """The decision of the cited date. With no date, the only judgment, or else the only reasoned decision."""
    if not listings:
        raise InputError(gettext_noop("The court's site lists no decision of this docket."))
    if cited_date is None:
        chosen = _only_one(listings)
    elif of_the_day := [listing for listing in listings if listing.day == cited_date]:
        chosen = max(of_the_day, key=lambda listing: (listing.is_judgment, not listing.is_technical, listing.pages))
    else:
        message = gettext_noop("The court's site lists no decision of %(date)s in this docket, only of %(dates)s.")
        raise InputError(message, date=format_date(cited_date), dates=_dates(listings))
    if not (chosen.path and chosen.file_name):
        raise InputError(gettext_noop("The court's site lists this decision without a file."))
    return chosen


def _only_one(listings: list[Listing]) -> Listing:
    judgments = [listing for listing in listings if listing.is_judgment]
    reasoned = [listing for listing in listings if not listing.is_technical]
    likely = judgments or reasoned or listings
    if len(likely) > 1:
        message = gettext_noop("The docket has decisions of %(dates)s. Ask for it by a citation with its date.")
        raise InputError(message, dates=_dates(likely))
    return likely[0]


def _dates(listings: list[Listing]) -> str:
    days = sorted({listing.day for listing in listings if listing.day}, reverse=True)
    return ", ".join(map(format_date, days[:DATES_NAMED])) + ", …" * (len(days) > DATES_NAMED)
