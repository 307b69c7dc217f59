"""Docket numbers: 389/87 (serial and year) and 46111-12-22 (file, month and year)."""

import re

from citations.text.plain import Plain

# It starts with a plain character class, which lets the regex engine skip to the next digit.
NUMBER = re.compile(
    r"([0-9](?<![0-9]{2})[0-9]{0,7}+)\s?([/-])\s?([0-9]{1,8}+)"
    r"(?:(?:\s?(?=\2)[/-]\s?(?=[0-9]{2})|[/-])([0-9]{1,8}+))?"
    r"(?![0-9%]|[/.:][0-9]|-[0-9]{1,8}+(?!/))"
)


def normalize_case_number(raw: str | None) -> str:
    return re.sub("[^0-9/-]", "", Plain(raw or "").text).replace("/", "-").strip("-")


def canonical(number: re.Match[str]) -> str:
    """One spelling for every way to write the number, or "" if no docket is numbered so."""
    first, _, second, third = number.groups()
    if third is None:
        return _serial_and_year(first, second)
    if len(first) <= 2 < len(third):  # right-to-left typing turns the groups round
        first, third = third, first
    if _is_month(second) and (year := _year(third)):
        return f"{int(first)}-{int(second):02}-{year}"
    return f"{int(first)}-{second}-{third}"


def file_month_year(number: str) -> tuple[str, str, str] | None:
    match number.split("-"):
        case [file, month, year] if _is_month(month) and len(year) == 2:
            return file, month, year
    return None


def could_be_date(number: re.Match[str]) -> bool:
    first, _, second, third = number.groups()
    if third is None or not _is_month(second):
        return False
    return any(len(day) <= 2 and 1 <= int(day) <= 31 and _year(year) for day, year in ((first, third), (third, first)))


def stands_alone(match: re.Match[str], number: str) -> bool:
    """Whether a file-month-year number is plainly one with no word before it."""
    return len(number) > 8 and not could_be_date(match)


def _serial_and_year(serial: str, ending: str) -> str:
    if year := _year(ending):
        return f"{int(serial)}-{year}"
    if len(ending) == 4 and len(serial) > 2 and _is_month(ending[:2]):  # committees write 1234/0421 for 1234-04-21
        return f"{int(serial)}-{ending[:2]}-{ending[2:]}"
    if len(serial) == 2 < len(ending):
        return f"{int(ending)}-{serial}"
    return ""


def _is_month(digits: str) -> bool:
    return len(digits) <= 2 and 1 <= int(digits) <= 12


def _year(digits: str) -> str:
    return digits[-2:] if len(digits) == 2 or (len(digits) == 4 and 1948 <= int(digits) <= 2040) else ""
