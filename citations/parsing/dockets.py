"""Finds dockets in plain text: each number, with the type and venue that stand around it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from citations.parsing import numbers
from citations.parsing.dates import CIVIL_DATE
from citations.parsing.keys import make_key
from citations.parsing.proceedings import IN_WORDS, PREFIX, UNTYPED, Proceeding, as_of, read_type
from citations.parsing.venues import PLACE, committee_district, known_venue, read_venue
from citations.terms import Level
from citations.vocabulary import any_of

_REACH = 90  # how far before its number a type may stand

# Matched against the reversed text, so that it is anchored at the number and never searches.
_BACKWARDS = re.compile(
    r"""(?P<serials>(?:\s?(?:\+|,|-?ו\s)\s?[0-9]{1,6}(?![0-9.-]|/[0-9])){0,8})
    [\s:/-]{0,3}
    (?:(?:['.]?סמ|רפסמ|םירפסמ)(?![א-ת])[\s:]{0,2})?  # מס', מספר: "no."
    (?:\s?[)\]](?P<venue>[^()\[\]]{1,35})[(\[]\s?|\s?\(\s?)?
    (?:(?:['.]?סמ|רפסמ)\s)?
    (?P<word>['.]?[א-ת](?:[א-ת]|["'.]{1,2}(?=[א-ת]))*+)""",
    re.VERBOSE,
)
_WORD_BACKWARDS = re.compile(r"""\s?(?:\(\s?)?(?P<word>['.]?[א-ת](?:[א-ת]|["'.]{1,2}(?=[א-ת]))*+)""")
_BARE_VENUE = re.compile(rf"(?:(?<=[\s(/])|^)(?:ב?מחוז\s)?{PLACE}(?=[\s:/-]{{0,3}}(?:מס'\s?)?$)")
_IN_WORDS = re.compile(rf"(?<![א-ת]){PREFIX}({any_of(IN_WORDS)})$")
_LAST_WORDS = {phrase.split()[-1] for phrase in IN_WORDS}
_NO_PREPOSITION = ("תיק ", "תיקים ", "במסגרת ", " ב-", "וב-")
_NUMBERED_THINGS = ("תכנית ", "תוכנית ", "נספח ", "מוצג ", "מגרש ", "מכרז ")  # plan, annex, exhibit, lot, tender
_OPEN_VENUE = re.compile(r"\([^)]*$")  # the number stands inside its venue's brackets
_FILE_WORD = re.compile(f"{PREFIX}(?:תיק|תיקים|הליך)")  # file, proceeding
_LTD = "בעמ"  # a type of proceeding, and also the end of a company's name
# The tail of a longer number, or the number of a telephone, an account, a vehicle, a plan or a permit.
_OTHER_NUMBER = re.compile(
    r"""(?:[0-9][/-]|(?:טל'|טלפון|פקס|חשבון|רכב|רישוי|תו?כנית|היתר|חשבונית)(?:\sמס['פ]ר?)?:?\s?)$"""
)
_SERIAL = re.compile("[0-9]+")
_LIST_JOINT = re.compile(r"\s?(?:[,+;-]\s?(?:ו\s?-?\s?)?|ו\s?-?\s?|וכן\s|\s)")  # commas, "and"
_VENUE_AFTER = re.compile(rf"\s?\(([^()0-9]{{2,30}})\)|,?\s(?:-\s)?(ב?מחוז\s{PLACE})")
# A lower forum and its seat, then nothing but the judges and the date: "the District Court in Haifa (Judge X) in".
_FORUM = (
    r"(?:המחוזי|השלום|לעניינים\s(?:מי?נהליים|מקומיים)|לתעבורה|ועדת\sה?ערר(?:\s[^\s.;()]+){0,5}?)"
    rf"[\s,-]{{1,3}}(?:ב?מחוז\s|ב-?)?(?P<place>{PLACE})"
)
_FORUM_BEFORE = re.compile(
    rf"{_FORUM}(?:,?\s?(?:\([^()]{{1,90}}\)|(?:מיום|מתאריך)\s?{CIVIL_DATE}|בשבתו\sכבית[^.,;()0-9]{{1,40}}?)){{0,3}}"
    r",?\s?(?:\(ב?|ב-?|(?:\(?ב?תיק|במסגרת)\s)$"
)
_FORUM_AFTER = re.compile(rf"\s(?:של\s|ב)(?:בית[\s-]ה?משפט\s)?{_FORUM}")
_FORUM_HINT = re.compile("מחוזי|שלום|לעניינים|לתעבורה|ועדת")


@dataclass(slots=True)
class Docket:
    start: int  # the number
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


def find_dockets(text: str) -> Iterator[Docket]:
    last: Docket | None = None
    for match in numbers.NUMBER.finditer(text):
        number = numbers.canonical(match)
        if not number:
            continue
        found = _continuing(text, match, number, last) or _typed(text, match, number) or _untyped(text, match, number)
        for docket in found:
            if last is None or docket.listed or docket.outer_start >= last.outer_end:
                last = docket
                yield docket


def _continuing(text: str, match: re.Match[str], number: str, last: Docket | None) -> list[Docket]:
    """The next number of a list: ע"א 1188/92, 1234/92."""
    if last is None or not _LIST_JOINT.fullmatch(text, last.outer_end, match.start()):
        return []
    if not _is_standard(match, number) or (match[4] and numbers.could_be_date(match) and len(match[1]) <= 2):
        return []
    if match[4] is None and (
        last.proceeding is UNTYPED or (match.start() == last.outer_end + 1 and _is_fraction(match))
    ):
        return []
    start, end = match.span()
    return [replace(last, start=start, end=end, outer_end=end, number=number, listed=True)]


def _is_fraction(match: re.Match[str]) -> bool:
    return len(match[1]) <= 2 and match.string[match.start() - 1].isspace()


def _is_standard(match: re.Match[str], number: str) -> bool:
    return match[2] == "/" if match[4] is None else numbers.file_month_year(number) is not None


def _typed(text: str, match: re.Match[str], number: str) -> list[Docket]:
    start, end = match.span()
    before = _BACKWARDS.match(text[max(0, start - _REACH) : start][::-1])
    if before is None:
        return []
    venue = read_venue(before["venue"][::-1]) if before["venue"] else ""
    typed = None if venue else _type_before_bare_venue(text, start - before.end("serials"), before["word"][::-1])
    if typed:
        proceeding, type_start, type_end, venue = typed
    elif plain := _type_at(text, start - before.end("word"), start - before.start("word")):
        proceeding, type_start, type_end = plain
    else:
        return []
    if not _fits(text, match, number, proceeding, text[type_start:type_end]):
        return []
    docket = Docket(start, end, type_start, end, proceeding, text[type_start:type_end], number, venue)
    if text.startswith(")", end) and _OPEN_VENUE.search(text, type_end, start):
        docket.outer_end += 1
    _place(text, docket)
    return _with_serials(text, docket, start - before.end("serials")) if before["serials"] else [docket]


def _type_at(text: str, start: int, end: int) -> tuple[Proceeding, int, int] | None:
    word = text[start:end]
    if word in _LAST_WORDS or word.endswith(("ערר", "עררים", "המרצה")):
        spelled = _IN_WORDS.search(text, max(0, end - 24), end)
        return (IN_WORDS[" ".join(spelled[1].split())], spelled.start(1), end) if spelled else None
    if text.endswith(_NUMBERED_THINGS, 0, start) or (text.startswith("/", end) and word == "תא"):
        return None
    initial = len(word) == 1 and word in "בפתע" and text.endswith("(", 0, start)  # old one-letter types
    read = read_type(word, initial or text.endswith(_NO_PREPOSITION, 0, start))
    return (read[0], start + read[1], end) if read else None


def _type_before_bare_venue(text: str, end: int, word: str) -> tuple[Proceeding, int, int, str] | None:
    """A venue outside brackets of its own: ערר מרכז 1/20, ערר (ת"א 1/20), ערר חי/1/20."""
    if not (known_venue(word) or word in ("אביב", "יפו", "שבע", "ם")):
        return None
    place = _BARE_VENUE.search(text, max(0, end - 30), end)
    if place is None:
        return None
    edge = place.start() - text.endswith("/", 0, place.start())
    before = _WORD_BACKWARDS.match(text[max(0, edge - 30) : edge][::-1])
    typed = _type_at(text, edge - before.end("word"), edge - before.start("word")) if before else None
    if not typed or not typed[0].known or typed[0].designator == _LTD:
        return None
    return *typed, known_venue(place[0])


def _fits(text: str, match: re.Match[str], number: str, proceeding: Proceeding, written: str) -> bool:
    """The less a word looks like a type, the more its number must look like a docket."""
    abbreviated = not written.replace(" ", "").isalpha()
    if numbers.could_be_date(match) and len(match[1]) <= 2 and (not abbreviated or match[2] == "/"):
        return False
    if match[4] is None and len(match[3]) == 3 and (proceeding.designator == _LTD or not proceeding.known):
        return False  # a share in land
    if _is_standard(match, number):
        return proceeding.known or len(match[3]) in (2, 4) or match[4] is not None
    if match[4] is None and (len(match[3]) != 2 or not (proceeding.known or len(match[1]) > 2)):
        return False
    return proceeding.designator != _LTD and (proceeding.known or len(match[0]) > 7 or '"' in written)


def _place(text: str, docket: Docket) -> None:
    """Settles the venue: before the number, after it, or that of the forum which is named beside it."""
    if not docket.venue and (after := _VENUE_AFTER.match(text, docket.end)):
        docket.venue = known_venue(after[1] or after[2])
        docket.outer_end = after.end() if docket.venue else docket.outer_end
    if not docket.venue:
        docket.venue = _forum_beside(text, docket)
    if docket.proceeding.level is Level.COMMITTEE:
        docket.venue = committee_district(docket.venue)
    if not docket.venue:
        docket.proceeding = as_of(docket.proceeding, docket.number)


def _forum_beside(text: str, docket: Docket) -> str:
    if docket.proceeding.level is Level.SUPREME and not docket.proceeding.heard_below:
        return ""
    hint = _FORUM_HINT.search(text, max(0, docket.outer_start - 170), docket.outer_start)
    forum = hint and _FORUM_BEFORE.search(text, max(0, hint.start() - 1), docket.outer_start)
    forum = forum or _FORUM_AFTER.match(text, docket.end)
    if not forum or forum[0].count("ועדת") != (docket.proceeding.level is Level.COMMITTEE):
        return ""
    return known_venue(forum["place"])


def _with_serials(text: str, docket: Docket, start: int) -> list[Docket]:
    """Serials that share the last number's year: ערר 1078+1083/24."""
    ending = docket.number.partition("-")[2]
    dockets = [
        replace(docket, start=serial.start(), end=serial.end(), number=f"{int(serial[0])}-{ending}", listed=True)
        for serial in _SERIAL.finditer(text, start, docket.start)
    ]
    dockets[0].listed, docket.listed = False, True
    return [*dockets, docket]


def _untyped(text: str, match: re.Match[str], number: str) -> list[Docket]:
    """A file-month-year number names one file in all the courts, so it needs no type."""
    start, end = match.span()
    if match[2] != "-" or not numbers.file_month_year(number) or max(len(match[1]), len(match[4])) > 6:
        return []
    before = _BACKWARDS.match(text[max(0, start - _REACH) : start][::-1])
    filed = before is not None and _FILE_WORD.fullmatch(before["word"][::-1]) is not None
    other_number = _OTHER_NUMBER.search(text, max(0, start - 24), start)
    if not filed and (other_number or not numbers.stands_alone(match, number)):
        return []
    docket = Docket(start, end, start, end, UNTYPED, "", number)
    _place(text, docket)
    return [docket]
