"""Pairs round and square brackets."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter

from citations.text.plain import Span

LONGEST_BRACKET = 2000  # characters; past this, an opening bracket is taken for a typing slip

_MARK = re.compile(r"[()\[\]\n]")


def pair_brackets(text: str) -> tuple[list[Span], list[int]]:
    """Each pair with its marks, in the order of opening; and where the brackets that their line leaves open start."""
    pairs: list[Span] = []
    opened: list[int] = []
    unclosed: list[int] = []
    for mark in _MARK.finditer(text):
        if mark[0] in "([":
            opened.append(mark.start())
        elif opened and mark[0] != "\n" and mark.end() - opened[-1] <= LONGEST_BRACKET:
            pairs.append((opened.pop(), mark.end()))
        elif opened:
            unclosed += opened
            opened = []
    return sorted(pairs), unclosed + opened


def rewrite_brackets(text: str, rewrite: Callable[[str], str]) -> str:
    """The text with each outermost pair, marks included, replaced by what `rewrite` makes of it."""
    pieces: list[str] = []
    resume = 0
    for start, end in outermost(pair_brackets(text)[0]):
        pieces += text[resume:start], rewrite(text[start:end])
        resume = end
    return "".join(pieces) + text[resume:]


def without_brackets(text: str) -> str:
    return rewrite_brackets(text, lambda bracket: "")


def outermost(spans: Iterable[Span]) -> list[Span]:
    """Of spans in the order of their starts, those that no other encloses. Overlapping ones are joined."""
    outer: list[Span] = []
    for start, end in spans:
        if not outer or start >= outer[-1][1]:
            outer.append((start, end))
        elif end > outer[-1][1]:
            outer[-1] = outer[-1][0], end
    return outer


def outside(spans: Sequence[Span], start: int, end: int) -> Iterator[Span]:
    """What is left of a stretch without these spans, which are in order and apart."""
    for at in range(bisect_right(spans, start, key=itemgetter(1)), bisect_left(spans, (end,))):
        if start < spans[at][0]:
            yield start, spans[at][0]
        start = spans[at][1]
    if start < end:
        yield start, end
