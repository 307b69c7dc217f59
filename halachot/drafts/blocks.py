"""Quotations that a draft does not put between double marks."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from citations.document import Document
from citations.text.plain import Span

# After a colon or "that". An apostrophe after a single letter, as in נ' ("v."), closes nothing.
_SINGLE = re.compile(r"(?:(?<=:\s)|(?<=כי\s))['‘’׳][^\n]{10,2000}?(?<!\s\w)['‘’׳](?=[\s.,;)]|$)")
_LINE = re.compile(r"[^\n]+")
_UNCLOSED = re.compile(r"""(?<=[\s:])["״“”„](?=\w\w)[^\n]+""")
_SOURCE = re.compile(r"\s*[(\[][^\n]*[)\]]\W*$")  # a closing bracket, as of its citation


def in_single_marks(document: Document) -> list[Span]:
    return [found.span() for found in _SINGLE.finditer(document.text)]


def without_marks(document: Document, marked: Sequence[Span]) -> Iterator[Span]:
    """The unnumbered lines that follow a colon, and the sentence after a mark that is never closed."""
    is_set_off = False
    for line in _LINE.finditer(document.text):
        words = line[0].strip()
        if not words:
            continue
        start = line.start() + line[0].index(words[0])
        is_numbered = document.after_number(start) > start
        has_marked = _meets(marked, start, line.end())
        is_set_off = is_set_off and not is_numbered and not has_marked
        if is_set_off and not words.endswith(":"):
            yield start, _before_source(document.text, start, line.end())
        elif not has_marked and (unclosed := _UNCLOSED.search(document.text, start, line.end())):
            end = document.sentences[document.sentence_at(unclosed.start() + 1)][1]
            if not document.is_quoted(unclosed.start()):
                yield unclosed.start(), _before_source(document.text, unclosed.start(), end)
        is_set_off = is_set_off or (words.endswith(":") and start >= document.body)


def _meets(spans: Sequence[Span], start: int, end: int) -> bool:
    before_end = bisect_left(spans, (end,)) - 1
    return before_end >= 0 and spans[before_end][1] > start


def _before_source(text: str, start: int, end: int) -> int:
    source = _SOURCE.search(text, max(start, end - 300), end)
    return source.start() if source else end
