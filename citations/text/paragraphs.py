"""Finds a ruling's numbered paragraphs in its plain text."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from citations.text.lines import LABEL
from citations.text.sentences import trimmed

_LONGEST_HEADING = 70
# A stop after a short word, found first since that is far quicker than trying the label at every letter.
_MAY_END_LABEL = re.compile(r"\.(?<![א-ת]{3}\.)(?<!\)\.)(?=\s|[א-ת]{2})")
_LABEL_BEFORE = re.compile(rf"(?<![^\s.])({LABEL}) ?$")
# "Section", "page" and the like: the number after one is a reference that happens to end a sentence.
_REFERENCE = re.compile(
    r"(?:סעיף|סעיפים|פי?סקה|פסקאות|תקנה|עמ'|עמוד|מס'|משיבה?|מבקשת?|מערערת?|נאשמת|נאשם|עוררת?|\d\.) ?$"
)
# In a text of one line, a heading stands between the stop and the next number.
_HEADING = re.compile(r'\."? (?:[א-ת]+ ){1,4}$')
# "The respondent's reply" and the like, which would pass for a reference to a party by its number.
_PARTY_HEADING = re.compile(r'\."? (?:תגובת|תשובת|טענות|טיעוני|נימוקי|עמדת) [א-ת]+ $')
_LETTER_VALUES = dict(zip("אבגדהוזחטיכלמנסעפצ", (*range(1, 10), *range(10, 100, 10)), strict=True))
_OPINION_REACH = 250  # characters from a writer's name to the first number of the opinion


class Paragraph(NamedTuple):
    start: int
    end: int
    number: str  # as the ruling writes it, without its stop; empty for an unnumbered one


def has_lines(text: str, body: int) -> bool:
    """Some exports come as one line, in which only the words show where a paragraph or a heading is."""
    return text.count("\n", body) > 2


def find_numbers(text: str, body: int, opinions: Sequence[int]) -> dict[int, str]:
    """The numbers that continue the ruling's count, by their place; a quoted section's number is passed over.

    Each of the opinions, given by their starts, may count from 1 again.
    """
    numbers = {}
    last, in_digits = 0, True
    for at, label, opens_line in _labels(text, body):
        value = int(label) if label.isdigit() else sum(_LETTER_VALUES.get(letter, 0) for letter in label)
        is_set_off = opens_line or text.endswith((". ", '." ', "."), 0, at) or _follows(_HEADING, text, at)
        continues = label.isdigit() == in_digits and (value == last + 1 or (value == last + 2 and is_set_off))
        is_first = last == 0 and (value == 1 or opens_line)
        restarts = value == 1 and any(0 <= at - opinion <= _OPINION_REACH for opinion in opinions)
        if continues or is_first or restarts:
            last, in_digits = value, label.isdigit()
            numbers[at] = re.sub("[\"']", "", label)
    return numbers


def split_paragraphs(text: str, numbers: dict[int, str], cuts: Sequence[int]) -> list[Paragraph]:
    """A numbered paragraph runs to the next number or cut; outside them, each line is an unnumbered paragraph."""
    paragraphs = []
    for start, end in pairwise(sorted({0, *numbers, *cuts, len(text)})):
        rest = _heading_start(text, start, end) if start in numbers else start
        paragraphs += [Paragraph(*span, numbers[start]) for span in trimmed(text, [start, rest])]
        lines = [rest + found.end() for found in re.finditer("\n", text[rest:end])]
        paragraphs += [Paragraph(*span, "") for span in trimmed(text, [rest, *lines, end])]
    return paragraphs


def _labels(text: str, body: int) -> Iterator[tuple[int, str, bool]]:
    """Whatever may be a paragraph's number: its place, its label, and whether it opens a line."""
    in_lines = has_lines(text, body)
    for stop in _MAY_END_LABEL.finditer(text, body):
        if label := _LABEL_BEFORE.search(text, max(body, stop.start() - 4), stop.start()):
            at = label.start()
            if at == 0 or text[at - 1] == "\n":
                yield at, label[1], True
            elif not in_lines and (not _follows(_REFERENCE, text, at) or _follows(_PARTY_HEADING, text, at)):
                yield at, label[1], False


def _follows(words: re.Pattern[str], text: str, at: int) -> bool:
    return bool(words.search(text, max(0, at - 40), at))


def _heading_start(text: str, start: int, end: int) -> int:
    """Where the short, unstopped lines that head the next paragraph begin."""
    lines = text[start:end].split("\n")
    while len(lines) > 1 and len(lines[-1]) < _LONGEST_HEADING and not lines[-1].endswith((".", ")", '"')):
        end -= len(lines.pop()) + 1
    return end
