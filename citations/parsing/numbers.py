"""Docket numbers: 389/87 (serial and year) and 46111-12-22 (file, month and year)."""

import re

from citations.text.plain import Plain

_LONGEST_RANGE = 60  # dockets; of a longer range only the two ends are taken

# Two or three groups of digits. It starts with a plain character class, which lets the engine skip to the next digit.
NUMBER = re.compile(
    r"(?P<first>[0-9](?<![0-9]{2})[0-9]{0,7}+)\s?(?P<joint>[/-])\s?(?P<second>[0-9]{1,8}+)"
    r"(?:(?:\s?(?=(?P=joint))[/-]\s?(?=[0-9]{2})|[/-])(?P<third>[0-9]{1,8}+))?"
    r"(?![0-9%]|[/.:][0-9]|-[0-9]{1,8}+(?!/))"
)


def normalize_case_number(raw: str | None) -> str:
    return re.sub("[^0-9/-]", "", Plain(raw or "").text).replace("/", "-").strip("-")


def canonical(match: re.Match[str]) -> str:
    """One spelling for every way to write the number, or "" if no docket is numbered so: 22-1-4611 is 4611-01-22."""
    first, second, third = match.group("first", "second", "third")
    if third is None:
        return _serial_and_ending(first, second)
    typed_backwards = len(first) <= 2 < len(third)  # right-to-left typing turns the groups round
    if typed_backwards:
        first, third = third, first
    if _is_month(second) and (year := _year(third)):
        return f"{int(first)}-{int(second):02}-{year}"
    return f"{int(first)}-{second}-{third}"


def spelled_range(match: re.Match[str], by_committee: bool) -> list[str]:
    """Each number of a range, or none if this is no range: 9708-10/25 is 9708-25, 9709-25 and 9710-25.

    Outside the committees, 46111-12/22 is a file, a month and a year, typed with two separators.
    """
    first, last, written_ending = match.group("first", "second", "third")
    if written_ending is None or match["joint"] != "-" or "/" not in match[0]:
        return []
    if _is_month(last) and not by_committee:
        return []
    ending = _year(written_ending) or _month_and_year(written_ending)
    is_shortened = len(last) < len(first)
    low, high = int(first), int(first[: -len(last)] + last if is_shortened else last)
    if not is_shortened:
        low, high = sorted((low, high))  # Hebrew writes a range in either direction
    if not ending or high <= low:
        return []
    serials = range(low, high + 1) if high - low < _LONGEST_RANGE else (low, high)
    return [f"{serial}-{ending}" for serial in serials]


def file_month_year(number: str) -> tuple[str, str, str] | None:
    match number.split("-"):
        case [file, month, year] if _is_month(month) and len(year) == 2:
            return file, month, year
    return None


def without_month(number: str) -> str:
    """9069-09-25 gives 9069-25."""
    parts = file_month_year(number)
    return f"{parts[0]}-{parts[2]}" if parts else number


def is_standard(match: re.Match[str], number: str) -> bool:
    """Whether it is written as dockets usually are: serial/year, or file, month and year."""
    if match["third"] is None:
        return match["joint"] == "/"
    return file_month_year(number) is not None


def could_be_date(match: re.Match[str]) -> bool:
    """15-03-2024 and 2024-03-15 could; 46111-12-22 could not."""
    first, second, third = match.group("first", "second", "third")
    if third is None or not _is_month(second):
        return False
    return bool((_is_day(first) and _year(third)) or (_is_day(third) and _year(first)))


def opens_as_date(match: re.Match[str]) -> bool:
    """It could be a date in the usual order, with the day first."""
    return len(match["first"]) <= 2 and could_be_date(match)


def stands_alone(match: re.Match[str], number: str) -> bool:
    """Whether a file-month-year number is plainly one with no word before it."""
    return len(number) > 8 and not could_be_date(match)


def _serial_and_ending(serial: str, ending: str) -> str:
    if year := _year(ending):
        return f"{int(serial)}-{year}"
    # After two digits, four may be a serial typed backwards: 21/1205. No serial opens with a zero.
    if (len(serial) > 2 or ending.startswith("0")) and (month_and_year := _month_and_year(ending)):
        return f"{int(serial)}-{month_and_year}"
    typed_backwards = len(serial) == 2 < len(ending)
    return f"{int(ending)}-{serial}" if typed_backwards else ""


def _month_and_year(digits: str) -> str:
    """Committees run the two together: 0421 is 04-21."""
    return f"{digits[:2]}-{digits[2:]}" if len(digits) == 4 and _is_month(digits[:2]) else ""


def _is_day(digits: str) -> bool:
    return len(digits) <= 2 and 1 <= int(digits) <= 31


def _is_month(digits: str) -> bool:
    return len(digits) <= 2 and 1 <= int(digits) <= 12


def _year(digits: str) -> str:
    """Its last two digits, or "" if it is no year."""
    in_full = len(digits) == 4 and 1948 <= int(digits) <= 2040
    return digits[-2:] if in_full or len(digits) == 2 else ""
