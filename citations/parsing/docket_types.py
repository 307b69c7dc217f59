"""What stands before a docket's number: its type, venue, town letters, and serials that share its year."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from citations.parsing.proceedings import IN_WORDS, LTD, PREFIX, Proceeding, read_type
from citations.parsing.venues import PLACE, known_venue, other_committee, read_venue, town_district
from citations.terms import Level
from citations.vocabulary import any_of

_REACH = 130  # how far before its number a type may stand

# These are matched against the reversed text, so that they are anchored at the number and never search.
_WORD = r"""(?P<word>['.]?[א-ת](?:[א-ת]|["'.]{1,2}(?=[א-ת]))*+)"""
_SERIALS = r"(?P<serials>(?:\s?(?:\+|,|-?ו\s)\s?[0-9]{1,6}(?![0-9.-]|/[0-9])){0,8})"  # 1078+, or "11, 12 and"
_TOWN = r"""\s?/\s?(?P<town>'?[א-ת](?:"?[א-ת]){0,4})(?![א-ת"])"""  # נת/
_TYPE = rf"""
    (?:\.(?=\s))?  # a sentence's dot, which right-to-left typing puts before the number
    [\s:/-]{{0,3}}
    (?:(?:['.]?סמ|רפסמ|םירפסמ)(?![א-ת])[\s:]{{0,2}})?  # מס', מספר: "no."
    (?:\s?[)\]](?P<venue>[^()\[\]]{{1,80}})[(\[][\s:]{{0,2}}|\s?\(\s?)?
    (?:(?:['.]?סמ|רפסמ)\s)?
    {_WORD}"""
_BACKWARDS = re.compile(_SERIALS + _TYPE, re.VERBOSE)
_BACKWARDS_WITH_TOWN = re.compile(_SERIALS + _TOWN + _TYPE, re.VERBOSE)
_WORD_BACKWARDS = re.compile(rf"\s?(?:\(\s?)?{_WORD}")

_BARE_VENUE = re.compile(rf"(?:(?<=[\s(/])|^)(?:ב?מחוז\s)?{PLACE}(?=[\s:/-]{{0,3}}(?:מס'\s?)?$)")
_ENDS_OF_VENUES = ("אביב", "יפו", "שבע", "ם")  # the last word of a venue that has two
_IN_WORDS = re.compile(rf"(?<![א-ת]){PREFIX}({any_of(IN_WORDS)})$")
_LAST_WORDS = {phrase.split()[-1] for phrase in IN_WORDS}
_NO_PREPOSITION = ("תיק ", "תיקים ", "במסגרת ", " ב-", "וב-")  # after "file" or "in", a type has no prefix
_NUMBERED_THINGS = ("תכנית ", "תוכנית ", "נספח ", "מוצג ", "מגרש ", "מכרז ")  # plan, annex, exhibit, lot, tender
_ONE_LETTER_TYPES = ("ב", "פ", "ת", "ע")  # of old files
_FILE_WORD = re.compile(f"{PREFIX}(?:תיק|תיקים|הליך)")  # file, proceeding


class WrittenType(NamedTuple):
    proceeding: Proceeding
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Heading:
    """All of ערר (מרכז) נת/9705+ before 9706/25."""

    written: WrittenType
    venue: str
    serials_start: int  # the number's own start, if no serial comes before it


def read_heading(text: str, start: int) -> Heading | None:
    """Of the number that starts here. None if no type stands before it."""
    backwards = _reversed_before(text, start, _REACH)
    with_town = _heading(text, start, _BACKWARDS_WITH_TOWN.match(backwards))
    if with_town and with_town.written.proceeding.level is Level.COMMITTEE:
        return with_town
    return _heading(text, start, _BACKWARDS.match(backwards))


def follows_file_word(text: str, start: int) -> bool:
    """Whether the number is called a file: בתיק 901-02-20."""
    before = _BACKWARDS.match(_reversed_before(text, start, _REACH))
    return before is not None and _FILE_WORD.fullmatch(before["word"][::-1]) is not None


def _reversed_before(text: str, end: int, reach: int) -> str:
    return text[max(0, end - reach) : end][::-1]


def _heading(text: str, start: int, before: re.Match[str] | None) -> Heading | None:
    if before is None:
        return None
    serials_start = start - before.end("serials")
    town = before.groupdict().get("town", "")[::-1]
    venue = read_venue(before["venue"][::-1]) if before["venue"] else ""
    word_start, word_end = start - before.end("word"), start - before.start("word")
    if not venue:
        venue_end = start - before.end("town") if town else serials_start
        if bare := _type_before_bare_venue(text, word_start, word_end, venue_end):
            return Heading(*bare, serials_start)
    written = _type_at(text, word_start, word_end)
    return Heading(written, venue or town_district(town), serials_start) if written else None


def _type_at(text: str, start: int, end: int) -> WrittenType | None:
    """The type that ends with this word. It may be spelled out, as in ערעור אזרחי ("civil appeal")."""
    word = text[start:end]
    if word in _LAST_WORDS or word.endswith(("ערר", "עררים", "המרצה")):
        spelled = _IN_WORDS.search(text, max(0, end - 24), end)
        return WrittenType(IN_WORDS[" ".join(spelled[1].split())], spelled.start(1), end) if spelled else None
    is_tel_aviv_plan = word == "תא" and text.startswith("/", end)
    if is_tel_aviv_plan or text.endswith(_NUMBERED_THINGS, 0, start):
        return None
    is_one_letter_type = word in _ONE_LETTER_TYPES and text.endswith("(", 0, start)
    read = read_type(word, is_one_letter_type or text.endswith(_NO_PREPOSITION, 0, start))
    return WrittenType(read[0], start + read[1], end) if read else None


def _type_before_bare_venue(text: str, word_start: int, word_end: int, end: int) -> tuple[WrittenType, str] | None:
    """A venue outside brackets of its own: ערר מרכז 1/20, ערר (ת"א 1/20), ערר ארנונה 1/20."""
    word = text[word_start:word_end]
    if known_venue(word) or word in _ENDS_OF_VENUES:
        place = _BARE_VENUE.search(text, max(0, end - 30), end)
        if place is None:
            return None
        venue, edge = known_venue(place[0]), place.start()
    elif subject := other_committee(word):
        venue, edge = subject, word_start
    else:
        return None
    if text.endswith("/", 0, edge):
        edge -= 1
    before = _WORD_BACKWARDS.match(_reversed_before(text, edge, 30))
    written = _type_at(text, edge - before.end("word"), edge - before.start("word")) if before else None
    if written is None or not written.proceeding.known or written.proceeding.designator == LTD:
        return None
    return written, venue
