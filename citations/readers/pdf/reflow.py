"""A PDF's lines, joined back into paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from citations.readers.paragraphs import CLOSE
from citations.readers.pdf.direction import HEBREW
from citations.readers.pdf.lines import Line

PROSE_WORDS = 5
PARAGRAPH_NUMBER = re.compile(r"(?:\d{1,3}(?:\.\d{1,2})*\.|[א-ת]{1,2}\.|\((?:\d{1,2}|[א-ת])\))(?: |$)")
SENTENCE_END = re.compile(f"[.:?!][\"'”)\\]]*$|{CLOSE}$")
# A line may end in the middle of a word or a number: after a hyphen, a slash or an opening bracket.
OPEN_END = re.compile(r"[^ ][-־‑/]$|[(\[]$")


class Margins(NamedTuple):
    left: float
    right: float
    pitch: float  # from one baseline of a paragraph to the next


def paragraphs(lines: list[Line]) -> Iterator[str]:
    layout = _layout(lines)
    paragraph: list[Line] = []
    for line in lines:
        if paragraph and not _continues(paragraph, line, layout):
            yield joined(paragraph)
            paragraph = []
        paragraph.append(line)
    yield joined(paragraph)


def joined(lines: list[Line]) -> str:
    return "".join(line.text + ("" if OPEN_END.search(line.text[-2:]) else " ") for line in lines)


def _layout(lines: list[Line]) -> Margins:
    left = min((line.left for line in lines if len(line.words) >= PROSE_WORDS), default=0)
    right = max((line.right for line in lines), default=0)
    pitches = Counter(
        round(line.baseline - following.baseline)
        for line, following in pairwise(lines)
        if line.page == following.page and line.left - left < (right - left) / 5 and not SENTENCE_END.search(line.text)
    )
    return Margins(left, right, pitches.most_common(1)[0][0] if pitches else 0)


def _continues(paragraph: list[Line], line: Line, layout: Margins) -> bool:
    last = paragraph[-1]
    ended = bool(SENTENCE_END.search(last.text))
    if line.is_cell or (last.is_cell and not (_reaches_margin(last, layout) and line.right > last.right + last.size)):
        return False
    if last.page == line.page and last.baseline - line.baseline > _widest_pitch(paragraph, layout, ended):
        return False
    if OPEN_END.search(last.text[-2:]) and last.text[-2:-1].isdigit():
        return True
    if PARAGRAPH_NUMBER.match(line.text):
        next_party = line.text[0].isdigit() and not _reaches_margin(last, layout)
        if ended or last.text.endswith(";") or _is_set_off(line) or next_party:
            return False
    if not HEBREW.search(last.text) and not HEBREW.search(line.text):
        return len(last.words) >= PROSE_WORDS and (not ended or last.right > line.right - last.size)
    if ended and len(paragraph) > 1 and abs(last.right - line.right) > last.size:
        return False
    return _is_full(paragraph, line, layout, ended)


def _widest_pitch(paragraph: list[Line], layout: Margins, ended: bool) -> float:
    last = paragraph[-1]
    if not ended:
        return max(1.35 * layout.pitch, 1.7 * last.size)
    own = len(paragraph) > 1 and paragraph[-2].page == last.page
    return 1.15 * (paragraph[-2].baseline - last.baseline if own else layout.pitch)


def _reaches_margin(line: Line, layout: Margins) -> bool:
    return line.left - layout.left < 2 * line.size


def _is_set_off(line: Line) -> bool:
    """Whether a tab follows the first word, as after a paragraph's number and not a number that ends a sentence."""
    gaps = line.gaps
    return len(gaps) > 1 and gaps[-1] > 1.5 * gaps[-2]


def _is_full(paragraph: list[Line], line: Line, layout: Margins, ended: bool) -> bool:
    """Whether the last line broke because the next word had no room on it."""
    last, word = paragraph[-1], line.words[-1]
    needed = word.right - word.left + last.size
    if last.left - layout.left < (needed if ended else needed + 3 * last.size):
        return last.right - last.left > (layout.right - layout.left) / 3
    # A block quotation has margins of its own, about as far in on both sides.
    if len(last.words) < PROSE_WORDS or layout.right - last.right < last.size:
        return False
    if len(paragraph) > 1:
        return last.left - min(paragraph[-2].left, line.left) < needed
    return abs(last.left - line.left) < 1 or (not ended and last.left - layout.left < (layout.right - layout.left) / 4)
