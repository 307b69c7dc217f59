"""Page numbers that a page break has left in the text, perhaps in the middle of a citation."""

import re

from citations.text.hebrew import INVISIBLE

_BLANK = rf"[ \t\xa0\r{INVISIBLE}]*+"
_DASH = "[-–—־]"
# A line that holds only "- 7 -", "עמוד 7 מתוך 12" ("page 7 of 12"), or a bare 7.
_LINE = re.compile(
    rf"[\n\f]{_BLANK}(?:{_DASH}{_BLANK}[0-9]{{1,3}}{_BLANK}{_DASH}"
    r"|(?:עמוד\s)?[0-9]{1,3}\sמתוך\s[0-9]{1,3}"
    rf"|(?P<bare>(?:עמוד\s)?[0-9]{{1,3}})){_BLANK}(?=[\n\f])"
)
_SKIPPED = f" \t\xa0\r\n\f{INVISIBLE}"
_SEPARATORS = ("-", "/", "–", "־")
_NEIGHBOURHOOD = 40  # characters


def blank_page_numbers(text: str) -> str:
    """The text at the same length, with spaces where its page numbers stood."""
    return _LINE.sub(_blanked, text)


def _blanked(line: re.Match[str]) -> str:
    if line["bare"] and not _interrupts_a_citation(line):
        return line[0]
    return "\n".ljust(len(line[0]))


def _interrupts_a_citation(line: re.Match[str]) -> bool:
    """A bare number may instead be a piece of the docket: in "9501/", "19", "אשל" it is the year."""
    before = line.string[max(0, line.start() - _NEIGHBOURHOOD) : line.start()].rstrip(_SKIPPED)
    after = line.string[line.end() : line.end() + _NEIGHBOURHOOD].lstrip(_SKIPPED)
    if before[-1:].isdigit() or after[:1].isdigit():
        return True
    return after.startswith("(") and not before.endswith(_SEPARATORS)
