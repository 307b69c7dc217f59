"""What a ruling says of itself: its dockets, forum, date, kind, parties and panel."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass

from citations.parsing.areas import read_area
from citations.parsing.caption_bounds import find_bounds
from citations.parsing.caption_dates import read_ruling_date
from citations.parsing.caption_lines import caption_lines, without_form_marks
from citations.parsing.caption_parties import bare_name, read_people, read_signers
from citations.parsing.caption_words import FORUM, PANEL_LABEL, ROLE, SUBJECT, WORDS, title_of
from citations.parsing.details import read_full
from citations.parsing.dockets import WrittenDocket, find_dockets
from citations.parsing.keys import level_of, make_key
from citations.parsing.proceedings import UNTYPED, proceeding_of
from citations.parsing.publisher import plain_ruling
from citations.parsing.venues import PLACE, committee_venue, known_venue
from citations.terms import Area, Kind, Level
from citations.vocabulary import any_of

_LEVELS = {Level[name.upper()]: re.compile(any_of(words)) for name, words in WORDS["forums"].items()}
_COURT = re.compile(rf"(?:{FORUM})[^\n0-9]{{0,110}}")
_PARTIES_START = re.compile(rf"(?<![א-ת])(?:{ROLE}(?![א-ת])|בעניי?ן\s?:)|{SUBJECT}")
_LETTERHEAD_END = re.compile(rf"{PANEL_LABEL}|{_PARTIES_START.pattern}")
_SEAT = re.compile(rf"(?<![א-ת])ב?-?({PLACE})")
_DISTRICT_LINE = re.compile(rf"^(?:[^\n]{{0,40}}[ -])?מחוז:?\s({PLACE})", re.MULTILINE)
# The docket of another case is introduced: "against the judgment in", "following", "see".
_REFERS = re.compile(
    r"(?:על|נגד|בעניין)\s?(?:ה?פסק|ה?החלט|גזר|הכרעת|פס\"ד)|מיום|בעקבות|קשור|קודם|קמא|ראו[:\s]|אזכור|שאוזכר"
)
_LABELS_ONLY = re.compile(
    r"(?:ה?החלטה|פסק[ -]דין|טיוט[הת]|מספר|מס'|ב?ה?תיק(?:ים)?|ה?הליך|ב?עניין|הנדון|ה?מאוחד(?:ים)?|וכן|[\s:,;()ובה-])*+"
)
_TYPE_LINE = re.compile(
    r"""^(?:מספר\s|מס'\s|תיק\s)?(ה?ערר|[א-ת]{1,3}["'.][א-ת.]{1,3})(?:\sמס(?:'|פר))?\s?:?$""", re.MULTILINE
)
_NUMBER_LINE = re.compile(r"^(?:[א-ת]{1,4}/)?[0-9]{1,6}(?:[/-][0-9]{2,6}){1,2}$", re.MULTILINE)
_DATE_LINE = re.compile(r"[0-9]{1,2}([/-])[0-9]{1,2}\1(?:[0-9]{2}|[0-9]{4})")
_GIVEN_TODAY = re.compile(r"ניתנה\s(?:והודעה\s)?היום")
_SHORT_LINE = re.compile(r"^(?!.*הדין).{4,40}$", re.MULTILINE)  # "the judgment" is a heading, and no title
_DRAFT = re.compile(r"(?<![א-ת])(?:ט ?י ?ו ?ט ?[הא]|טיוטת\s(?:ה?החלטה|פסק))(?![א-ת])")


@dataclass(frozen=True, slots=True, kw_only=True)
class Caption:
    """A field that cannot be read is empty."""

    keys: tuple[str, ...] = ()  # the ruling's own dockets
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
    plain = plain_ruling(text)
    bounds = find_bounds(plain.text)
    head = _with_types_beside_numbers(without_form_marks(plain.text[: bounds.end]))
    details = without_form_marks(plain.text[: bounds.details_end])
    body = plain.text[bounds.end :]

    dockets = _own_dockets(head)
    forums = list(_forums(head))
    court = next(filter(_level, forums), forums[0] if forums else "")
    level = _level(court)
    if level is Level.COMMITTEE and not dockets:
        dockets = _own_dockets(head.replace("תיק", "ערר"))  # a committee's "file" is an appeal
    venue = _venue(head, court, level, dockets)
    keys = tuple(dict.fromkeys(_key(docket, court, level, venue) for docket in dockets))
    if not level and keys and level_of(keys[0]) is Level.COMMITTEE:
        level = Level.COMMITTEE  # The type names the forum. Any higher rank must be named, since it can overrule.

    first, second, panel = read_people(caption_lines(details))
    if not (first and second):
        first, second = _sides_beside(head, dockets) or (first, second)
    return Caption(
        keys=keys,
        court=court,
        level=level,
        venue=venue,
        date=read_ruling_date(plain.text, bounds.end, details),
        kind=_kind(bounds.kind, body) if bounds.end else None,
        parties=f"{first[0]} נ' {second[0]}" if first and second else "",
        party_names="; ".join(dict.fromkeys(first + second)),
        panel="; ".join(panel or read_signers(body)),
        area=read_area(body, keys[0] if keys else "", level),
        is_draft=_DRAFT.search(head) is not None,
        end=plain.end(bounds.end),
    )


def _kind(title: Kind | None, body: str) -> Kind | None:
    """The transcript of a hearing has its title late, and may give a short decision before its judgment."""
    decision_end = _GIVEN_TODAY.search(body)
    later = map(title_of, _SHORT_LINE.findall(body, decision_end.end())) if decision_end else ()
    if title is not Kind.JUDGMENT and Kind.JUDGMENT in later:
        return Kind.JUDGMENT
    return title or next(filter(None, map(title_of, _SHORT_LINE.findall(body))), None)


def _with_types_beside_numbers(head: str) -> str:
    """Gives a number on a line of its own its type: that of the docket just above it, or one that stands alone."""
    alone = _TYPE_LINE.search(head)
    waiting = alone[1].removeprefix("ה") if alone and alone[1].endswith("ערר") else alone[1] if alone else ""
    lines = head.split("\n")
    for at, line in enumerate(lines):
        if not _NUMBER_LINE.fullmatch(line) or _DATE_LINE.fullmatch(line):
            continue
        above = lines[at - 1] if at else ""
        joined = [docket for docket in find_dockets(above) if docket.outer_end == len(above) and docket.written_type]
        if joined and _LABELS_ONLY.fullmatch(above[: joined[0].outer_start]):
            lines[at] = f"{joined[0].written_type} {line}"
        elif waiting and (_TYPE_LINE.fullmatch(above) or not above.endswith(":")):
            lines[at], waiting = f"{waiting} {line}", ""
    return "\n".join(lines)


def _own_dockets(head: str) -> list[WrittenDocket]:
    """Those that head the ruling, or stand on a line of their own before anything refers to another case."""
    letterhead_end = _LETTERHEAD_END.search(head)
    own: dict[str, WrittenDocket] = {}  # by number: a publisher repeats the docket, with its own spelling of the type
    referring, is_own = _REFERS.search(head), False
    for docket in find_dockets(head):
        if referring and referring.start() < docket.start:
            break
        line = head[max(0, docket.outer_start - 200) : docket.outer_start].rpartition("\n")[2]
        in_letterhead = letterhead_end is None or docket.start < letterhead_end.start()
        if not docket.listed:  # a docket of a list or a range is as the one before it
            is_own = in_letterhead or _LABELS_ONLY.fullmatch(line) is not None
        if is_own and (docket.number not in own or own[docket.number].proceeding is UNTYPED):
            own[docket.number] = docket
    return [docket for docket in own.values() if docket.proceeding is not UNTYPED] or list(own.values())


def _level(court: str) -> Level:
    return next((level for level, words in _LEVELS.items() if words.search(court)), Level.UNKNOWN)


def _forums(head: str) -> Iterator[str]:
    """Those that are named before the parties, and not as a party in the line of a docket."""
    parties = _PARTIES_START.search(head)
    dockets = list(find_dockets(head[: parties.start()] if parties else head))
    for court in _COURT.finditer(head):
        if parties and court.start() >= parties.start():
            break
        line_start = head.rfind("\n", 0, court.start()) + 1
        if " נ' " in head[line_start : court.end()] and any(line_start <= d.start < court.start() for d in dockets):
            continue
        ends = [docket.outer_start for docket in dockets if docket.outer_start > court.start() + 8]
        ends += [label.start() for label in _LETTERHEAD_END.finditer(head, court.start() + 10, court.end() + 30)]
        yield head[court.start() : min([court.end(), *ends])].strip(" ,:-(")


def _venue(head: str, court: str, level: Level, dockets: list[WrittenDocket]) -> str:
    if level is Level.SUPREME:
        return ""
    letterhead_end = _LETTERHEAD_END.search(head)
    letterhead = head[: letterhead_end.start()] if letterhead_end else head
    seat = _SEAT.search(court) or _DISTRICT_LINE.search(letterhead)
    venue = (dockets[0].venue if dockets else "") or (known_venue(seat[1]) if seat else "")
    by_committee = level is Level.COMMITTEE or (dockets and dockets[0].proceeding.level is Level.COMMITTEE)
    return committee_venue(court, venue) if by_committee else venue


def _key(docket: WrittenDocket, court: str, level: Level, venue: str) -> str:
    untyped_appeal = docket.proceeding is UNTYPED and level is Level.COMMITTEE
    if docket.venue:
        venue = committee_venue(court, docket.venue) if level is Level.COMMITTEE else docket.venue
    return make_key(proceeding_of("ערר") if untyped_appeal else docket.proceeding, venue, docket.number)


def _sides_beside(head: str, dockets: list[WrittenDocket]) -> tuple[list[str], list[str]] | None:
    """The parties in the line of a docket: עת"מ 9001-02-20 דקלי נ' עיריית צורן."""
    for docket in dockets:
        line_end = (head + "\n").find("\n", docket.outer_end)
        names = [bare_name(side) for side in read_full(head, docket.outer_start, docket.outer_end, line_end).sides]
        if len(names) == 2 and all(names):
            return names[:1], names[1:]
    return None
