"""Finds what a plain text puts between double quotation marks, which Hebrew also writes inside its abbreviations."""

import re

from citations.text.brackets import outermost
from citations.text.plain import Plain, Span

DOUBLE_MARKS = '"״“”„«»'

_LONGEST = 6000  # characters; past this, an opening mark is taken for a typing slip
_MARK = re.compile(r'"(?!(?<=[א-ת]")[א-ת](?![א-ת]))')  # not the one before an abbreviation's last letter
_PREFIX = re.compile(r"(?<![^\s(\[])ו?(?:כש|[שמ])?[בכלמה]?$")
_STARTS_WORDS = re.compile(r"[^\W_]{2}|\[|\.\.|…")
_BEFORE_OPENING = " \n([:-"
_AFTER_CLOSING = re.compile(r"[ \n)\],;]|\.(?!\.)|$")


def pair_quotation_marks(text: str) -> tuple[list[Span], list[int]]:
    """The outermost quotations with their marks; and where the marks that are never closed stand."""
    pairs: list[Span] = []
    opened: list[int] = []
    for mark in _MARK.finditer(text):
        at = mark.start()
        is_open = bool(opened) and at - opened[-1] < _LONGEST
        opens = _opens(text, at, is_open)
        if opens:
            opened.append(at)
        elif opens is False and is_open:
            pairs.append((opened.pop(), at + 1))
    return outermost(sorted(pairs)), opened


def quoted_texts(line: str) -> list[str]:
    """The outermost quotations of any line, without their marks. One that is never closed runs to the line's end."""
    plain = Plain(line)
    pairs, unclosed = pair_quotation_marks(plain.text)
    spans = outermost(sorted(pairs + [(start, len(plain.text) + 1) for start in unclosed]))
    return [line[plain.start(start + 1) : plain.start(end - 1)] for start, end in spans]


def _opens(text: str, at: int, is_open: bool) -> bool | None:
    """Whether a mark opens or closes; None for one inside a word. The mark in ש"הכלל ("that 'the rule") opens."""
    before = text[at - 1] if at else " "
    if before in _BEFORE_OPENING:
        return not (is_open and _AFTER_CLOSING.match(text, at + 1))
    prefix = _PREFIX.search(text, max(0, at - 4), at)
    if prefix and prefix[0] and _STARTS_WORDS.match(text, at + 1):
        return True
    if text[at + 1 : at + 2].isalpha():
        return None if before.isalnum() else not is_open
    return False
