"""The cells of a table, as in a caption, each as a line of its own."""

from dataclasses import replace
from itertools import pairwise

from citations.readers.paragraphs import CLOSE
from citations.readers.pdf.direction import HEBREW, reading_order
from citations.readers.pdf.lines import Line
from citations.readers.pdf.reflow import PARAGRAPH_NUMBER

CELL_GAP = 1.6  # ems


def split_cells(page: list[Line], mirrored: bool) -> list[Line]:
    """Rows are read from right to left. A label that wraps in its cell is kept whole, since it may hold a docket."""
    lines: list[Line] = []
    label: Line | None = None
    for row in page:
        first, *rest = _cells(row, mirrored)
        if label and _wraps(label, first):
            label.text, label.baseline = f"{label.text} {first.text}", first.baseline
        else:
            lines.append(first)
            label = first if rest else label
        lines += rest
    return lines


def _wraps(label: Line, cell: Line) -> bool:
    below = label.baseline - cell.baseline < 1.6 * cell.size and abs(label.right - cell.right) < 1
    return below and not label.text.endswith(":") and cell.left > label.left - 5 * cell.size


def _cells(line: Line, mirrored: bool) -> list[Line]:
    gaps = [after.left - before.right for before, after in pairwise(line.words)]
    # The spaces of a justified line may be wide, but they are all wide.
    wide = max(CELL_GAP * line.size, 2.5 * min(gaps) if len(gaps) > 1 else 0)
    cuts = [0, *(n for n, gap in enumerate(gaps, 1) if gap > wide), len(line.words)]
    if len(cuts) == 2 or not HEBREW.search(line.text):
        return [line]
    parts = [replace(line, words=line.words[start:end], is_cell=True) for start, end in pairwise(cuts)][::-1]
    for part in parts:
        part.text = reading_order(part.drawn, mirrored)
    if any(PARAGRAPH_NUMBER.fullmatch(part.text) or part.text[-1] == CLOSE for part in parts[:-1]):
        return [line]
    return parts
