"""Text that is in a file but that nobody who opens it sees, such as the watermarks that publishers put in a ruling."""

from dataclasses import dataclass

Colour = tuple[int, int, int]  # red, green and blue, from 0 to 255

WHITE: Colour = (255, 255, 255)
PALEST_INK = 240
SMALLEST_POINTS = 4  # the smallest print that is meant to be read


def is_white(colour: Colour | None) -> bool:
    return colour is not None and min(colour) > PALEST_INK


def is_shade(colour: Colour | None) -> bool:
    """Whether white letters would show on a fill of this colour."""
    return colour is not None and min(colour) < 200


def from_hex(digits: str | None) -> Colour | None:
    """FF0000 is (255, 0, 0). Anything else, such as "auto", is no colour."""
    try:
        red, green, blue = bytes.fromhex(digits or "")
    except ValueError:
        return None
    return red, green, blue


@dataclass(frozen=True, slots=True)
class Look:
    """How a stretch of text is set."""

    points: float = 12
    white: bool = False
    on_shade: bool = False
    concealed: bool = False  # marked as hidden, deleted or struck through

    @property
    def is_hidden(self) -> bool:
        return self.concealed or self.points < SMALLEST_POINTS or (self.white and not self.on_shade)

    def shown(self, text: str) -> str:
        """A hidden space still parts the words on its two sides."""
        if not self.is_hidden:
            return text
        return " " if any(map(str.isspace, text)) else ""
