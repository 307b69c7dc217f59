"""Tells the line breaks that end a paragraph or a heading from those that only wrap a line.

Both functions take a text with single blanks, and return one of the same length with a space for each wrap.
"""

import re
from collections.abc import Collection
from itertools import accumulate, pairwise

LABEL = r"""\d{1,3}|[טיכלמנ]"?[א-ט]|[א-צ]'?"""  # a paragraph's number, in digits or letters

_NARROWEST, _WIDEST = 40, 130  # the columns at which texts are wrapped
_FEWEST_WRAPS = 4
_LONGEST_HEADING = 50
_NUMBERED = re.compile(rf"(?:(?:{LABEL})(?:\.\d\d?)* ?\.|\((?:{LABEL})\))(?: |$)")
_STOPPED = re.compile(r"""[.:;?!]["')\]]*$""")


def undo_hard_wrap(text: str, empty_lines: Collection[int]) -> str:
    """Joins the lines of a text that was wrapped at a fixed width. `empty_lines`: the breaks that were doubled."""
    lines = text.split("\n")
    width = max(map(len, lines))
    if not _NARROWEST <= width <= _WIDEST:
        return text
    # How many columns each line would have had to spare, had it taken the next word too.
    room = [width - len(line) - 1 - len(following.partition(" ")[0]) for line, following in pairwise(lines)]
    wrapped = [line for line, spare in zip(lines, room, strict=False) if spare < 0 and not _is_stopped(line)]
    if len(wrapped) < _FEWEST_WRAPS or sum(map(len, wrapped)) < len(text) / 3:
        return text
    is_double_spaced = len(empty_lines) > 0.9 * len(room)
    if max(room[1:-1]) < width / 5 and (is_double_spaced or not empty_lines):
        return text.replace("\n", " ")  # no line stops short, so it was all one line
    ends = list(accumulate(len(line) + 1 for line in lines))
    pieces: list[str] = []
    for at, spare in enumerate(room):
        is_parted = not is_double_spaced and ends[at] - 1 in empty_lines
        opens_anew = _is_stopped(lines[at]) and _opens_anew(lines[at + 1], room[at + 1 : at + 2])
        pieces += lines[at], "\n" if spare >= 0 or is_parted or opens_anew else " "
    return "".join(pieces) + lines[-1]


def join_broken_sentences(text: str, start: int) -> str:
    """Joins, from `start` on, the lines that break off in mid-sentence, as text copied from a page does."""
    lines = text[start:].split("\n")
    pieces = [text[:start]]
    for line, following in pairwise(lines):
        ends_paragraph = _is_stopped(line) or (len(line) > _WIDEST and line.endswith((")", '"')))
        is_prose = len(following) >= _LONGEST_HEADING - 5 or following.endswith(".")
        goes_on = len(line) >= _LONGEST_HEADING and not ends_paragraph and is_prose and not _NUMBERED.match(following)
        pieces += line, " " if goes_on else "\n"
    return "".join(pieces) + lines[-1]


def _is_stopped(line: str) -> bool:
    return bool(_STOPPED.search(line[-5:]))


def _opens_anew(line: str, room: list[int]) -> bool:
    """Whether a line opens a paragraph with its number, or is a heading: one that stops short with no full stop."""
    is_heading = bool(room) and room[0] >= 0 and len(line) < _LONGEST_HEADING and "." not in line[-3:]
    return is_heading or bool(_NUMBERED.match(line))
