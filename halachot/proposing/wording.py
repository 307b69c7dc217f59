"""A rule statement from its quote, by leaving out only what cannot change the meaning."""

import re

from citations.text.hebrew import INVISIBLE
from citations.text.quotations import DOUBLE_MARKS
from halachot.proposing.phrases import as_written

CITATION = "\ufffc"  # stands in for a citation that is part of the sentence's grammar
_GAP = r"[\s,]*+"
_CITED = rf"(?:[א-ת]{{0,3}}{CITATION}++)"
_WORDS = rf"(?:(?:{as_written('connectives', 'frames')}|{_CITED}){_GAP}){{1,12}}"
_FRAME = rf"{_WORDS}(?:{as_written('that')}|:){_GAP}"
_CONNECTIVE = rf"{as_written('connectives')}(?:\s*+{_CITED})?\s*+[,:]\s*+"
_LEAD_IN = re.compile(rf"(?:{_FRAME}|{_CONNECTIVE}){{0,4}}")
_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_BEFORE_PUNCTUATION = re.compile(r" (?=[,;:]|\.(?!\.))")
# A mark inside a word belongs to an acronym, unless only a prefix stands before it, as in ב"גלגול שלישי".
# Unlike in `quotation_marks`, one before a space opens nothing: a rule cut from such a quotation runs too long.
_QUOTATION_MARK = re.compile(
    rf"(?P<opens>(?<![^\s(:])(?:ו?[שבכלמה]{{1,2}}(?=.\w\w)|ו(?=.\w\w))?[{DOUBLE_MARKS}](?=\S))|[{DOUBLE_MARKS}](?!\w)"
)


def _tidy(text: str) -> str:
    return _BEFORE_PUNCTUATION.sub("", " ".join(_INVISIBLE.sub("", text).split()))


def lead_in_length(text: str) -> int:
    """How much of the start only introduces the rule, as "it is settled law that" does."""
    found = _LEAD_IN.match(text)
    return found.end() if found else 0


def quotation_depth(text: str, depth: int = 0) -> int:
    """How many quotations are open after the text, when `depth` were open before it."""
    for mark in _QUOTATION_MARK.finditer(text):
        depth = depth + 1 if mark["opens"] else max(0, depth - 1)
    return depth


def as_sentence(text: str) -> str:
    """With a full stop, and without the quotation marks that enclose all of it."""
    text = _tidy(text).rstrip(" ,;:.–-").lstrip(" ,;")
    marks = [mark.start() for mark in _QUOTATION_MARK.finditer(text)]
    if marks in ([0, len(text) - 1], [0], [len(text) - 1]):
        text = text.strip(DOUBLE_MARKS).strip(" .")
    return text if text.endswith(("?", "!")) else f"{text}."
