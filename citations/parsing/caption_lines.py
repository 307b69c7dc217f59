"""A caption as lines, each known by what it is, so that a label may stand before its value, above it or under it."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from citations.parsing.caption_words import (
    FORUM,
    PANEL_LABEL,
    QUALIFIED_ROLE,
    ROLE,
    SUBJECT,
    VERSUS,
    VERSUS_LINE,
    WORDS,
    title_of,
)
from citations.parsing.dates import CIVIL_DATE, HEBREW_DATE
from citations.vocabulary import any_of


class Is(Enum):
    PANEL_LABEL = auto()  # לפני:
    MATTER_LABEL = auto()  # בעניין:
    ROLE_LABEL = auto()  # המשיבה:
    VERSUS = auto()
    COUNSEL = auto()  # ע"י ב"כ עו"ד ארזי
    AFTER_PARTIES = auto()  # the subject, the hearing, who attended
    OTHER_LABEL = auto()  # ידיד בית המשפט:
    DETAIL = auto()  # a docket, a date or a title
    WORDS = auto()  # a name, of a person or a forum


class CaptionLine(NamedTuple):
    kind: Is
    text: str


COUNSEL = rf"(?<![א-ת]){any_of(WORDS['counsel'])}(?![א-ת])"
_MATTER_LABEL = r"ו?(?:ב?עניי?ן|ל?בין)\s?:"  # "in the matter of", "between"
_LABEL = re.compile(rf"{PANEL_LABEL}|(?<![א-ת])(?:(?<!בשם\s){QUALIFIED_ROLE}\s?:|{_MATTER_LABEL})")
_BREAK_IN_ONE_LINE = re.compile(rf"(?P<versus>{VERSUS})|{SUBJECT}|בשם\s|תאריך\s?:")
_AFTER_PARTIES = re.compile(rf"\(?(?:{SUBJECT})|{any_of(WORDS['after_parties'])}(?![א-ת])")
_ATTENDS = re.compile(
    rf"""(?:(?:ב"כ|בא[תי]?[\s-]כוח)\s{ROLE}|{ROLE}\s)"""
)  # "counsel for the accused", "the accused..."
_ROLE_AFTER_NAME = re.compile(rf"(?P<name>.{{3,}}?)[\s-]+(?P<role>(?=ה){ROLE})")
# A role with its name and no colon, which only its place tells from a line on who attended: המשיבה עיריית צורן.
_ROLE_BESIDE_VERSUS = re.compile(
    rf"(?:^(?=[^:\n]+\n{VERSUS_LINE}$)|^{VERSUS_LINE}\n(?=[^:\n]+$)|נ ?ג ?ד )(?=ה){ROLE}(?= [א-ת]+ [א-ת])", re.MULTILINE
)
_HAS_CONTENT = re.compile(r"[א-תA-Za-z]\W{0,2}[א-תA-Za-z']|[0-9]{2}")
_NUMBERED_NAME = re.compile(r"\s(?=[0-9]{1,3}\s?\.\s?[א-תA-Za-z])")
_FORM_MARK = re.compile(r"<#[0-9]+#>|[<>]")  # the fields of the courts' own forms
_KINDS = (
    (Is.VERSUS, re.compile(f"{VERSUS_LINE}$")),
    (Is.PANEL_LABEL, re.compile(f"(?:{PANEL_LABEL})$")),
    (Is.MATTER_LABEL, re.compile(rf"(?:{_MATTER_LABEL}|בעניי?ן)$")),
    (Is.ROLE_LABEL, re.compile(rf"(?:{QUALIFIED_ROLE}\s?:|{ROLE}(?:\s[0-9, -]+)?)$")),
    (Is.AFTER_PARTIES, _AFTER_PARTIES),
    (Is.OTHER_LABEL, re.compile(rf"(?!{COUNSEL})[^:]*:$")),
    (Is.AFTER_PARTIES, _ATTENDS),
    (Is.COUNSEL, re.compile(rf"\(?{COUNSEL}")),
    (Is.DETAIL, re.compile(rf"[^0-9]{{0,25}}[0-9]+[/-][0-9]|\(?(?:{CIVIL_DATE}|{HEBREW_DATE})")),
)
NAMES_A_FORUM = re.compile(rf"(?:בפני\s)?ב?(?:{FORUM}|בתי[\s-]המשפט|מחוז\s)")


def without_form_marks(caption: str) -> str:
    return re.sub(" +", " ", _FORM_MARK.sub("", caption))


def caption_lines(caption: str) -> list[CaptionLine]:
    labelled = _ROLE_BESIDE_VERSUS.sub(r"\g<0>:", re.sub(r"\s*\n\s*", "\n", caption))
    pieces = (piece.strip(" _") for line in labelled.split("\n") for piece in _split(line.strip()))
    lines: list[CaptionLine] = []
    for piece in filter(_HAS_CONTENT.search, pieces):
        kind = _kind(piece)
        under_role = bool(lines) and lines[-1].kind is Is.ROLE_LABEL and lines[-1].text.endswith(":")
        if under_role and kind in (Is.AFTER_PARTIES, Is.DETAIL) and _may_be_a_name(piece):
            kind = Is.WORDS
        lines.append(CaptionLine(kind, piece))
    return lines


def _may_be_a_name(line: str) -> bool:
    """A name may open as other lines do (התובע הצבאי הראשי), or hold a parcel's number (חלקה 18/8 בע"מ)."""
    is_hearing = ":" in line or 'עו"ד' in line or re.match(rf"{SUBJECT}|\(?(?:{CIVIL_DATE}|{HEBREW_DATE})", line)
    return not is_hearing and not title_of(line) and not re.fullmatch(r"\S+\s[0-9/-]+|[0-9/-]+", line)


def _kind(line: str) -> Is:
    return next((kind for kind, shape in _KINDS if shape.match(line)), Is.DETAIL if title_of(line) else Is.WORDS)


def _split(line: str) -> Iterator[str]:
    """Puts each label, and each numbered name, on a line of its own."""
    if _AFTER_PARTIES.match(line) or (_ATTENDS.match(line) and not _LABEL.match(line)):
        yield line
        return
    if (trailing := _ROLE_AFTER_NAME.fullmatch(line)) and not re.search(f"{COUNSEL}|:", line):
        yield from trailing.groups()
        return
    if _LABEL.search(line):
        line = _LABEL.sub(r"\n\g<0>\n", _BREAK_IN_ONE_LINE.sub(_break, line))
    yield from _NUMBERED_NAME.sub("\n", line).split("\n")


def _break(mark: re.Match[str]) -> str:
    return f"\n{mark[0]}\n" if mark["versus"] else f"\n{mark[0]}"
