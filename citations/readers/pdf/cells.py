"""The cells of a table, as in a caption, each as a line of its own."""

from dataclasses import replace
from itertools import pairwise

from citations.readers.paragraphs import CLOSE
from citations.readers.pdf.direction import HEBREW, reading_order
from citations.readers.pdf.lines import Line
from citations.readers.pdf.reflow import PARAGRAPH_NUMBER, PROSE_WORDS, joined

# In ems.
CELL_GAP = 1.6
GAP_AFTER_LABEL = 0.6
WIDEST_LABEL = 14


def split_cells(page: list[Line], mirrored: bool) -> list[Line]:
    """Rows are read from right to left. A cell that wraps is kept whole, since it may hold a docket or a name."""
    rows = [_cells(line, mirrored) for line in page]
    margin = min(line.left for line in page)
    for below, above in pairwise(reversed(rows)):
        for upper in above:
            lower = next((cell for cell in below if _is_under(upper, cell)), None)
            if lower and (_label_wraps(upper, lower) or _value_wraps(upper, lower, margin)):
                upper.text, upper.is_cell = joined([upper, lower]).rstrip(), True
                below.remove(lower)
    return [cell for row in rows for cell in row]


def _is_under(upper: Line, lower: Line) -> bool:
    return upper.baseline - lower.baseline < 1.4 * lower.size and abs(upper.right - lower.right) < lower.size / 4


def _label_wraps(upper: Line, lower: Line) -> bool:
    narrow = upper.right - min(upper.left, lower.left) < WIDEST_LABEL * upper.size
    unfinished = lower.text.endswith(":") and not upper.text.endswith((":", "."))
    return narrow and unfinished and (upper.is_cell or lower.is_cell)


def _value_wraps(upper: Line, lower: Line, margin: float) -> bool:
    word = lower.words[-1]
    full = len(upper.words) >= PROSE_WORDS and upper.left - margin < word.right - word.left + upper.size
    return upper.is_cell and full and not PARAGRAPH_NUMBER.match(lower.text)


def _cells(line: Line, mirrored: bool) -> list[Line]:
    gaps = line.gaps
    # The spaces of a justified line may be wide, but they are all wide.
    wide = 2.5 * min(gaps) if len(gaps) > 1 else 0
    cuts = [
        position
        for position, gap in enumerate(gaps, 1)
        if gap > max(wide, line.size * (GAP_AFTER_LABEL if line.words[position].drawn[0] == ":" else CELL_GAP))
    ]
    if not cuts or not HEBREW.search(line.text):
        return [line]
    bounds = pairwise([0, *cuts, len(line.words)])
    parts = [replace(line, words=line.words[start:end], is_cell=True) for start, end in bounds][::-1]
    for part in parts:
        part.text = reading_order(part.drawn, mirrored)
    if any(PARAGRAPH_NUMBER.fullmatch(part.text) or part.text[-1] == CLOSE for part in parts[:-1]):
        return [line]
    return parts
