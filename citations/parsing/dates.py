"""Dates in digits, with a spelled month, or in the Hebrew calendar."""

import re
from datetime import date

from pyluach.dates import HebrewDate

from citations import vocabulary
from citations.text.plain import letters
from citations.vocabulary import any_of

_MONTHS = vocabulary.load("months")
_NUMERALS = dict(zip("אבגדהוזחטיכלמנסעפצקרשת", [*range(1, 10), *range(10, 100, 10), 100, 200, 300, 400], strict=True))

CIVIL_DATE = (
    r"(?<![0-9])(?:[0-9]{1,2}(?:\s?[./-]\s?[0-9]{1,2}\s?[./-]\s?(?:[0-9]{4}|[0-9]{2})"
    rf"|\s?(?:[בל]-?|לחודש\s|בחודש\s)?{any_of(_MONTHS['civil'])},?\s?(?:שנת\s)?[0-9]{{4}})"
    r"|[0-9]{4}-[0-9]{2}-[0-9]{2})(?![0-9])"
)
HEBREW_DATE = rf"""(?<![א-ת"])[א-ל]["']?[א-ט]?'?\s[בל]?{any_of(_MONTHS["hebrew"])},?\s(?:ה'?)?תש[א-צ]?"?[א-ץ]"""
_CIVIL = re.compile(CIVIL_DATE)
_HEBREW = re.compile(HEBREW_DATE)
_CIVIL_MONTH = re.compile(any_of(_MONTHS["civil"]))
_HEBREW_PARTS = re.compile(rf"(\S+)\s[בל]?({any_of(_MONTHS['hebrew'])}),?\s(?:ה'?)?(\S+)")
_DIGITS = re.compile("[0-9]+")


def read_date(words: str) -> date | None:
    """The first civil date in these words, or else the first Hebrew one."""
    try:
        if civil := _CIVIL.search(words):
            return _civil(civil[0])
        if (hebrew := _HEBREW.search(words)) and (parts := _HEBREW_PARTS.match(hebrew[0])):
            month = _MONTHS["hebrew"][" ".join(parts[2].split())]
            return HebrewDate(5000 + _numeral(parts[3]), month, _numeral(parts[1])).to_pydate()
    except ValueError:  # no such day
        pass
    return None


def full_year(short_year: int) -> int:
    """48 is 1948 and 47 is 2047: no Israeli ruling is older than the state."""
    return short_year + (1900 if short_year >= 48 else 2000)


def _civil(written: str) -> date | None:
    groups = _DIGITS.findall(written)
    if len(groups) == 2 and (name := _CIVIL_MONTH.search(written)):
        groups.insert(1, _MONTHS["civil"][name[0]])
    day, month, year = map(int, reversed(groups) if len(groups[0]) == 4 else groups)
    if year < 100:
        year = full_year(year)
    return date(year, month, day) if 1900 <= year < 2100 else None


def _numeral(word: str) -> int:
    return sum(_NUMERALS[letter] for letter in letters(word))


def format_date(day: date) -> str:
    """The date as a citation gives it, in any language of the interface."""
    return f"{day.day}.{day.month}.{day.year}"
