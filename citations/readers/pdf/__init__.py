"""PDF, which holds only glyphs and their places: lines, direction, footnotes and paragraphs are all rebuilt."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from citations.errors import InputError, gettext_noop
from citations.readers.faults import damaged
from citations.readers.gaps import NOTE
from citations.readers.paragraphs import assemble
from citations.readers.pdf.cells import split_cells
from citations.readers.pdf.direction import brackets_are_mirrored, reading_order
from citations.readers.pdf.footnotes import split_footnotes
from citations.readers.pdf.glyphs import UNKNOWN, Page, read_pages
from citations.readers.pdf.lines import Line, page_lines
from citations.readers.pdf.reflow import joined, paragraphs
from citations.readers.pdf.running_heads import without_running_heads

# A scanned page may still carry a line or two of text: a stamp or a digital signature.
STAMP_GLYPHS = 200
# Some printer drivers draw letters as outlines. A page's frame or an empty table takes far fewer curves.
OUTLINE_CURVES = 500
# What a font without a table of its characters gives, and Hebrew under Latin codes.
GARBLED = re.compile(f"[{UNKNOWN}\x00-\x1f\ue000-\uf8ffà-ú]")


def read_pdf(data: bytes) -> str:
    pages, unread = _pages(data)
    drawn = [line.drawn for page in pages for line in page]
    if sum(len(GARBLED.findall(line)) for line in drawn) > sum(map(len, drawn)) / 4:
        raise InputError(
            gettext_noop("The PDF's fonts do not say which letters they show. Run text recognition (OCR) on it.")
        )
    mirrored = brackets_are_mirrored(drawn)
    for line in (line for page in pages for line in page):
        line.text = reading_order(line.drawn, mirrored)
    bodies = [split_cells(page, mirrored) for page in without_running_heads(pages) if page]
    if not bodies:
        return ""
    body, notes = split_footnotes(bodies)
    return assemble(_with_gaps(body, unread), {key: joined(note) for key, note in notes.items()})


def _with_gaps(body: list[Line], unread: list[int]) -> Iterator[str]:
    """No paragraph runs on across a page that was not read."""
    start = 0
    for number in unread:
        stop = bisect_right(body, number, start, key=lambda line: line.page)
        yield from paragraphs(body[start:stop])
        yield NOTE.format(number)
        start = stop
    yield from paragraphs(body[start:])


def _pages(data: bytes) -> tuple[list[list[Line]], list[int]]:
    """The lines of each page that has any, and the numbers of the pages that are pictures."""
    pages, unread = [], []
    for number, page in enumerate(read_pages(data), 1):
        pages.append(page_lines(page.glyphs, number))
        if _is_picture(page) or (page.pictured > 0 and not pages[-1]):
            unread.append(number)
    if not pages:
        raise damaged()
    if len(unread) > len(pages) / 2 or not any(pages):
        raise InputError(
            gettext_noop("The PDF is a scan with no text layer. Run text recognition (OCR) on it, or get the original.")
        )
    return [page for page in pages if page], unread


def _is_picture(page: Page) -> bool:
    return len(page.glyphs) < STAMP_GLYPHS and (page.pictured > 0.5 or page.curves > OUTLINE_CURVES)
