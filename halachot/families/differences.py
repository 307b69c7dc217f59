"""Where one statement of a rule differs from another, word by word."""

from difflib import SequenceMatcher
from typing import NamedTuple

from citations.text import hebrew

LONGEST = 300  # words that are aligned; aligning takes time that grows with the square of the length


class Piece(NamedTuple):
    kind: str  # same, added or dropped
    text: str


def pieces(statement: str, against: str) -> list[Piece]:
    """The statement, with the words that the other has in their places. Punctuation and spelling are no difference."""
    ours, theirs = statement.split(), against.split()
    found = []
    matcher = SequenceMatcher(None, _spelled(theirs[:LONGEST]), _spelled(ours[:LONGEST]), autojunk=False)
    for tag, their_start, their_end, start, end in matcher.get_opcodes():
        if tag != "equal":
            found.append(Piece("dropped", " ".join(theirs[their_start:their_end])))
        found.append(Piece("same" if tag == "equal" else "added", " ".join(ours[start:end])))
    found.append(Piece("added", " ".join(ours[LONGEST:])))
    return [piece for piece in found if piece.text]


def _spelled(words: list[str]) -> list[str]:
    return ["".join(map(hebrew.spelling, hebrew.words(word))) for word in words]
