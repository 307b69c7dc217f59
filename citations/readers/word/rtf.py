"""What anydoc would get wrong in RTF is put into terms that it reads rightly, in a copy in memory.

It leaves headers out, keeps deleted and hidden text, and numbers a list of Hebrew letters in digits. So the header
becomes the opening, what is not shown becomes struck text, and the letters become Latin capitals.
"""

import re
from dataclasses import dataclass, replace

from citations.readers.faults import damaged
from citations.readers.hidden import Colour, Look, is_shade, is_white

# An escaped character, a brace, or a control word that bears on whether text is shown, with its number.
TOKEN = re.compile(
    rb"\\[\\{}]|[{}]|\\(v|deleted|strike|fs|afs|rtlch|ltrch|cf|highlight|chcbpat|cbpat|clcbpat|intbl|trowd|plain|pard)"
    rb"(?![a-z])(\d{0,9}) ?"
)
COLOUR_TABLE = re.compile(rb"\\colortbl([^}]*)")
COLOUR = re.compile(rb"\\red(\d{1,3})\s*\\green(\d{1,3})\s*\\blue(\d{1,3})")
USUAL_HALF_POINTS = 24


def prepared(data: bytes) -> bytes:
    unescaped = re.sub(rb"\\[\\{}]", b"", data)
    # A picture stored as raw bytes may hold any number of braces.
    if unescaped.count(b"{") > unescaped.count(b"}") and not re.search(rb"\\bin\d", data):
        raise damaged()  # cut short, which anydoc would pass over
    data = TOKEN.sub(_Striker(_colours(data)).rewritten, data)
    return _header_into_body(re.sub(rb"(\\levelnfcn?)4[57](?!\d)", rb"\g<1>3", data))


def _header_into_body(rtf: bytes) -> bytes:
    """A header's group comes before the text of its section, so without its keyword it is read as the opening."""
    first_section = re.split(rb"\\sect(?![a-z])", rtf, maxsplit=1)[0]
    keyword = rb"\\headerf" if b"\\titlepg" in first_section else rb"\\headerr?"
    return re.sub(rb"\{" + keyword + rb"(?![a-z])", b"{", first_section) + rtf[len(first_section) :]


def _colours(data: bytes) -> dict[int, Colour]:
    table = COLOUR_TABLE.search(data)
    entries = map(COLOUR.search, table[1].split(b";") if table else [])
    return {number: (int(rgb[1]), int(rgb[2]), int(rgb[3])) for number, rgb in enumerate(entries) if rgb}


@dataclass(frozen=True)
class _BraceGroup:
    """The settings in force between a pair of braces."""

    half_points: int = USUAL_HALF_POINTS
    hebrew_half_points: int = 0  # if Hebrew has a size of its own
    is_hebrew: bool = False
    white: bool = False
    concealed_by: frozenset[bytes] = frozenset()
    letters_shaded: bool = False
    paragraph_shaded: bool = False
    in_table: bool = False


class _Striker:
    """Follows the control words in order, and strikes the text through wherever they hide it."""

    def __init__(self, colours: dict[int, Colour]) -> None:
        self.colours = colours
        self.groups = [_BraceGroup()]
        self.row_is_shaded = False

    def rewritten(self, token: re.Match[bytes]) -> bytes:
        if token[0] == b"{":
            self.groups.append(self.groups[-1])
        elif token[0] == b"}" and len(self.groups) > 1:
            self.groups.pop()
        elif token[1]:
            was_hidden = self._is_hidden()
            self.groups[-1] = self._changed(self.groups[-1], token[1], int(token[2] or 1))
            if self._is_hidden():
                return token[0] + b"\\strike "
            if was_hidden:
                return token[0] + b"\\strike0 "
        return token[0]

    def _is_hidden(self) -> bool:
        group = self.groups[-1]
        on_shade = group.letters_shaded or group.paragraph_shaded or (group.in_table and self.row_is_shaded)
        half_points = (group.is_hebrew and group.hebrew_half_points) or group.half_points
        return Look(half_points / 2, group.white, on_shade, bool(group.concealed_by)).is_hidden

    def _changed(self, group: _BraceGroup, word: bytes, number: int) -> _BraceGroup:
        colour = self.colours.get(number)
        match word:
            case b"v" | b"deleted" | b"strike":
                others = group.concealed_by - {word}
                return replace(group, concealed_by=others | {word} if number else others)
            case b"rtlch" | b"ltrch":
                return replace(group, is_hebrew=word == b"rtlch")
            case b"afs" if group.is_hebrew:
                return replace(group, hebrew_half_points=number)
            case b"fs" if group.is_hebrew:
                return replace(group, half_points=number or USUAL_HALF_POINTS, hebrew_half_points=0)
            case b"fs":
                return replace(group, half_points=number or USUAL_HALF_POINTS)
            case b"cf":
                return replace(group, white=is_white(colour))
            case b"highlight" | b"chcbpat":
                return replace(group, letters_shaded=is_shade(colour))
            case b"cbpat":
                return replace(group, paragraph_shaded=is_shade(colour))
            case b"intbl":
                return replace(group, in_table=True)
            case b"plain":
                return _BraceGroup(paragraph_shaded=group.paragraph_shaded, in_table=group.in_table)
            case b"pard":
                return replace(group, paragraph_shaded=False, in_table=False)
            case b"clcbpat":
                self.row_is_shaded = self.row_is_shaded or is_shade(colour)
            case b"trowd":
                self.row_is_shaded = False
        return group
