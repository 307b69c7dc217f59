"""Running heads, feet and page numbers, which would otherwise fall in the middle of a sentence or a citation."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import takewhile

from citations.readers.paragraphs import DOCKET_NUMBER, PAGE_NUMBER
from citations.readers.pdf.lines import Line

MOST_LINES = 6
# The time and the address that a browser prints in small type. The time would pass for the ruling's date.
PRINT_STAMP = re.compile(r"\d[./]\d{2,4},? \d\d?:\d\d|\d:\d\d,? ,?\d\d?[./]\d|^[^א-ת]*(?:https?|file)://[^א-ת]*$")
STAMP_SIZE = 8.5

Pattern = tuple[int, str]


def without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """The head of the first page stays, since many courts print the caption there."""
    pages = [[line for line in page if not _is_print_stamp(line, page)] for page in pages]
    seen = Counter(
        pattern
        for page in pages
        for pattern in {each for line in page[:MOST_LINES] + page[-MOST_LINES:] for each in _patterns(line)}
    )

    def is_page_number(line: Line) -> bool:
        number = PAGE_NUMBER.fullmatch(line.text)
        return bool(number and abs(int(number[1]) - line.page) <= 1)

    def runs(line: Line) -> bool:
        return is_page_number(line) or any(seen[pattern] >= max(2, len(pages) // 3) for pattern in _patterns(line))

    def count(lines: Iterable[Line]) -> int:
        return len(list(takewhile(runs, lines)))

    bodies: list[list[Line]] = []
    for page in pages:
        body = page[: len(page) - count(reversed(page[-MOST_LINES:]))]
        head = count(body[:MOST_LINES])
        if not bodies:
            bodies.append([line for line in body[:head] if not is_page_number(line)] + body[head:])
        else:
            head += len(pages) == 2 and _is_lone_head(body[head:], pages[0])
            bodies.append(body[head:])
    return bodies


def _is_print_stamp(line: Line, page: list[Line]) -> bool:
    return line.size < STAMP_SIZE and (line is page[0] or line is page[-1]) and bool(PRINT_STAMP.search(line.text))


def _patterns(line: Line) -> set[Pattern]:
    """The line's height and text, also with each of its numbers read as one that grows with the page."""
    numbers = list(re.finditer(r"\d{1,4}", line.text))
    texts = {line.text} | {f"{line.text[: n.start()]}<{int(n[0]) - line.page}>{line.text[n.end() :]}" for n in numbers}
    return {(round(line.baseline / 4), text) for text in texts}


def _is_lone_head(page: list[Line], first_page: list[Line]) -> bool:
    """A head that starts on the last page has no repeat. It stands apart and names the caption's docket."""
    if (
        not first_page
        or len(page) < 2
        or page[0].baseline - page[1].baseline < 1.8 * page[0].size
        or page[0].text.endswith(".")
    ):
        return False
    caption = " ".join(line.text for line in first_page[:MOST_LINES])
    return page[0].baseline >= first_page[0].baseline and any(n in caption for n in DOCKET_NUMBER.findall(page[0].text))
