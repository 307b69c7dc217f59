"""The parts of a ruling, as its headings show them."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cache

from citations import vocabulary
from citations.text.sentences import BLANKS
from citations.treatment.wording import Wording

_LONGEST_HEADING = 70
_NUMBERING = re.compile(r"\(?(?:\d{1,2}|[א-ת])[.)]\s+")
_BEFORE_NUMBER = re.compile(r"([^.:,\d]{3,60}?):? (?:\d{1,3}|[א-ת]\"?[א-ת]?)\.(?:\s|$)")
_RUN_IN = re.compile(r"דיון ?והכרעה|טענות הצדדים(?= [^שבל]| ל(?:טענת|שיטת))")


class Part(StrEnum):
    CAPTION = "caption"
    BACKGROUND = "background"
    BELOW = "below"
    ARGUMENTS = "arguments"
    DISCUSSION = "discussion"
    RESULT = "result"


def find_headings(wording: Wording, body: int) -> Iterator[tuple[int, Part | None]]:
    """Each heading's sentence and the part that it opens, which is None for a heading about a topic."""
    text = wording.text
    has_lines = text.count("\n", body) > 2
    for sentence, (start, end) in enumerate(wording.sentences):
        if start < body:
            continue
        if end - start <= _LONGEST_HEADING and wording.opens_line(sentence) and text[end - 1] not in '.;,")':
            heading = _NUMBERING.sub("", text[start:end], count=1).rstrip(BLANKS + ":")
            part = _part(heading)
            if part or text[end - 1] != ":":
                yield sentence, part
        elif not has_lines:
            # With the line breaks gone, a heading is what stands between a stop and a paragraph's number.
            found = _BEFORE_NUMBER.match(text, start, end) or _RUN_IN.match(text, start, end)
            if found and (part := _part(found[found.lastindex or 0])):
                yield sentence, part


def _part(heading: str) -> Part | None:
    return next((part for part, pattern in _headings().items() if pattern.match(heading)), None)


@cache
def _headings() -> dict[Part, re.Pattern[str]]:
    headings = vocabulary.load("voices")["headings"]
    return {Part(name): re.compile(pattern.replace("\\\n", "")) for name, pattern in headings.items()}
