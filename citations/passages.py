"""Cut from a citing ruling, for each mention, its context and the proposition that it is cited for."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from citations.mentions import Mention


@dataclass(frozen=True, slots=True)
class Passage:
    start: int
    end: int
    proposition: str


def cut_passages(text: str, mentions: Sequence[Mention]) -> list[Passage]:
    """One passage for each mention, in the same order."""
    starts = [0, *(found.end() for found in re.finditer(r"[.?!]\s+", text)), len(text)]
    passages = []
    for mention in mentions:
        start = max(starts[bisect_right(starts, mention.outer_start) - 1], mention.start - 1000)
        end = min(starts[min(bisect_right(starts, mention.outer_end), len(starts) - 1)], mention.end + 1000)
        passages.append(Passage(start, end, text[start : mention.outer_start] + text[mention.outer_end : end]))
    return passages
