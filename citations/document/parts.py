"""The parts of a ruling, as its headings show them."""

import re
from enum import StrEnum
from functools import cache

from citations import vocabulary
from citations.document.prose import Prose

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


def find_headings(prose: Prose) -> dict[int, Part | None]:
    """The sentence of each heading, and the part that it opens, which is None for a heading about a topic."""
    headings: dict[int, Part | None] = {}
    for sentence in prose.sentences_in(prose.body, len(prose.text)):
        said = prose.sentence_text(sentence)
        if len(said) <= _LONGEST_HEADING and said[-1] not in '.;,")?' and _stands_alone(prose, sentence):
            part = _part(_NUMBERING.sub("", said, count=1).rstrip(" :"))
            if part or said[-1] != ":":
                headings[sentence] = part
        elif not prose.has_lines:
            found = _BEFORE_NUMBER.match(said) or _RUN_IN.match(said)
            if found and (part := _part(found[found.lastindex or 0])):
                headings[sentence] = part
    return headings


def _stands_alone(prose: Prose, sentence: int) -> bool:
    """On a line of its own; or, with the line breaks gone, between a stop and a paragraph's number."""
    if prose.opens_line(sentence):
        return True
    return not prose.has_lines and sentence + 1 < len(prose.sentences) and prose.opens_paragraph(sentence + 1)


def _part(heading: str) -> Part | None:
    return next((part for part, pattern in _headings().items() if pattern.match(heading)), None)


@cache
def _headings() -> dict[Part, re.Pattern[str]]:
    headings = vocabulary.load("voices")["headings"]
    return {Part(name): re.compile(pattern.replace("\\\n", "")) for name, pattern in headings.items()}
