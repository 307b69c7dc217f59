"""Asks the site slowly, under the product's own name, and of that host alone."""

import json
import time
from dataclasses import dataclass
from datetime import date, datetime
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPRedirectHandler, Request, build_opener

from citations.errors import InputError, gettext_noop
from citations.parsing import citation_dedup_key, number_of

USER_AGENT = "legalreview (a citator; downloads single rulings at a person's request)"
PAUSE_SECONDS = 2.0  # between two requests
MOST_SECONDS = 60.0  # for one reply
MOST_BYTES = 20_000_000
FILE_TYPES = {"html": 2, "pdf": 4}  # in the order in which they are tried
FIRST_YEAR = 1948

_BLOCKED = "חסימת בקשה לא מורשית"  # "an unauthorised request was blocked"
_BLOCK_MARKS = [_BLOCKED.encode(encoding) for encoding in ("utf-8", "cp1255")]
_REFUSALS = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS)


class SiteClosed(InputError):
    """The site refuses us or cannot be reached, so nothing more is asked of it."""


@dataclass(frozen=True)
class Listing:
    """One decision of a docket, as the site lists it."""

    day: date | None
    is_judgment: bool
    is_technical: bool
    pages: int
    path: str
    file_name: str


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *args: Any) -> None:
        return None


class CourtSite:
    def __init__(self, address: str) -> None:
        self.address = address
        self._next_request_at = 0.0

    def listings(self, key: str) -> list[Listing]:
        """The site searches by number and year alone, so rows of another type of proceeding are left out."""
        serial, *_, year = map(int, number_of(key).split("-"))
        year += 1900 if 1900 + year >= FIRST_YEAR else 2000
        question = json.dumps({"document": {"Year": year, "CaseNum": serial}, "lan": 1})
        reply = self._ask("/Home/SearchVerdicts", question.encode())
        try:
            rows = json.loads(reply)["data"] or []
            return [_listing(row) for row in rows if citation_dedup_key(row.get("CaseDesc")) == key]
        except (ValueError, LookupError, TypeError, AttributeError):
            raise InputError(gettext_noop("The court's site gave a reply that is not a list of decisions.")) from None

    def download(self, listing: Listing, file_type: str) -> bytes:
        query = urlencode({"path": listing.path, "fileName": listing.file_name, "type": FILE_TYPES[file_type]})
        return self._ask(f"/Home/Download?{query}")

    def _ask(self, path: str, question: bytes | None = None) -> bytes:
        time.sleep(max(0.0, self._next_request_at - time.monotonic()))
        headers = {"User-Agent": USER_AGENT} | ({"Content-Type": "application/json"} if question else {})
        try:
            reply = _read(Request(self.address + path, question, headers))
        except HTTPError as error:
            if error.code in _REFUSALS:
                raise _blocked() from None
            raise InputError(gettext_noop("The court's site answered with status %(code)s."), code=error.code) from None
        except (OSError, HTTPException) as error:
            raise SiteClosed(gettext_noop("The court's site could not be reached: %(error)s"), error=error) from None
        finally:
            self._next_request_at = time.monotonic() + PAUSE_SECONDS
        if any(mark in reply for mark in _BLOCK_MARKS):
            raise _blocked()
        return reply


def _read(request: Request) -> bytes:
    deadline, reply = time.monotonic() + MOST_SECONDS, bytearray()
    with build_opener(_NoRedirects).open(request, timeout=MOST_SECONDS) as response:
        while piece := response.read1(1 << 16):
            reply += piece
            if len(reply) > MOST_BYTES:
                message = gettext_noop("The court's site sent more than %(limit)s MB.")
                raise InputError(message, limit=MOST_BYTES // 1_000_000)
            if time.monotonic() > deadline:
                raise TimeoutError("timed out")
        if response.length:  # bytes that were promised and never came
            raise InputError(gettext_noop("The court's site broke off in the middle of its reply."))
    return bytes(reply)


def _blocked() -> SiteClosed:
    return SiteClosed(gettext_noop("The court's site blocked the request. Download the ruling in a browser instead."))


def _listing(row: dict[str, Any]) -> Listing:
    written = row.get("VerdictsDtString")
    return Listing(
        day=datetime.strptime(written, "%d/%m/%Y").date() if written else None,
        is_judgment="פסק" in (row.get("Type") or ""),  # פסק-דין, as against החלטה
        is_technical=bool(row.get("Technical")),
        pages=int(row.get("Pages") or 0),
        path=row.get("PathForWeb") or "",
        file_name=row.get("FileName") or "",
    )
