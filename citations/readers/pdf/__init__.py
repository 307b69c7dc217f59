"""PDF and scans, which hold only glyphs and their places: lines, direction, footnotes and paragraphs are rebuilt."""

from bisect import bisect_right
from collections.abc import Iterator

from citations.readers import tesseract
from citations.readers.faults import damaged, illegible_scan, no_tesseract, scan_not_read, wrong_letters
from citations.readers.gaps import NOTE
from citations.readers.legibility import is_scrambled, lacks_letters
from citations.readers.misreadings import mended
from citations.readers.paragraphs import assemble
from citations.readers.pdf.cells import split_cells
from citations.readers.pdf.direction import brackets_are_mirrored, reading_order
from citations.readers.pdf.footnotes import split_footnotes
from citations.readers.pdf.glyphs import Page, read_pages
from citations.readers.pdf.lines import Line, Sheet, page_lines
from citations.readers.pdf.reflow import joined, paragraphs
from citations.readers.pdf.running_heads import without_running_heads
from citations.readers.reading import Ocr, PlacedLine, Reading

# A scanned page may still carry a line or two of text: a stamp or a digital signature.
STAMP_GLYPHS = 200
# Some printer drivers draw letters as outlines. A page's frame or an empty table takes far fewer curves.
OUTLINE_CURVES = 500


def read_pdf(data: bytes, ocr: Ocr) -> Reading:
    sheets = [_sheet(page, number) for number, page in enumerate(read_pages(data), 1)]
    if not sheets:
        raise damaged()
    if ocr is Ocr.ALL:
        sheets = [Sheet(sheet.number, [], unread=True) for sheet in sheets]
    _refuse_wrong_letters(sheets)
    return _reading(_with_scans_read(sheets, data, ocr))


def read_picture(data: bytes, ocr: Ocr) -> Reading:
    from citations.readers.pictures import count_pages

    sheets = [Sheet(number + 1, [], unread=True) for number in range(count_pages(data))]
    return _reading(_with_scans_read(sheets, data, ocr))


def _sheet(page: Page, number: int) -> Sheet:
    lines = page_lines(page.glyphs, number)
    is_picture = len(page.glyphs) < STAMP_GLYPHS and (page.pictured > 0.5 or page.curves > OUTLINE_CURVES)
    unread = (is_picture and not page.recognised) or (page.pictured > 0 and not lines)
    return Sheet(number, lines, page.height, unread=unread, by_ocr=page.recognised)


def _refuse_wrong_letters(sheets: list[Sheet]) -> None:
    """A few signs without letters, as in a stamp, may stand on a page. A page of them may not."""
    pages = [" ".join(line.drawn for line in sheet.lines) for sheet in sheets if not sheet.unread]
    whole = " ".join(pages)
    a_page_lacks_letters = any(lacks_letters(page) for page in pages if len(page) > STAMP_GLYPHS)
    if a_page_lacks_letters or lacks_letters(whole) or is_scrambled(whole[::-1]):
        raise wrong_letters()


def _with_scans_read(sheets: list[Sheet], data: bytes, ocr: Ocr) -> list[Sheet]:
    """A few pictures among text pages may stay unread. A file that is mostly unread is refused."""
    if not any(sheet.unread for sheet in sheets):
        return sheets
    if ocr is Ocr.NEVER:
        refusal = scan_not_read()
    elif not tesseract.is_installed():
        refusal = no_tesseract()
    else:
        from citations.readers.pdf.scans import read_scan

        sheets = [_better(sheet, read_scan(data, sheet.number)) if sheet.unread else sheet for sheet in sheets]
        refusal = illegible_scan()
    if sum(sheet.unread for sheet in sheets) > len(sheets) / 2 or not any(sheet.lines for sheet in sheets):
        raise refusal
    return sheets


def _better(drawn: Sheet, scanned: Sheet) -> Sheet:
    """Where OCR finds nothing, the words that are drawn over the picture stay."""
    return drawn if drawn.lines and not scanned.lines else scanned


def _reading(sheets: list[Sheet]) -> Reading:
    mirrored = brackets_are_mirrored(line.drawn for sheet in sheets for line in sheet.lines)
    for line in (line for sheet in sheets for line in sheet.lines):
        line.text = reading_order(line.drawn, mirrored)
    by_ocr = any(sheet.by_ocr for sheet in sheets)
    placed = [_placed(line, sheet) for sheet in sheets for line in sheet.lines] if by_ocr else []
    pages = without_running_heads([sheet.lines for sheet in sheets if sheet.lines])
    bodies = [split_cells(page, mirrored) for page in pages if page]
    if not bodies:
        return Reading("")
    body, notes = split_footnotes(bodies)
    unread = [sheet.number for sheet in sheets if sheet.unread]
    text = assemble(_with_gaps(body, unread), {key: joined(note) for key, note in notes.items()})
    has_text_layer = any(sheet.lines and not sheet.by_ocr for sheet in sheets)
    return Reading(mended(text) if by_ocr else text, placed, has_text_layer)


def _placed(line: Line, sheet: Sheet) -> PlacedLine:
    top, bottom = (1 - (line.baseline + rise * line.size) / sheet.height for rise in (1, -0.4))
    return PlacedLine(sheet.number, sheet.turn, round(top, 3), round(bottom, 3), assemble([line.text], {}))


def _with_gaps(body: list[Line], unread: list[int]) -> Iterator[str]:
    """No paragraph runs on across a page that was not read."""
    start = 0
    for number in unread:
        stop = bisect_right(body, number, start, key=lambda line: line.page)
        yield from paragraphs(body[start:stop])
        yield NOTE.format(number)
        start = stop
    yield from paragraphs(body[start:])
