"""What is asked of a reader, and what it gives."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple


class Ocr(Enum):
    """Which pages are read from their pictures."""

    NEVER = auto()  # where someone waits for the answer, and nothing would mark it
    SCANS = auto()  # those that have no text
    ALL = auto()  # a person asked for it, since the text layer is wrong


class PlacedLine(NamedTuple):
    """Where a line stands, so that its picture can be shown. Heights are shares of the page, from its top."""

    page: int
    turn: int  # the degrees, clockwise, by which the page's picture is set upright
    top: float
    bottom: float
    text: str


@dataclass(slots=True)
class Reading:
    text: str
    ocr_lines: list[PlacedLine] = field(default_factory=list)  # every line, if any page was read by OCR
    has_text_layer: bool = False  # the text is what a PDF's fonts claim to show
