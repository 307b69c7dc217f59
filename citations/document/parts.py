"""The parts of a ruling, as its headings show them."""

import re
from enum import StrEnum

from citations.document.prose import Prose
from citations.text.phrases import phrasebook, tokenise

_LONGEST_HEADING = 70
_NUMBERING = re.compile(r"^\(?(?:\d{1,2}(?:\.\d\d?)*|[א-ת])[.)]\s")
# In a text of one line a heading runs into a number that the count passed over, or into the next sentence.
_BEFORE_NUMBER = re.compile(r"([^.:,\d]{3,60}?):? (?:\d{1,3}|[א-ת]\"?[א-ת]?)\.(?:\s|$)")
_RUN_IN = re.compile(r"(דיון ?והכרעה|טענות הצדדים(?= [^שבל]| ל(?:טענת|שיטת)))")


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
        is_short = len(said) <= _LONGEST_HEADING
        if is_short and said[-1] not in '.;,")?' and _stands_alone(prose, sentence):
            part = _part(_NUMBERING.sub("", said))
            if part or said[-1] != ":":
                headings[sentence] = part
        elif not prose.has_lines:
            found = _BEFORE_NUMBER.match(said) or _RUN_IN.match(said)
            if found and (part := _part(found[1])):
                headings[sentence] = part
    return headings


def _stands_alone(prose: Prose, sentence: int) -> bool:
    """On a line of its own; or, with the line breaks gone, between a stop and a paragraph's number."""
    if prose.opens_line(sentence):
        return True
    return not prose.has_lines and sentence + 1 < len(prose.sentences) and prose.opens_paragraph(sentence + 1)


def _part(heading: str) -> Part | None:
    words, _ = tokenise(heading, 0, len(heading.rstrip(" :")))
    opening = [found for found in phrasebook("voices", "headings").find(words) if found.start == 0]
    whole = [
        found for found in phrasebook("voices", "whole_headings").find(words) if found.end - found.start == len(words)
    ]
    return next((Part(found.phrase.label) for found in opening + whole), None)
