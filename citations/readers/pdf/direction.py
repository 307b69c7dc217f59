"""From the order in which a line is drawn, left to right, to the order in which Hebrew is read.

This is the inverse of Unicode's bidirectional algorithm, which libraries give only forwards.
"""

import re
from collections.abc import Iterable

from citations.readers.paragraphs import CLOSE, OPEN, RIGHT_TO_LEFT

HEBREW = RIGHT_TO_LEFT
LATIN = "A-Za-zÀ-ÖØ-öø-ž"
NUMBER = r"[#$₪€]?\d{1,30}(?:[.,:/+\-]\d{1,30}){0,9}[%°$₪€]?"
NOT_HEBREW = r"[^א-ת\u0621-\u064a()\[\]\ufdd0\ufdd1]"
# From a Latin letter to the last letter or digit before Hebrew, with its own brackets and closing punctuation.
LATIN_RUN = rf"[{LATIN}](?:{NOT_HEBREW}*(?:[{LATIN}\d]|\({NOT_HEBREW}*\)|\[{NOT_HEBREW}*\]))*(?:[.,;](?= ))?"
# A number that the end of the line cut after a hyphen, and a paragraph's number drawn with its full stop to the right.
EDGE_NUMBER = rf"^{NUMBER}[-/](?= )|(?<![^ ])\d{{1,3}}\.$"
LEFT_TO_RIGHT = re.compile(rf"({OPEN}\d+{CLOSE}|{EDGE_NUMBER}|(?:{NUMBER}[ _]?)?{LATIN_RUN}|{NUMBER})")
# A Hebrew citation's docket is drawn to the right of a party's Latin name, and is read before it.
NAME_THEN_DOCKET = re.compile(r"(.*[^ ]) (\d+/\d+|\d+-\d\d-\d\d)")
# Word draws a date that was typed in parts with the parts from right to left. These are 13.6.2023 and 2.7.2023.
YEAR_IN_MIDDLE = re.compile(r"(?P<month>\d\d?)\.(?P<year>(?:19|20)\d\d)\.(?P<day>\d\d?)")  # 6.2023.13
YEAR_FIRST = re.compile(r"(?P<year>(?:19|20)\d\d)\.(?P<day>\d\d?)\.(?P<month>\d\d?)")  # 2023.2.7
MIRROR = str.maketrans("()[]{}<>", ")(][}{><")
# In a drawn line, a bracket that touches a Hebrew word on one side alone.
AS_SEEN = re.compile(r"(?<![^ .,;:])[(\[][א-ת]|[א-ת][)\]](?![^ ])")
AS_TYPED = re.compile(r"(?<![^ .,;:])[)\]][א-ת]|[א-ת][(\[](?![^ ])")


def brackets_are_mirrored(drawn_lines: Iterable[str]) -> bool:
    """Some producers record the bracket that is seen and others the one that was typed, so the text must tell."""
    return sum(len(AS_SEEN.findall(line)) - len(AS_TYPED.findall(line)) for line in drawn_lines) >= 0


def reading_order(drawn: str, mirrored: bool) -> str:
    # A line of a Hebrew paragraph that happens to have no Hebrew shows its punctuation on the left.
    if not HEBREW.search(drawn) and re.search(f"[{LATIN}]", drawn) and drawn[0] not in ".,;:":
        return drawn
    if re.fullmatch(rf"\({NUMBER}\)|\){NUMBER}\(", drawn):
        return f"({_mended(drawn[1:-1])})"
    runs = LEFT_TO_RIGHT.split(drawn)
    runs[::2] = [run[::-1].translate(MIRROR) if mirrored else run[::-1] for run in runs[::2]]
    runs[1::2] = map(_mended, runs[1::2])
    return "".join(reversed(runs))


def drawing_order(word: str) -> str:
    """How a word of a Hebrew line is drawn: "(ב-12)" is "(12-ב)"."""
    runs = re.split(rf"({NUMBER}|[{LATIN}]+)", word)
    runs[::2] = [run[::-1].translate(MIRROR) for run in runs[::2]]
    return "".join(reversed(runs))


def _mended(run: str) -> str:
    if cited := NAME_THEN_DOCKET.fullmatch(run):
        return f"{cited[2]} {cited[1]}"
    if date := YEAR_IN_MIDDLE.fullmatch(run) or YEAR_FIRST.fullmatch(run):
        day, month = date.group("month", "day") if int(date["month"]) > 12 else date.group("day", "month")
        return f"{day}.{month}.{date['year']}"
    return run
