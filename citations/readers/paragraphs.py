"""The text that every reader gives: a paragraph a line, with each footnote beside the words that it supports."""

import re
from collections.abc import Iterable, Mapping

from citations.text.hebrew import INVISIBLE, POINTS

# Noncharacters, which no document holds, enclose the key of a footnote until it is placed.
OPEN, CLOSE = "\ufdd0", "\ufdd1"
NOTE_MARK = re.compile(f"([.,;:]?) ?{OPEN}([^{OPEN}{CLOSE}]*){CLOSE}")
# "3", "- 3 -", "page 3 of 12"
PAGE_NUMBER = re.compile(r"[-–\[( ]*(?:עמוד|עמ'|page)? ?(\d{1,4})(?: ?(?:מתוך|of) ?\d{1,4})?[-–\]) ]*", re.IGNORECASE)
DOCKET_NUMBER = re.compile(r"\d{3,6}[/-]\d\d")
RIGHT_TO_LEFT = re.compile("[א-ת\u0621-\u064a]")  # Hebrew and Arabic letters
WIDTHLESS = re.compile(f"[{POINTS}{INVISIBLE}]")
_JUNK = re.compile("[\x00-\x08\x0e-\x1b\xad\u200b\ufeff\ud800-\udfff]")
NON_BREAKING_HYPHEN = re.compile("[\x1e\u2011]")


def note_mark(key: str) -> str:
    return f"{OPEN}{key}{CLOSE}"


def assemble(paragraphs: Iterable[str], notes: Mapping[str, str]) -> str:
    """A footnote goes in parentheses at its mark, inside the sentence. One that has no mark goes at the end."""
    unplaced = dict(notes)

    def place(mark: re.Match[str]) -> str:
        note = _tidy(NOTE_MARK.sub(r"\1", unplaced.pop(mark[2], ""))).removesuffix(".")
        return f" ({note}){mark[1]}" if note else mark[1]

    lines = [NOTE_MARK.sub(place, paragraph) for paragraph in paragraphs]
    lines += [NOTE_MARK.sub(r"\1", note) for note in unplaced.values()]
    return "\n".join(filter(None, map(_tidy, lines)))


def _tidy(paragraph: str) -> str:
    return " ".join(NON_BREAKING_HYPHEN.sub("-", _JUNK.sub("", paragraph)).split())
