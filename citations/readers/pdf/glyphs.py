"""The characters that a PDF draws, and where."""

import io
import logging
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdffont import PDFFont, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import stream_value
from pdfminer.utils import Matrix

from citations.errors import InputError, gettext_noop
from citations.readers import limits
from citations.readers.faults import damaged, locked

UNKNOWN = "\ufffd"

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


class _Recorder(PDFTextDevice):
    """Takes the place of pdfminer's layout analysis, which is slow and knows only left-to-right text."""

    def __init__(self, resources: PDFResourceManager) -> None:
        super().__init__(resources)
        self.glyphs: list[Glyph] = []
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

    def paint_path(self, _state: Any, _stroke: bool, _fill: bool, _even_odd: bool, path: Sequence[Any]) -> None:
        self.curves += sum(segment[0] in "cvy" for segment in path)

    def render_char(
        self, matrix: Matrix, font: PDFFont, fontsize: float, scaling: float, rise: float, cid: int, *_: Any
    ) -> float:
        a, b, _c, d, x, y = matrix
        advance = font.char_width(cid) * fontsize * scaling
        try:
            text = font.to_unichr(cid)
        except PDFUnicodeNotDefined:
            text = UNKNOWN
        if abs(b) < abs(a) / 10:  # slanted and upended text is a watermark or a stamp
            left, right = sorted((x, x + advance * a))
            self.glyphs.append(Glyph(left, right, y + rise * d, abs(fontsize * d), text))
        return advance


def _check_unpacked_size(page: PDFPage) -> None:
    size = 0
    for stream in map(stream_value, page.contents):
        with suppress(zlib.error):  # not compressed, or not this way
            size += len(zlib.decompressobj().decompress(stream.rawdata or b"", limits.MAX_PAGE_BYTES + 1))
        if size > limits.MAX_PAGE_BYTES:
            raise InputError(
                gettext_noop("A page unpacks to more than the limit of %(limit)s MB."),
                limit=limits.MAX_PAGE_BYTES // limits.MEGABYTE,
            )


def read_pages(data: bytes) -> Iterator[Page]:
    if b"%%EOF" not in data[data.rfind(b"endobj") :]:
        raise damaged()  # cut short; pdfminer would give the first pages as if they were all
    try:
        pages = list(islice(PDFPage.create_pages(PDFDocument(PDFParser(io.BytesIO(data)))), limits.MAX_PAGES + 1))
        if len(pages) > limits.MAX_PAGES:
            raise InputError(
                gettext_noop("The file has more than the limit of %(limit)s pages."), limit=f"{limits.MAX_PAGES:,}"
            )
        resources, characters = PDFResourceManager(), 0
        for page in pages:
            _check_unpacked_size(page)
            recorder = _Recorder(resources)
            PDFPageInterpreter(resources, recorder).process_page(page)
            limits.check_length(characters := characters + len(recorder.glyphs))
            x0, y0, x1, y1 = page.mediabox
            yield Page(recorder.glyphs, recorder.image_area / (abs((x1 - x0) * (y1 - y0)) or 1), recorder.curves)
    except InputError:
        raise
    except PDFEncryptionError as error:
        raise locked() from error
    except Exception as error:  # a broken file makes pdfminer raise errors of any type
        raise damaged() from error
