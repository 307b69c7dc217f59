"""Finds what a text puts between double quotation marks, which Hebrew also writes inside its abbreviations."""

import re
from collections.abc import Iterator

from citations.text.sentences import BLANKS

Span = tuple[int, int]

DOUBLE_MARKS = '"״“”„«»'

_LONGEST = 12_000  # characters; past this, an opening mark is taken for a typing slip
_MARK = re.compile(f"[{DOUBLE_MARKS}]|''")
_PREFIX = re.compile(r"(?<![^\s(\[])ו?(?:כש|[שמ])?[בכלמה]?$")
_STARTS_WORDS = re.compile(r"[^\W_]{2}|\[|\.\.|…")
_BEFORE_OPENING = BLANKS + "([:–-־"
_AFTER_CLOSING = re.compile(rf"[{BLANKS})\],;]|\.(?!\.)|$")


def quoted_texts(line: str) -> Iterator[str]:
    """The outermost quotations, without their marks. One that is never closed runs to the end of the line."""
    depth = start = 0
    for mark in _MARK.finditer(line):
        opens = _opens(line, *mark.span(), is_open=depth > 0)
        if opens:
            depth, start = depth + 1, start if depth else mark.end()
        elif opens is False and depth and not (depth := depth - 1):
            yield line[start : mark.start()]
    if depth:
        yield line[start:]


def quoted_spans(text: str) -> list[Span]:
    """The outermost quotations, with their marks. A mark that is never closed quotes nothing."""
    closed: list[Span] = []
    opened: list[int] = []
    for mark in _MARK.finditer(text):
        opens = _opens(text, *mark.span(), is_open=bool(opened) and mark.start() - opened[-1] <= _LONGEST)
        if opens:
            opened.append(mark.start())
        elif opens is False and opened and mark.end() - (start := opened.pop()) <= _LONGEST:
            while closed and closed[-1][0] > start:
                closed.pop()
            closed.append((start, mark.end()))
    return closed


def _opens(text: str, start: int, end: int, *, is_open: bool) -> bool | None:
    """None for the mark inside a word, as in בע"מ. The one in ש"הכלל ("that 'the rule") opens."""
    before, may_close = text[start - 1] if start else " ", bool(_AFTER_CLOSING.match(text, end))
    if before in _BEFORE_OPENING:
        return not (may_close and is_open)
    prefix = _PREFIX.search(text, max(0, start - 4), start)
    if prefix and prefix[0] and _STARTS_WORDS.match(text, end):
        return True
    if text[end : end + 1].isalpha():
        return None if before.isalnum() else not is_open
    return False
