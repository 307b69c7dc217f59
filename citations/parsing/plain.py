"""A text without the typography that changes nothing, and the way back to its offsets."""

import re
from bisect import bisect_right

from citations.text.hebrew import FINALS, INVISIBLE, POINTS

_LOOKALIKES = {
    '"': "״“”„‟″",
    "'": "׳‘’`´′",
    "-": "־‐‑‒–—―−\x1e",
    " ": "\t\r\x0b\x0c\xa0\u2002\u2003\u2007\u2009\u200a\u202f",
    "\n": "\u2028\u2029\x85",
}
_UNSEEN = INVISIBLE + POINTS
_SURPLUS = re.compile(f"[ \n{_UNSEEN}](?:[ \n{_UNSEEN}]+|(?<![ \n]))")
_DOUBLED_APOSTROPHE = re.compile("''")
_NOT_LETTERS = re.compile("[^א-ת]")


class Plain:
    """`text` has one kind of quotation mark, apostrophe and dash, and never two white spaces in a row."""

    def __init__(self, source: str) -> None:
        for usual, others in _LOOKALIKES.items():
            for other in others:
                source = source.replace(other, usual)
        source = _DOUBLED_APOSTROPHE.sub('"\u200b', source)
        self._places, self._shifts = [0], [0]
        self.text = _SURPLUS.sub(self._shrink, source)

    def _shrink(self, run: re.Match[str]) -> str:
        kept = "\n" if "\n" in run[0] else " " if " " in run[0] else ""
        self._places.append(run.start() - self._shifts[-1] + len(kept))
        self._shifts.append(self._shifts[-1] + len(run[0]) - len(kept))
        return kept

    def start(self, offset: int) -> int:
        """Where a span that starts at this offset of `text` starts in the source."""
        return offset + self._shifts[bisect_right(self._places, offset) - 1]

    def end(self, offset: int) -> int:
        return self.start(offset - 1) + 1 if offset else 0


def letters(words: str) -> str:
    """The Hebrew letters alone, final ones in their medial form."""
    return _NOT_LETTERS.sub("", words).translate(FINALS)
