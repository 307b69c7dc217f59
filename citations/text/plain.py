"""A text without the typography that changes nothing, and the way between its offsets and those of the source."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from operator import add

from citations.text.hebrew import FINALS, INVISIBLE, POINTS
from citations.text.lines import undo_hard_wrap

Span = tuple[int, int]

_LOOKALIKES = {
    '"': "״“”„‟″«»",
    "'": "׳‘’`´′",
    "-": "־‐‑‒–—―−\x1e",
    " ": "\t\x0b\x0c\xa0\u2002\u2003\u2007\u2009\u200a\u202f",
    "\n": "\r\u2028\u2029\x85",
}
_UNSEEN = INVISIBLE + POINTS
_SURPLUS = re.compile(f"[ \n{_UNSEEN}](?:[ \n{_UNSEEN}]+|(?<![ \n]))")  # several blanks, or anything unseen
_NOT_LETTERS = re.compile("[^א-ת]")


class Plain:
    """`text` has one kind of quotation mark, apostrophe and dash, no two white spaces in a row, no points or
    direction marks, and no line break that only wraps a line at a fixed width."""

    def __init__(self, source: str) -> None:
        source = source.replace("\r\n", " \n")
        for usual, others in _LOOKALIKES.items():
            for other in others:
                source = source.replace(other, usual)
        source = source.replace("''", '"\u200b')
        # From each of these places of `text` on, the source is ahead by the shift of the same index.
        self._places, self._shifts = [0], [0]
        self._empty_lines: set[int] = set()
        self.text = undo_hard_wrap(_SURPLUS.sub(self._shrink, source), self._empty_lines)

    def _shrink(self, run: re.Match[str]) -> str:
        blanks, place = run[0], run.start() - self._shifts[-1]
        kept = "\n" if "\n" in blanks else " " if " " in blanks else ""
        if blanks.count("\n") > 1:
            self._empty_lines.add(place)
        self._places.append(place + len(kept))
        self._shifts.append(self._shifts[-1] + len(blanks) - len(kept))
        return kept

    def start(self, offset: int) -> int:
        """Where a span that starts at this offset of `text` starts in the source."""
        return offset + self._shifts[bisect_right(self._places, offset) - 1]

    def end(self, offset: int) -> int:
        return offset + self._shifts[bisect_left(self._places, offset) - 1] if offset else 0

    def in_source(self, spans: list[Span]) -> list[Span]:
        """Spans of `text`, in order and apart, as spans of the source."""
        if not spans:
            return spans
        shift = self.start(spans[0][0]) - spans[0][0]
        if self.end(spans[-1][1]) - spans[-1][1] != shift:
            return [(self.start(start), self.end(end)) for start, end in spans]
        return [(start + shift, end + shift) for start, end in spans] if shift else spans

    def offset(self, in_source: int) -> int:
        """The offset in `text` of a place in the source."""
        at = bisect_right(self._source_places, in_source)
        offset = in_source - self._shifts[at - 1]
        return min(offset, self._places[at]) if at < len(self._places) else offset

    @cached_property
    def _source_places(self) -> list[int]:
        return list(map(add, self._places, self._shifts))


def letters(words: str) -> str:
    """The Hebrew letters alone, final ones in their medial form."""
    return _NOT_LETTERS.sub("", words).translate(FINALS)
