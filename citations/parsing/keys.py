"""Dedup keys: `designator|number`, or `designator(venue)|number` where numbers repeat between venues."""

import re
from datetime import date
from functools import lru_cache

from citations.parsing.dates import full_year
from citations.parsing.numbers import NUMBER, file_month_year, stands_alone, without_month
from citations.parsing.proceedings import COMMITTEE_DESIGNATORS, HEARD_BELOW, Proceeding, proceeding_of, read_type
from citations.terms import Level

KEY = re.compile(r"([א-ת]{0,6})(?:\(([^()|]{1,40})\))?\|([0-9]{1,8}(?:-[0-9]{1,8}){1,2})")


def make_key(proceeding: Proceeding, venue: str, number: str) -> str:
    if venue and (proceeding.level is Level.COMMITTEE or not file_month_year(number)):
        return f"{proceeding.designator}({venue})|{number}"
    return f"{proceeding.designator}|{number}"


@lru_cache(maxsize=65536)
def key_parts(key: str) -> tuple[Proceeding, str, str]:
    """The type, venue and number. What is not a key has an unknown type and no number."""
    if parts := KEY.fullmatch(key):
        return proceeding_of(parts[1]), parts[2] or "", parts[3]
    return Proceeding("", ""), "", ""


def split_key(key: str) -> tuple[str, str]:
    """The base key, which every spelling of one docket shares, and the venue.

    A committee's docket is cited with its month or without it, so ערר(מרכז)|9069-09-25 gives ערר|9069-25 and מרכז.
    """
    proceeding, venue, number = key_parts(key)
    if proceeding.level is Level.COMMITTEE:
        return f"{proceeding.designator}|{without_month(number)}", venue
    return key.replace(f"({venue})", ""), venue


def committee_base_keys(number: str) -> list[str]:
    """The base keys that a number has if it is a committee's, for a search by the number alone."""
    return [f"{designator}|{without_month(number)}" for designator in COMMITTEE_DESIGNATORS]


def number_of(key: str) -> str:
    return key.partition("|")[2]


def months_differ(key: str, other: str) -> bool:
    """Two dockets with one base key are still two, if each gives a month and these differ."""
    one, another = file_month_year(number_of(key)), file_month_year(number_of(other))
    return one is not None and another is not None and one[1] != another[1]


def is_impossible(key: str, decided: date | None = None) -> bool:
    """Whether no case can have this docket: 43443-50-11 has month 50. Its digits were misread or mistyped.

    Given the date of a decision, a docket of a later year is impossible too.
    """
    number = number_of(key)
    groups = number.split("-")
    if not KEY.fullmatch(key) or int(groups[0]) == 0:
        return True
    if len(groups) == 3 and not file_month_year(number):
        return True
    return decided is not None and full_year(int(groups[-1])) > decided.year


def tier_at(proceeding: Proceeding, venue: str) -> str:
    return "admin" if proceeding.tier == "supreme" and venue else proceeding.tier


def tier_of(key: str) -> str:
    proceeding, venue, _ = key_parts(key)
    return tier_at(proceeding, venue)


def level_of(key: str) -> Level:
    """The forum that the type and venue alone imply."""
    proceeding, venue, number = key_parts(key)
    if proceeding.level is not Level.SUPREME:
        return proceeding.level
    below = Level[HEARD_BELOW.get(proceeding.spelling, "unknown").upper()]
    if venue:
        return below
    if proceeding.heard_below and (parts := file_month_year(number)):
        return below if int(parts[2]) < 24 else Level.UNKNOWN  # the Supreme Court took up these numbers in 2024
    return Level.SUPREME


def _bare(number: str) -> bool:
    match = NUMBER.fullmatch(number)
    return match is not None and stands_alone(match, number)


def format_key(key: str) -> str:
    """The citation as lawyers write it."""
    proceeding, venue, number = key_parts(key)
    if not number:
        return key
    spelling = proceeding.spelling
    if spelling and read_type(spelling, False) != (proceeding, 0):  # dots show that its first letter is no preposition
        spelling = ".".join(proceeding.designator) + "."
    if not spelling and not _bare(number):
        spelling = "תיק"  # "file", lest the number be taken for a date
    return " ".join(filter(None, (spelling, venue and f"({venue})", _written(proceeding, number))))


def _written(proceeding: Proceeding, number: str) -> str:
    if number.count("-") == 1:
        return number.replace("-", "/")
    parts = file_month_year(number)
    if parts and len(parts[0]) <= 2 and proceeding.level is Level.COMMITTEE:
        return f"{parts[0]:0>3}/{parts[1]}{parts[2]}"  # ערר 12-09-25 would be read as a date
    return number
