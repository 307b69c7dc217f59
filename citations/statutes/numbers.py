"""The numbers after "סעיף": one, a list or a range, each with its subsections."""

import re
from typing import NamedTuple

MOST_LISTED = 30
LONGEST_RANGE = 40

# Section, sections, s., regulation, regulations.
HEAD = r"(?:סעיפים|סעיף|סע'|(?<![א-ת])[ובלכמש]{0,2}(?<!מ)ס'|תקנה|תקנות|תק')"
_LETTER = r'(?:ט"?[וז]|[יכלמנ]"?[א-ט]|[א-טיכלמנ])'  # a Hebrew numeral
_WORD_ENDS = r"(?:(?![א-ת])|(?=לחוק|לפקוד|לתקנות|לתוספת))"  # older exports run words together
_AND_NEXT = r"ו ?-? ?[\d(]"
_SUFFIX = rf"(?!ו-?\d){_LETTER}\d?'?{_WORD_ENDS}| (?!{_AND_NEXT}){_LETTER}'?(?= ?\(| ל[חפת])"
_SUBSECTION = re.compile(rf" ?\((\d\d?{_LETTER}?\d?|{_LETTER}\d?\d?)'?\)")
_ITEM = re.compile(
    rf" ?(?:(?P<digits>\d{{1,4}}(?:\.\d\d?)*)(?![\d/%])(?P<suffix>{_SUFFIX})?)?"
    rf"(?P<subsections>(?:{_SUBSECTION.pattern}){{0,5}})"
    r"(?:(?<=\))[א-ט](?= )|-(?= [א-ת]))?(?: \(?(?:סיפא|סיפה|רישא|רישה)\)?)?"  # its last or first part
)
# To; and, or, together with. The next number may have a head of its own.
_JOINT = re.compile(
    r"(?P<to> ?- ?| ?עד )|"
    rf"[,;]? ?(?:וכן |או |ב?יחד עם |בצי?רוף |בשילוב |ו ?-? ?|\+ ?)?(?:[בל]?(?P<head>{HEAD}))?"
)
_UNITS = ["", *"אבגדהוזחט"]
_NUMERALS = [{"יה": "טו", "יו": "טז"}.get(ten + unit, ten + unit) for ten in ("", *"יכלמנ") for unit in _UNITS]


class Numbered(NamedTuple):
    number: str
    subsections: tuple[str, ...]


class Listed(NamedTuple):
    items: list[Numbered]
    end: int


def read_numbers(text: str, at: int, under_one_head: bool = False, most: int = MOST_LISTED) -> Listed:
    """Of "145(א), (ב) ו-204" it gives 145(א), 145(ב) and 204."""
    items: list[Numbered] = []
    end, is_range = at, False
    for _ in range(most):
        found = _ITEM.match(text, at)
        item = _numbered(found, items[-1] if items else None) if found else None
        if not (found and item):
            break
        items += [*_between(items[-1], item), item] if is_range else [item]
        end = found.end()
        joint = _JOINT.match(text, end)
        if not joint or not joint[0].strip() or (joint["head"] and under_one_head):
            break
        at, is_range = joint.end(), bool(joint["to"])
    return Listed(items, end)


def _numbered(found: re.Match[str], previous: Numbered | None) -> Numbered | None:
    subsections = tuple(one.replace('"', "") for one in _SUBSECTION.findall(found["subsections"]))
    if found["digits"]:
        return Numbered(found["digits"] + re.sub("[ '\"]", "", found["suffix"] or ""), subsections)
    if not (previous and subsections):
        return None
    # "(ג)" takes the place of the last letter before it, and "(3)" of the last digit.
    alike = [at for at, one in enumerate(previous.subsections) if one[0].isdigit() == subsections[0][0].isdigit()]
    return Numbered(previous.number, previous.subsections[: alike[-1] if alike else 0] + subsections)


def _between(first: Numbered, last: Numbered) -> list[Numbered]:
    if first.number != last.number:
        return [Numbered(number, ()) for number in _steps(first.number, last.number)]
    if not (first.subsections and last.subsections):
        return []
    steps = _steps(first.subsections[-1], last.subsections[-1])
    return [Numbered(first.number, (*first.subsections[:-1], step)) for step in steps]


def _steps(first: str, last: str) -> list[str]:
    """Strictly between the two, which Hebrew writes in either order."""
    if first.isdigit() and last.isdigit():
        low, high = sorted((int(first), int(last)))
        return [str(number) for number in range(low + 1, high)] if high - low <= LONGEST_RANGE else []
    letters = [one.lstrip("0123456789") for one in (first, last)]
    digits = first.removesuffix(letters[0])
    if digits != last.removesuffix(letters[1]) or not set(letters) <= set(_NUMERALS):
        return []
    low, high = sorted(map(_NUMERALS.index, letters))
    return [digits + numeral for numeral in _NUMERALS[low + 1 : high]]
