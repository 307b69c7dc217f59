"""Dedup keys: `designator|number`, or `designator(venue)|number` where numbers repeat between venues."""

import re

from citations.parsing.numbers import NUMBER, file_month_year, stands_alone
from citations.parsing.proceedings import HEARD_BELOW, Proceeding, proceeding_of, read_type
from citations.terms import Level

KEY = re.compile(r"([א-ת]{0,6})(?:\(([^()|]{1,40})\))?\|([0-9]{1,8}(?:-[0-9]{1,8}){1,2})")


def make_key(proceeding: Proceeding, venue: str, number: str) -> str:
    if venue and (proceeding.level is Level.COMMITTEE or not file_month_year(number)):
        return f"{proceeding.designator}({venue})|{number}"
    return f"{proceeding.designator}|{number}"


def key_parts(key: str) -> tuple[Proceeding, str, str]:
    """The type, venue and number. What is not a key has an unknown type and no number."""
    if parts := KEY.fullmatch(key):
        return proceeding_of(parts[1]), parts[2] or "", parts[3]
    return Proceeding("", ""), "", ""


def split_key(key: str) -> tuple[str, str]:
    """The key without its venue, and the venue."""
    venue = key_parts(key)[1] if "(" in key else ""
    return key.replace(f"({venue})", ""), venue


def number_of(key: str) -> str:
    return key.partition("|")[2]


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
    written = number.replace("-", "/") if number.count("-") == 1 else number
    return " ".join(filter(None, (spelling, venue and f"({venue})", written)))
