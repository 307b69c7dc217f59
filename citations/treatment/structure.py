"""The parts of a ruling, and whose voice speaks at each place."""

import re
from enum import StrEnum

from citations.sentences import body_start
from citations.terms import Voice


class Part(StrEnum):
    CAPTION = "caption"
    BACKGROUND = "background"
    BELOW = "below"
    ARGUMENTS = "arguments"
    DISCUSSION = "discussion"
    RESULT = "result"


class Structure:
    def __init__(self, text: str) -> None:
        self.text, self.body = text, body_start(text)

    def voice_at(self, offset: int) -> Voice:
        sentence = self.text[max(0, offset - 300) : offset].rpartition(". ")[2]
        return Voice.PARTY if re.search("לטענת|טוענ|טוען|נטען", sentence) else Voice.COURT

    def part_at(self, offset: int) -> Part:
        return Part.CAPTION if offset < self.body else Part.DISCUSSION


def read_structure(text: str) -> Structure:
    return Structure(text)
