"""Quotations that a draft does not put between double marks."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from citations.document import Document
from citations.text.plain import Span

# After a colon or "that". An apostrophe after a single letter, as in נ' ("v."), closes nothing.
_SINGLE = re.compile(r"(?:(?<=:\s)|(?<=כי\s))['‘’׳][^\n]{10,2000}?(?<!\s\w)['‘’׳](?=[\s.,;)]|$)")
_LINE = re.compile(r"\S[^\n]*")
_LONGEST = 6000  # characters
_UNCLOSED = re.compile(r"""(?<=[\s:])["״“”„](?=\w\w)""")
_SOURCE = re.compile(r"\s*[(\[][^\n]*[)\]]\W*$")  # a closing bracket, as of its citation


class Unmarked(NamedTuple):
    span: Span
    goes_on: bool  # from the line before, so it is a quotation only if that one is


def in_single_marks(document: Document) -> list[Span]:
    return [found.span() for found in _SINGLE.finditer(document.text)]


def without_marks(document: Document, marked: Sequence[Span]) -> Iterator[Unmarked]:
    """The unnumbered lines that follow a colon, and the sentence after a mark that is never closed."""
    lines_set_off: int | None = None  # how many have followed the last colon
    for line in _LINE.finditer(document.text):
        words, start, has_marked = line[0].rstrip(), line.start(), _meets(marked, *line.span())
        if has_marked or document.after_number(start) > start or len(words) > _LONGEST:
            lines_set_off = None
        if lines_set_off is not None and not words.endswith(":"):
            yield Unmarked((start, _before_source(document.text, start, line.end())), goes_on=lines_set_off > 0)
            lines_set_off += 1
        elif not has_marked and (unclosed := _UNCLOSED.search(document.text, start, line.end())):
            mark = unclosed.start()
            end = min(document.sentences[document.sentence_at(mark + 1)][1], mark + _LONGEST)
            if not document.is_quoted(mark):
                yield Unmarked((mark, _before_source(document.text, mark, end)), goes_on=False)
        if words.endswith(":") and start >= document.body:
            lines_set_off = 0


def _meets(spans: Sequence[Span], start: int, end: int) -> bool:
    before_end = bisect_left(spans, (end,)) - 1
    return before_end >= 0 and spans[before_end][1] > start


def _before_source(text: str, start: int, end: int) -> int:
    source = _SOURCE.search(text, max(start, end - 300), end)
    return source.start() if source else end
