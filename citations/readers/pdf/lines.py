"""A page's glyphs, gathered into words and lines."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from citations.readers.paragraphs import WIDTHLESS, note_mark
from citations.readers.pdf.glyphs import Glyph

# Distances are in ems: multiples of the size of the type.
SAME_BASELINE = 0.2
RAISED_AT_MOST = 0.65
SMALL_TYPE = 0.85
WORD_GAP = 0.17
WORD_GAP_AMONG_SPACES = 0.3  # where spaces are drawn, a small gap is only spaced-out type
LINE_NUMBER_GAP = 0.7
LIGATURE = re.compile("[\ufb00-\ufb4f]")


class DrawnWord(NamedTuple):
    left: float
    right: float
    drawn: str


@dataclass
class Line:
    words: list[DrawnWord]  # from left to right
    baseline: float
    size: float
    page: int
    text: str = ""  # in reading order, which only the whole document can settle
    is_cell: bool = False

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def gaps(self) -> list[float]:
        return [after.left - before.right for before, after in pairwise(self.words)]

    @property
    def drawn(self) -> str:
        return " ".join(word.drawn for word in self.words)


@dataclass
class Sheet:
    """A page, as far as it has been read."""

    number: int
    lines: list[Line]
    height: float = 0
    unread: bool = False  # it is a picture
    by_ocr: bool = False
    turn: int = 0  # the degrees, clockwise, by which its picture was set upright


def page_lines(glyphs: list[Glyph], page: int) -> list[Line]:
    """From the top down."""
    lines = []
    for row in _rows([glyph for glyph in map(_plain, glyphs) if glyph.text]):
        inked = [glyph for glyph in row if not glyph.text.isspace()]
        baseline, size = median(glyph.baseline for glyph in inked), median(glyph.size for glyph in inked)
        lines.append(Line(_words(sorted(row, key=lambda g: g.left + g.right), baseline, size), baseline, size, page))
    return drop_line_numbers(lines)


def _plain(glyph: Glyph) -> Glyph:
    if "א" <= glyph.text <= "ת" or glyph.text.isascii():
        return glyph
    text = unicodedata.normalize("NFKD", glyph.text) if LIGATURE.match(glyph.text) else glyph.text
    # What has no width has no sure place in the line. Word's PDFs give the letter nun of some fonts as ð.
    return glyph._replace(text=WIDTHLESS.sub("", text).replace("ð", "נ"))


def _rows(glyphs: list[Glyph]) -> list[list[Glyph]]:
    rows: list[list[Glyph]] = []
    for glyph in sorted(glyphs, key=lambda glyph: -glyph.baseline):
        if not rows or rows[-1][0].baseline - glyph.baseline > SAME_BASELINE * glyph.size:
            rows.append([])
        rows[-1].append(glyph)
    merged: list[list[Glyph]] = []
    for row in rows:
        if all(glyph.text.isspace() for glyph in row):
            continue
        if merged and merged[-1][0].baseline - row[0].baseline < RAISED_AT_MOST * median(g.size for g in row):
            merged[-1] = row + merged[-1]
        else:
            merged.append(row)
    return merged


def _words(row: list[Glyph], baseline: float, size: float) -> list[DrawnWord]:
    words: list[list[Glyph]] = [[]]
    gap = size * (WORD_GAP_AMONG_SPACES if any(glyph.text == " " for glyph in row[1:-1]) else WORD_GAP)
    for glyph in row:
        last = words[-1][-1] if words[-1] else None
        if glyph.text.isspace():
            # Some producers draw a space over a letter, where it parts nothing.
            if last and glyph.right > last.right:
                words.append([])
        elif last and glyph.left - last.right > gap:
            words.append([glyph])
        elif not (last and glyph.text == last.text and glyph.left - last.left < (last.right - last.left) / 3):
            words[-1].append(glyph)  # unless it is printed over itself, to look bold
    return [DrawnWord(word[0].left, word[-1].right, _drawn(word, baseline, size)) for word in words if word]


def _drawn(word: list[Glyph], baseline: float, size: float) -> str:
    """A number in small raised type becomes a footnote's mark."""
    text = "".join(
        note_mark(glyph.text)
        if glyph.text.isdecimal() and glyph.size < SMALL_TYPE * size and glyph.baseline > baseline + size / 10
        else glyph.text
        for glyph in word
    )
    return text.replace(note_mark("")[::-1], "")  # adjacent digits are one mark


def drop_line_numbers(lines: list[Line]) -> list[Line]:
    """Net HaMishpat numbers each line in the margin, which would put a number inside any citation that wraps."""
    for side in 0, -1:
        _drop_line_numbers(lines, side)
    return [line for line in lines if line.words]


def _drop_line_numbers(lines: list[Line], side: int) -> None:
    numbered = [line for line in lines if line.words and _has_margin_number(line, side)]
    numbers = [int(line.words[side].drawn) for line in numbered]
    steps = sum(after == before + 1 for before, after in pairwise(numbers))
    if steps >= max(3, len(lines) / 3):
        edge = median(line.words[side].right for line in numbered)
        for line in numbered:
            if abs(line.words[side].right - edge) < line.size:
                del line.words[side]


def _has_margin_number(line: Line, side: int) -> bool:
    pair = line.words[:2] if side == 0 else line.words[-2:]
    apart = len(pair) == 1 or pair[1].left - pair[0].right > LINE_NUMBER_GAP * line.size
    return apart and bool(re.fullmatch(r"\d{1,4}", line.words[side].drawn))
