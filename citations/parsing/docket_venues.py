"""A docket's venue where no brackets before the number give it: after the number, or in the forum named beside it."""

import re

from citations.parsing.dates import CIVIL_DATE
from citations.parsing.proceedings import Proceeding
from citations.parsing.venues import PLACE, committee_venue, known_venue, other_committee
from citations.terms import Level

_FORUM_REACH = 170  # characters before the type

_VENUE_AFTER = re.compile(rf"\s?\((?P<bracketed>[^()0-9]{{2,70}})\)|,?\s(?:-\s)?(?P<district>ב?מחוז\s{PLACE})")
# A lower forum and its seat: "the District Court in Haifa", "the appeals committee ... of the Central District".
_FORUM = (
    r"(?:המחוזי|השלום|לעניינים\s(?:מי?נהליים|מקומיים)|לתעבורה|ועדת\sה?ערר(?:\s[^\s.;()]+){0,6}?)"
    rf"[\s,-]{{1,3}}(?:ב?מחוז\s|ב-?)?(?P<place>{PLACE})"
)
# Between the forum and its docket may stand only the judges in brackets, the date, and "sitting as a court of ...".
_FORUM_DETAILS = rf"(?:,?\s?(?:\([^()]{{1,90}}\)|(?:מיום|מתאריך)\s?{CIVIL_DATE}|בשבתו\sכבית[^.,;()0-9]{{1,40}}?))"
_FORUM_BEFORE = re.compile(rf"{_FORUM}{_FORUM_DETAILS}{{0,3}},?\s?(?:\(ב?|ב-?|(?:\(?ב?תיק|במסגרת)\s)$")
_FORUM_AFTER = re.compile(rf"\s(?:של\s|ב)(?:בית[\s-]ה?משפט\s)?{_FORUM}")
_FORUM_HINT = re.compile("מחוזי|שלום|לעניינים|לתעבורה|ועדת")  # a quick search, which spares the slow one
_COMMITTEE_BEFORE = re.compile(r"ועדת\sה?ערר(?:[^.;()]|\.(?=[0-9])){0,80}\s\(?ב-?$")


def venue_after(text: str, end: int) -> tuple[str, int]:
    """The venue that follows the number, and where it ends: ערר 1/20 (חיפה), ערר 1/20 מחוז חיפה."""
    after = _VENUE_AFTER.match(text, end)
    venue = known_venue(after["bracketed"] or after["district"]) if after else ""
    return (venue, after.end()) if after and venue else ("", end)


def venue_of_forum(text: str, start: int, end: int, proceeding: Proceeding) -> str:
    """The seat of the forum named beside the docket: בית המשפט המחוזי בחיפה בע"פ 1/05 gives חיפה."""
    if proceeding.level is Level.SUPREME and not proceeding.heard_below:
        return ""
    hint = _FORUM_HINT.search(text, max(0, start - _FORUM_REACH), start)
    before = _FORUM_BEFORE.search(text, max(0, hint.start() - 1), start) if hint else None
    forum = before or _FORUM_AFTER.match(text, end)
    by_committee = proceeding.level is Level.COMMITTEE
    if forum is None:
        return _other_committee_before(text, hint.start(), start) if hint and by_committee else ""
    names_a_committee = "ועדת" in forum[0]
    if names_a_committee != by_committee:
        return ""
    place = known_venue(forum["place"])
    return committee_venue(forum[0], place) if by_committee else place


def _other_committee_before(text: str, floor: int, start: int) -> str:
    """A municipal-tax committee is no planning committee, even where its town is not in the table."""
    named = _COMMITTEE_BEFORE.search(text, floor, start)
    return committee_venue(named[0], "") if named and other_committee(named[0]) else ""
