"""What anydoc misses in Word's binary format: it keeps deleted and hidden text, and leaves out headers and text boxes.

The structures and their names are those of Microsoft's specification, [MS-DOC].
"""

import io
import re
import struct
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import olefile

from citations.readers.faults import damaged, locked
from citations.readers.hidden import Look, is_shade, is_white

# In the file information block, which opens the stream WordDocument.
WORD_97 = b"\xec\xa5"
FLAGS_AT, ENCRYPTED, SECOND_TABLE = 10, 0x100, 0x200
STORY_LENGTHS_AT = 76
TABLE_PLACES_AT = 154
HEADER_BOUNDS, RUN_PAGES, PARAGRAPH_PAGES, PIECES = 11, 12, 13, 33
FIRST_PAGE_HEADER, USUAL_HEADER = 10, 7  # of the first section

# Character properties lie in pages. Each is a code of two bytes, whose top three bits give the size of its value.
PAGE_SIZE = 512
VALUE_SIZES = (1, 1, 2, 4, 2, 2, None, 3)
DELETED, STRUCK, VANISHED, RIGHT_TO_LEFT = 0x0800, 0x0837, 0x083C, 0x085A
SIZE, HEBREW_SIZE, COLOUR, PALETTE_COLOUR, HIGHLIGHT = 0x4A43, 0x4A61, 0x6870, 0x2A42, 0x2A0C
ON = (b"\x01", b"\x81")
PALETTE_WHITE = b"\x08"
IN_TABLE = b"\x16\x24\x01"
PARAGRAPH_ENTRY_SIZE = 13
ONLY_STRUCK = struct.pack("<BHB", 3, STRUCK, 1)
# The shading of a row's cells, a paragraph or a run: ten bytes each, with the fill in the fifth to the eighth.
SHADING = re.compile(rb"(?:\x12\xd6|\x4d\xc6|\x71\xca)(.)", re.DOTALL)
# A field, such as a page number, is its instruction and then its result.
FIELD_INSTRUCTION = re.compile("\x13[^\x13\x14\x15]*[\x14\x15]")


class PreparedDoc(NamedTuple):
    data: bytes  # a copy in which what is not shown is struck through
    header: list[str]
    text_boxes: list[str]


def prepared(data: bytes) -> PreparedDoc:
    copy = io.BytesIO(data)
    try:
        container = olefile.OleFileIO(copy, write_mode=True)
        document = _Document(container, has_dark_fill=_has_dark_fill(data))
        if document.hidden:
            container.write_stream("WordDocument", bytes(document.stream))
        return PreparedDoc(copy.getvalue(), document.header(), document.text_boxes())
    except (OSError, ValueError, IndexError, OverflowError, struct.error) as error:
        raise damaged() from error


def _has_dark_fill(data: bytes) -> bool:
    for shading in SHADING.finditer(data):
        size = shading[1][0]
        fills = data[shading.end() : shading.end() + size]
        if size % 10 == 0 and len(fills) == size:
            for red, green, blue, automatic in struct.iter_unpack("4x4B2x", fills):
                if not automatic and is_shade((red, green, blue)):
                    return True
    return False


class _Document:
    def __init__(self, container: olefile.OleFileIO, has_dark_fill: bool) -> None:
        self.stream = bytearray(container.openstream("WordDocument").read())
        (flags,) = struct.unpack_from("<H", self.stream, FLAGS_AT)
        if not self.stream.startswith(WORD_97):
            raise damaged()
        if flags & ENCRYPTED:
            raise locked()
        self.tables = container.openstream("1Table" if flags & SECOND_TABLE else "0Table").read()
        # Of the body, footnotes, headers, macros, comments, endnotes and text boxes, which follow one another.
        self.story_lengths = struct.unpack_from("<7I", self.stream, STORY_LENGTHS_AT)
        self.hidden = dict(self._strike_hidden_runs(list(self._shaded_paragraphs()) if has_dark_fill else []))

    def header(self) -> list[str]:
        start, bounds = sum(self.story_lengths[:2]), _integers(self._table(HEADER_BOUNDS))
        for story in FIRST_PAGE_HEADER, USUAL_HEADER:
            if story + 1 < len(bounds) and (lines := self._lines(start + bounds[story], start + bounds[story + 1])):
                return lines
        return []

    def text_boxes(self) -> list[str]:
        """A box has a fill of its own, which may be dark."""
        return self._lines(sum(self.story_lengths[:6]), sum(self.story_lengths), on_shade=True)

    def _table(self, number: int) -> bytes:
        start, length = struct.unpack_from("<2I", self.stream, TABLE_PLACES_AT + 8 * number)
        return self.tables[start : start + length]

    def _formatted(self, pages: int, entry_size: int) -> Iterator[tuple[range, int]]:
        """The bytes of each run or paragraph that has properties, and where these are.

        A page has the bounds of its runs, an entry for each that opens with half its offset, and last their count.
        """
        index = _integers(self._table(pages))
        for page_number in index[len(index) // 2 + 1 :]:
            start = page_number * PAGE_SIZE
            page = bytes(self.stream[start : start + PAGE_SIZE])
            bounds = _integers(page[: 4 * page[-1] + 4])
            for (first, last), half in zip(pairwise(bounds), page[4 * len(bounds) :: entry_size], strict=False):
                if half:
                    yield range(first, last), start + 2 * half

    def _shaded_paragraphs(self) -> Iterator[range]:
        """Those that may lie on a dark fill: their own, or a table's."""
        for paragraph, at in self._formatted(PARAGRAPH_PAGES, PARAGRAPH_ENTRY_SIZE):
            size = 2 * (self.stream[at] or self.stream[at + 1] + 1)
            properties = bytes(self.stream[at : at + size])
            if IN_TABLE in properties or _has_dark_fill(properties):
                yield paragraph

    def _strike_hidden_runs(self, shaded: list[range]) -> list[tuple[range, Look]]:
        """Runs that are set alike share their properties, so those that any shown run uses are left alone."""
        hidden, to_strike, to_keep = [], set(), set()
        for run, at in self._formatted(RUN_PAGES, entry_size=1):
            look = _look(bytes(self.stream[at + 1 : at + 1 + self.stream[at]]))
            if look.white and any(run.start in paragraph for paragraph in shaded):
                look = replace(look, on_shade=True)
            if look.is_hidden:
                hidden.append((run, look))
                to_strike.add(at)
            else:
                to_keep.add(at)
        for at in to_strike - to_keep:
            self.stream[at : at + len(ONLY_STRUCK)] = ONLY_STRUCK
        return hidden

    def _lines(self, start: int, end: int, on_shade: bool = False) -> list[str]:
        hidden = [run for run, look in self.hidden.items() if replace(look, on_shade=on_shade).is_hidden]
        text = FIELD_INSTRUCTION.sub("", "".join(self._characters(start, end, hidden)))
        return [line for line in re.split("[\r\x07\x0b]", text) if re.search(r"\w", line)]

    def _characters(self, start: int, end: int, hidden: list[range]) -> Iterator[str]:
        """Those that are shown. The text lies in pieces, each of one or two bytes a character."""
        table = self._table(PIECES)
        while table[0] == 1:  # properties, which come first
            table = table[3 + int.from_bytes(table[1:3], "little") :]
        count = (len(table) - 9) // 12
        bounds = _integers(table[5 : 9 + 4 * count])
        places = struct.iter_unpack("<2xI2x", table[9 + 4 * count : 9 + 12 * count])
        for (first, last), (place,) in zip(pairwise(bounds), places, strict=True):
            is_narrow = place & 0x40000000
            origin, width, encoding = ((place ^ is_narrow) // 2, 1, "cp1252") if is_narrow else (place, 2, "utf-16-le")
            wanted = range(origin + (max(start, first) - first) * width, origin + (min(end, last) - first) * width)
            within = [run for run in hidden if run.start < wanted.stop and wanted.start < run.stop]
            for at in wanted[::width]:
                if not any(at in run for run in within) or self.stream[at] == ord("\r"):
                    yield self.stream[at : at + width].decode(encoding, "replace")


def _integers(data: bytes) -> list[int]:
    return [number for (number,) in struct.iter_unpack("<I", data)]


def _look(properties: bytes) -> Look:
    values, at = {}, 0
    while at + 2 < len(properties):
        code = int.from_bytes(properties[at : at + 2], "little")
        size = VALUE_SIZES[code >> 13] or 1 + properties[at + 2]
        values[code] = properties[at + 2 : at + 2 + size]
        at += 2 + size
    half_points = values.get(HEBREW_SIZE if values.get(RIGHT_TO_LEFT) in ON else SIZE, b"\x18")
    red, green, blue, automatic = values.get(COLOUR, b"").ljust(4, b"\xff")
    highlighted = values.get(HIGHLIGHT, b"\0") not in (b"\0", PALETTE_WHITE)
    return Look(
        points=int.from_bytes(half_points, "little") / 2,
        white=values.get(PALETTE_COLOUR) == PALETTE_WHITE if automatic else is_white((red, green, blue)),
        on_shade=highlighted or _has_dark_fill(properties),
        concealed=any(values.get(code) in ON for code in (DELETED, STRUCK, VANISHED)),
    )
