"""The characters that a PDF draws, and where."""

import io
import logging
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdffont import PDFFont, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import dict_value, int_value
from pdfminer.utils import MATRIX_IDENTITY, Matrix, Point, Rect, apply_matrix_pt, get_bound

from citations.errors import InputError
from citations.readers import isolation, limits
from citations.readers.faults import damaged, locked
from citations.readers.hidden import SMALLEST_POINTS, Colour, is_white
from citations.readers.pdf.streams import check_streams

UNKNOWN = "\ufffd"
UNPAINTED = 3  # the mode of text that is neither filled nor outlined

# It warns of every quirk of a font, and nobody can act on that.
logging.getLogger("pdfminer").setLevel(logging.ERROR)


class Glyph(NamedTuple):
    left: float
    right: float
    baseline: float  # from the foot of the page
    size: float
    text: str


class Page(NamedTuple):
    glyphs: list[Glyph]
    pictured: float  # the share of the page that images cover
    curves: int
    height: float
    recognised: bool  # whether its text is a scanner's reading, laid unseen over the picture


class _Recorder(PDFTextDevice):
    """Takes the place of pdfminer's layout analysis, which is slow and knows only left-to-right text."""

    def __init__(self, resources: PDFResourceManager) -> None:
        super().__init__(resources)
        self.glyphs: list[Glyph] = []
        self.unpainted: list[Glyph] = []
        self.white: list[Glyph] = []
        self.shades: list[Rect] = []  # where white letters would show
        self.paints_text = True
        self.image_area = 0.0
        self.curves = 0
        self.outer_matrices: list[Matrix | None] = []

    def begin_figure(self, *_: Any) -> None:
        self.outer_matrices.append(self.ctm)

    def end_figure(self, *_: Any) -> None:
        self.ctm = self.outer_matrices.pop()  # pdfminer leaves the figure's own in force

    def render_image(self, *_: Any) -> None:
        a, b, c, d, _x, _y = self.ctm or (0, 0, 0, 0, 0, 0)
        self.image_area += abs(a * d - b * c)
        self._shade([(0, 0), (1, 1), (0, 1), (1, 0)])

    def paint_path(self, state: Any, _stroke: bool, fill: bool, _even_odd: bool, path: Sequence[Any]) -> None:
        self.curves += sum(segment[0] in "cvy" for segment in path)
        if fill and not is_white(_fill_colour(state)):
            self._shade([segment[-2:] for segment in path if len(segment) > 2])

    def _shade(self, corners: Sequence[Point]) -> None:
        if self.ctm and corners:
            self.shades.append(get_bound(apply_matrix_pt(self.ctm, corner) for corner in corners))

    def render_string(self, textstate: Any, *rest: Any) -> None:
        self.paints_text = textstate.render != UNPAINTED
        super().render_string(textstate, *rest)

    def render_char(
        self, matrix: Matrix, font: PDFFont, fontsize: float, scaling: float, rise: float, cid: int, *paint: Any
    ) -> float:
        a, b, _c, d, x, y = matrix
        advance = font.char_width(cid) * fontsize * scaling
        try:
            text = font.to_unichr(cid)
        except PDFUnicodeNotDefined:
            text = UNKNOWN
        if abs(b) < abs(a) / 10:  # slanted and upended text is a watermark or a stamp
            left, right = sorted((x, x + advance * a))
            glyph = Glyph(left, right, y + rise * d, abs(fontsize * d), text)
            if not self.paints_text:
                self.unpainted.append(glyph)
            elif is_white(_fill_colour(paint[-1])) and not text.isspace():
                self.white.append(glyph)
            else:
                self.glyphs.append(glyph)
        return advance

    def page(self, width: float, height: float) -> Page:
        pictured = self.image_area / (width * height or 1)
        if pictured > 0.5 and len(self.unpainted) > len(self.glyphs):
            return Page(self.glyphs + self.unpainted, pictured, self.curves, height, recognised=True)
        painted = self.glyphs + [glyph for glyph in self.white if self._is_on_shade(glyph)]
        legible = [glyph for glyph in painted if glyph.size >= SMALLEST_POINTS or glyph.text.isspace()]
        # Where most of the type seems tiny, the page or its fonts are drawn to another scale.
        shown = legible if len(legible) > len(painted) / 2 else painted
        return Page(shown, pictured, self.curves, height, recognised=False)

    def _is_on_shade(self, glyph: Glyph) -> bool:
        x, y = (glyph.left + glyph.right) / 2, glyph.baseline + glyph.size / 3
        return any(left <= x <= right and bottom <= y <= top for left, bottom, right, top in self.shades)


def _fill_colour(state: Any) -> Colour | None:
    """None for a pattern or a spot colour."""
    match state.ncolor:
        case int() | float() as grey if state.ncs.name != "Separation":
            red = green = blue = grey
        case (int() | float() as red, green, blue):
            pass
        case (int() | float() as cyan, magenta, yellow, black):
            red, green, blue = (1 - max(ink, black) for ink in (cyan, magenta, yellow))
        case _:
            return None
    return round(255 * red), round(255 * green), round(255 * blue)


class _Interpreter(PDFPageInterpreter):
    def render_contents(self, resources: Any, streams: Sequence[object], ctm: Matrix = MATRIX_IDENTITY) -> None:
        check_streams(streams, resources)
        super().render_contents(resources, streams, ctm)


def _all_pages(data: bytes) -> list[PDFPage]:
    document = PDFDocument(PDFParser(io.BytesIO(data)))
    pages = list(islice(PDFPage.create_pages(document), limits.MAX_PAGES + 1))
    limits.check_pages(len(pages))
    if len(pages) < int_value(dict_value(document.catalog.get("Pages")).get("Count")):
        raise damaged()  # pdfminer passes over a page that it cannot parse
    return pages


def read_pages(data: bytes) -> Iterator[Page]:
    if b"%%EOF" not in data[data.rfind(b"endobj") :]:
        raise damaged()  # cut short; pdfminer would give the first pages as if they were all
    try:
        resources, characters = PDFResourceManager(), 0
        for page in _all_pages(data):
            isolation.allow_more(limits.MORE_SECONDS_PER_PAGE)
            recorder = _Recorder(resources)
            _Interpreter(resources, recorder).process_page(page)
            x0, y0, x1, y1 = page.mediabox
            sides = abs(x1 - x0), abs(y1 - y0)
            drawn = recorder.page(*(sides[::-1] if page.rotate % 180 else sides))
            limits.check_length(characters := characters + len(drawn.glyphs))
            yield drawn
    except (InputError, MemoryError):
        raise
    except PDFEncryptionError as error:
        raise locked() from error
    except Exception as error:  # a broken file makes pdfminer raise errors of any type
        raise damaged() from error
