"""Finds dockets in plain text: each number, with the type and venue that stand around it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from citations.parsing import numbers
from citations.parsing.docket_types import follows_file_word, read_heading
from citations.parsing.docket_venues import venue_after, venue_of_forum
from citations.parsing.keys import make_key
from citations.parsing.proceedings import LTD, UNTYPED, Proceeding, as_of
from citations.parsing.venues import committee_district
from citations.terms import Level

_OPEN_VENUE = re.compile(r"\([^)]*$")  # the number stands inside its venue's brackets
# The tail of a longer number, or the number of a telephone, an account, a vehicle, a plan or a permit.
_OTHER_NUMBER = re.compile(
    r"""(?:[0-9][/-]|(?:טל'|טלפון|פקס|חשבון|רכב|רישוי|תו?כנית|היתר|חשבונית)(?:\sמס['פ]ר?)?:?\s?)$"""
)
_SERIAL = re.compile("[0-9]+")
_JOINT = r"\s?(?:[,+;-]\s?(?:ו\s?-?\s?)?|ו\s?-?\s?|וכן\s|\s)"  # commas, "and"
_LIST_JOINT = re.compile(_JOINT)
_LIST_JOINT_AND_TOWN = re.compile(rf"""{_JOINT}[א-ת](?:"?[א-ת]){{0,4}}'?\s?/\s?""")


@dataclass(slots=True)
class WrittenDocket:
    start: int  # the number; the dockets of a range share it
    end: int
    outer_start: int  # with its type and venue
    outer_end: int
    proceeding: Proceeding
    written_type: str
    number: str
    venue: str = ""
    listed: bool = False  # it shares the type of the docket before it

    @property
    def key(self) -> str:
        return make_key(self.proceeding, self.venue, self.number)

    @property
    def by_committee(self) -> bool:
        return self.proceeding.level is Level.COMMITTEE


def find_dockets(text: str) -> Iterator[WrittenDocket]:
    last: WrittenDocket | None = None
    for match in numbers.NUMBER.finditer(text):
        number = numbers.canonical(match)
        if not number:
            continue
        found = _continuing(text, match, number, last) or _typed(text, match, number) or _untyped(text, match, number)
        if not found:
            continue
        overlaps_the_last = last is not None and not found[0].listed and found[0].outer_start < last.outer_end
        if not overlaps_the_last:
            last = found[-1]
            yield from found


def _continuing(text: str, match: re.Match[str], number: str, last: WrittenDocket | None) -> list[WrittenDocket]:
    """The next number of a list: ע"א 1188/92, 1234/92."""
    if last is None or not _is_joined(text, last, match.start()) or numbers.opens_as_date(match):
        return []
    in_range = numbers.spelled_range(match, last.by_committee)
    if not in_range and not numbers.is_standard(match, number):
        return []
    if match["third"] is None and (last.proceeding is UNTYPED or _is_fraction(text, match, last)):
        return []
    start, end = match.span()
    return [replace(last, start=start, end=end, outer_end=end, number=one, listed=True) for one in in_range or [number]]


def _is_joined(text: str, last: WrittenDocket, start: int) -> bool:
    if _LIST_JOINT.fullmatch(text, last.outer_end, start):
        return True
    return last.by_committee and _LIST_JOINT_AND_TOWN.fullmatch(text, last.outer_end, start) is not None


def _is_fraction(text: str, match: re.Match[str], last: WrittenDocket) -> bool:
    """A short number after nothing but a space, as in "9001/20 3/20 of the plot"."""
    return len(match["first"]) <= 2 and text[last.outer_end : match.start()].isspace()


def _typed(text: str, match: re.Match[str], number: str) -> list[WrittenDocket]:
    start, end = match.span()
    heading = read_heading(text, start)
    if heading is None:
        return []
    proceeding, type_start, type_end = heading.written
    written = text[type_start:type_end]
    in_range = numbers.spelled_range(match, proceeding.level is Level.COMMITTEE) if proceeding.known else []
    if not in_range and not _fits(match, number, proceeding, written):
        return []
    numbered = in_range or [number]
    docket = WrittenDocket(start, end, type_start, end, proceeding, written, numbered[0], heading.venue)
    if text.startswith(")", end) and _OPEN_VENUE.search(text, type_end, start):
        docket.outer_end += 1
    _settle_venue(text, docket)
    dockets = _serials_before(text, docket, heading.serials_start)
    dockets += [docket, *(replace(docket, number=one) for one in numbered[1:])]
    for later in dockets[1:]:
        later.listed = True
    return dockets


def _fits(match: re.Match[str], number: str, proceeding: Proceeding, written: str) -> bool:
    """The less a word looks like a type, the more its number must look like a docket."""
    second = match["second"]
    has_three_groups = match["third"] is not None
    is_abbreviated = not written.replace(" ", "").isalpha()
    may_be_a_company = proceeding.designator == LTD
    if numbers.opens_as_date(match) and (not is_abbreviated or match["joint"] == "/"):
        return False
    may_be_a_share = not has_three_groups and len(second) == 3  # in land: 45/120
    if may_be_a_share and (may_be_a_company or not proceeding.known):
        return False
    if numbers.is_standard(match, number):
        return proceeding.known or has_three_groups or len(second) in (2, 4)
    if may_be_a_company:
        return False
    if not has_three_groups:
        return _fits_with_hyphen(match, proceeding, written)
    return proceeding.known or _is_plainly_marked(match, written)


def _fits_with_hyphen(match: re.Match[str], proceeding: Proceeding, written: str) -> bool:
    """A serial and year such as 94-19, which might as well be a range of pages."""
    if len(match["second"]) != 2:
        month_and_year = len(match["second"]) == 4 and match["second"].startswith("0")
        return month_and_year and proceeding.level is Level.COMMITTEE
    return proceeding.known or (len(match["first"]) > 2 and _is_plainly_marked(match, written))


def _is_plainly_marked(match: re.Match[str], written: str) -> bool:
    return len(match[0]) > 7 or '"' in written


def _serials_before(text: str, docket: WrittenDocket, start: int) -> list[WrittenDocket]:
    """Serials that share the last number's year: ערר 1078+1083/24."""
    ending = docket.number.partition("-")[2]
    return [
        replace(docket, start=serial.start(), end=serial.end(), number=f"{int(serial[0])}-{ending}")
        for serial in _SERIAL.finditer(text, start, docket.start)
    ]


def _untyped(text: str, match: re.Match[str], number: str) -> list[WrittenDocket]:
    """A file-month-year number names one file in all the courts, so it needs no type."""
    if match["joint"] != "-" or match["third"] is None or not numbers.file_month_year(number):
        return []
    if max(len(match["first"]), len(match["third"])) > 6:
        return []
    start, end = match.span()
    is_other_number = _OTHER_NUMBER.search(text, max(0, start - 24), start)
    is_plainly_a_docket = numbers.stands_alone(match, number) and not is_other_number
    if not is_plainly_a_docket and not follows_file_word(text, start):
        return []
    docket = WrittenDocket(start, end, start, end, UNTYPED, "", number)
    _settle_venue(text, docket)
    return [docket]


def _settle_venue(text: str, docket: WrittenDocket) -> None:
    """The venue stands before the number or after it, or is that of the forum which is named beside it."""
    if not docket.venue:
        docket.venue, venue_end = venue_after(text, docket.end)
        docket.outer_end = max(docket.outer_end, venue_end)
    if not docket.venue:
        docket.venue = venue_of_forum(text, docket.outer_start, docket.end, docket.proceeding)
    if docket.by_committee:
        docket.venue = committee_district(docket.venue)
    if not docket.venue:
        docket.proceeding = as_of(docket.proceeding, docket.number)
