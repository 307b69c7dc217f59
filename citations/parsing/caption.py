"""What a ruling says of itself: its dockets, forum, date, kind, parties and panel."""

import datetime
import re
from dataclasses import dataclass

from citations.parsing.areas import read_area
from citations.parsing.caption_bounds import PANEL_LABEL, ROLE, caption_end, find_title, kind_of
from citations.parsing.caption_parties import SUBJECT, read_panel, read_sides
from citations.parsing.dates import CIVIL_DATE, HEBREW_DATE, read_date
from citations.parsing.details import read_full
from citations.parsing.dockets import Docket, find_dockets
from citations.parsing.keys import level_of, make_key
from citations.parsing.proceedings import UNTYPED, proceeding_of
from citations.parsing.venues import PLACE, committee_district, known_venue
from citations.terms import Area, Kind, Level
from citations.text.plain import Plain

_FORUMS = (
    (Level.SUPREME, re.compile("העליון|גבוה לצדק")),
    (Level.COMMITTEE, re.compile("ועדת|וועדה")),
    (Level.MAGISTRATE, re.compile("השלום|מקומיים|לתעבורה|משפחה|תביעות קטנות")),
    (Level.DISTRICT, re.compile("מחוזי|מי?נהליים")),
)
_COURT = re.compile(r"(?:בית[ -]ה?(?:משפט|דין)|ו?ועדת ה?(?:ערר|משנה לעררים))[^\n0-9]{0,110}")
_LETTERHEAD_END = re.compile(rf"{PANEL_LABEL}|(?<![א-ת]){ROLE}(?![א-ת])|{SUBJECT}")
_SEAT = re.compile(rf"(?<![א-ת])ב?-?({PLACE})")
_DISTRICT_LINE = re.compile(rf"^(?:[^\n]{{0,40}}[ -])?מחוז:?\s({PLACE})", re.MULTILINE)
# The docket of another case is introduced: "against the judgment in", "following", "see".
_REFERS = re.compile(
    r"(?:על|נגד|בעניין)\s?(?:ה?פסק|ה?החלט|גזר|הכרעת|פס\"ד)|מיום|בעקבות|קשור|קודם|קמא|ראו[:\s]|אזכור|שאוזכר"
)
_LABELS_ONLY = re.compile(
    r"(?:ה?החלטה|פסק[ -]דין|טיוט[הת]|מספר|מס'|ב?ה?תיק(?:ים)?|ה?הליך|ב?עניין|הנדון|ה?מאוחד(?:ים)?|וכן|[\s:,;()ובה-])*+"
)
_CLOSING = re.compile(  # "given today"
    r"(?:ני?ת(?:ן|נה|נו)|נחת(?:ם|מה))(?:\s?(?:ו?הודעה?|בזאת|בזה|ההחלטה|פה\sאחד|ב(?!יום)[א-ת\"]+),?){0,3}"
    r"\s?(?:(?P<today>היום)|ביום|בתאריך)[^0-9]{0,70}?"
    rf"(?P<date>{HEBREW_DATE}(?:[^0-9]{{0,25}}{CIVIL_DATE})?|{CIVIL_DATE})"
)
_TODAY = re.compile(rf"(?<=[.\n])\s?היום,[^0-9]{{0,40}}{CIVIL_DATE}")
_DATE_LABEL = re.compile(  # "date:", "date of the decision:", or a date alone on its line
    r"(?:^|(?<=\s))(?:תאריך(?:\s(?:מתן\s)?(?:ה?החלטה|פסק[\s-]הדין))?\s?[:\n]|^ני?ת(?:ן|נה)\s(?:ביום|בתאריך):?)\s?"
    rf"(?P<date>[^\n]{{0,40}}?(?:{CIVIL_DATE}|{HEBREW_DATE}))|^\(?(?P<alone>{CIVIL_DATE}|{HEBREW_DATE})\)?$",
    re.MULTILINE,
)
_SITTING = re.compile("ישיב|דיון|דיונים|הגש|סיור")  # a hearing, the filing, a site visit
_DRAFT = re.compile(r"(?<![א-ת])(?:ט ?י ?ו ?ט ?[הא]|טיוטת\s(?:ה?החלטה|פסק))(?![א-ת])")


@dataclass(frozen=True, slots=True, kw_only=True)
class Caption:
    keys: tuple[str, ...] = ()  # the ruling's own dockets; empty if they cannot be read
    court: str = ""
    level: Level = Level.UNKNOWN
    venue: str = ""
    date: datetime.date | None = None
    kind: Kind | None = None
    parties: str = ""  # the short title
    party_names: str = ""  # every name of both sides
    panel: str = ""
    area: Area | None = None
    is_draft: bool = False
    end: int = 0


def read_caption(text: str) -> Caption:
    plain = Plain(text)
    end = caption_end(plain.text)
    head, title = plain.text[:end], find_title(plain.text)
    dockets = _own_dockets(head)
    court = _court(head, dockets)
    level = next((level for level, words in _FORUMS if words.search(court)), Level.UNKNOWN)
    if level is Level.COMMITTEE and not dockets:
        dockets = _own_dockets(head.replace("תיק", "ערר"))  # a committee's "file" is an appeal
    venue = _venue(head, court, level, dockets)
    keys = tuple(dict.fromkeys(_key(docket, level, venue) for docket in dockets))
    level = level or (level_of(keys[0]) if keys else level)
    people = head[: title.start()] if title and title.end() == end else head
    first, second = _sides(people, dockets)
    return Caption(
        keys=keys,
        court=court,
        level=level,
        venue=venue,
        date=_closing_date(plain.text, end) or _caption_date(people, dockets),
        kind=kind_of(title) if title else None,
        parties=f"{first[0]} נ' {second[0]}" if first and second else "",
        party_names="; ".join(first + second),
        panel=read_panel(people),
        area=read_area(plain.text[end:], keys[0] if keys else "", level),
        is_draft=_DRAFT.search(head) is not None,
        end=plain.end(end),
    )


def _own_dockets(head: str) -> list[Docket]:
    """Those that head the ruling, or stand on a line of their own before anything refers to another case."""
    letterhead_end = _LETTERHEAD_END.search(head)
    own: list[Docket] = []
    referring = _REFERS.search(head)
    for docket in find_dockets(head):
        if referring and referring.start() < docket.start:
            break
        line = head[max(0, docket.outer_start - 200) : docket.outer_start].rpartition("\n")[2]
        in_letterhead = letterhead_end is None or docket.start < letterhead_end.start()
        if in_letterhead or _LABELS_ONLY.fullmatch(line) or (docket.listed and own):
            own.append(docket)
    return [docket for docket in own if docket.proceeding is not UNTYPED] or own


def _court(head: str, dockets: list[Docket]) -> str:
    letterhead_end = _LETTERHEAD_END.search(head)
    for court in _COURT.finditer(head, 0, letterhead_end.start() + 30 if letterhead_end else len(head)):
        if letterhead_end and court.start() >= letterhead_end.start():
            break
        ends = [docket.outer_start for docket in dockets if docket.outer_start > court.start() + 8]
        ends += [letterhead_end.start()] if letterhead_end and letterhead_end.start() > court.start() + 10 else []
        return head[court.start() : min([court.end(), *ends])].strip(" ,:-(")
    return ""


def _venue(head: str, court: str, level: Level, dockets: list[Docket]) -> str:
    if level is Level.SUPREME:
        return ""
    if dockets and dockets[0].venue:
        return dockets[0].venue
    letterhead_end = _LETTERHEAD_END.search(head)
    seat = _SEAT.search(court) or _DISTRICT_LINE.search(
        head, 0, letterhead_end.start() if letterhead_end else len(head)
    )
    venue = known_venue(seat[1]) if seat else ""
    by_committee = level is Level.COMMITTEE or (dockets and dockets[0].proceeding.level is Level.COMMITTEE)
    return committee_district(venue) if by_committee else venue


def _key(docket: Docket, level: Level, venue: str) -> str:
    untyped_appeal = docket.proceeding is UNTYPED and level is Level.COMMITTEE
    return make_key(proceeding_of("ערר") if untyped_appeal else docket.proceeding, docket.venue or venue, docket.number)


def _sides(head: str, dockets: list[Docket]) -> tuple[list[str], list[str]]:
    first, second = read_sides(head)
    if not (first and second) and dockets:
        line_end = head.find("\n", dockets[-1].outer_end)
        sides = read_full(head, dockets[-1].outer_start, dockets[-1].outer_end, line_end % (len(head) + 1)).sides
        return ([sides[0]], [sides[1]]) if sides else (first, second)
    return first, second


def _closing_date(text: str, body: int) -> datetime.date | None:
    """The last "given today". "Given on" also tells of other decisions, so it must open one of the last lines."""
    for closing in reversed(list(_CLOSING.finditer(text, body))):
        opens_line = closing.start() == 0 or text.endswith(("\n", ". "), 0, closing.start())
        if text.endswith("ש", 0, closing.start()):
            continue
        if closing["today"] or (opens_line and len(text) - closing.end() < 500):
            return read_date(closing["date"])
    today = _TODAY.search(text, max(body, len(text) - 500))
    return read_date(today[0]) if today else None


def _caption_date(head: str, dockets: list[Docket]) -> datetime.date | None:
    for label in _DATE_LABEL.finditer(head):
        above = head[max(0, label.start() - 60) : label.start()]
        if label["date"] or not (_SITTING.search(above) or _REFERS.search(above)):
            return read_date(head[label.start() : label.end() + 25].partition("\nתאריך")[0])
    return None
