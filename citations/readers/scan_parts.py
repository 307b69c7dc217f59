"""The parts of a ruling read by OCR that a person confirms, and where on its pages each is to be seen."""

import hashlib
import re
from bisect import bisect_right
from itertools import accumulate, groupby
from typing import NamedTuple

from rapidfuzz import fuzz

from citations.readers.reading import PlacedLine

DETAILS = "details"
MARGIN = 0.02  # of the page's height: about a line above and below
SEARCHED = 5000  # letters on each side of where the words are expected, besides a tenth of the text
ALIKE = 70  # of 100


def citation_part(citation_id: int) -> str:
    """A citation keeps its row when its ruling is read again, and so its confirmation."""
    return f"citation:{citation_id}"


def quote_part(quote: str) -> str:
    """Another quote, even of the same halacha, is confirmed anew."""
    return f"quote:{digest(quote)}"


def digest(words: str) -> str:
    return hashlib.sha256(words.encode()).hexdigest()[:32]


class Strip(NamedTuple):
    """The whole width of a page, between two shares of its height."""

    page: int
    top: float = 0
    bottom: float = 1


class ScanLayout:
    def __init__(self, lines: list[PlacedLine]) -> None:
        self.lines = lines
        pieces = [_letters(line.text) for line in lines]
        self._letters, self._starts = "".join(pieces), [0, *accumulate(map(len, pieces))]
        self.pages = sorted({line.page for line in lines})

    def turn_of(self, page: int) -> int:
        return next((line.turn for line in self.lines if line.page == page), 0)

    def strips_of(self, words: str, share: float) -> list[Strip]:
        """`share` is how far into the text the words stand. If they are not found, it gives the pages around there."""
        expected = round(share * len(self._letters))
        span = self._find(_letters(words), expected)
        if span is None:
            middle = self.lines[self._line_at(expected)].page
            return [Strip(page) for page in self.pages if abs(page - middle) <= 1]
        found = self.lines[self._line_at(span[0]) : self._line_at(span[1] - 1) + 1]
        by_page = [list(lines) for _, lines in groupby(found, key=lambda line: line.page)]
        return [Strip(on[0].page, max(0, on[0].top - MARGIN), min(1, on[-1].bottom + MARGIN)) for on in by_page]

    def _find(self, letters: str, expected: int) -> tuple[int, int] | None:
        """The text differs a little from the lines: it has no running heads, and its cells are parted."""
        if not letters:
            return None
        if exact := [found.span() for found in re.finditer(re.escape(letters), self._letters)]:
            return min(exact, key=lambda span: abs(span[0] - expected))
        reach = SEARCHED + len(self._letters) // 10
        start = max(0, expected - reach)
        near = fuzz.partial_ratio_alignment(letters, self._letters[start : expected + reach], score_cutoff=ALIKE)
        if near is None:
            return None
        slack = len(letters) // 4  # the match is only as long as the words, so what was put between them cuts it short
        return max(0, start + near.dest_start - slack), start + near.dest_end + slack

    def _line_at(self, letter: int) -> int:
        return min(bisect_right(self._starts, letter), len(self.lines)) - 1


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)
