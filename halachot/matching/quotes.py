"""Find a supporting quote in its ruling, as people really copy it."""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate

from citations.parsing.publisher import blank_additions, without_watermarks
from citations.text import hebrew
from citations.text.brackets import outermost, pair_brackets, rewrite_brackets
from citations.text.plain import Span
from halachot.matching.lexicon import Role, look_up

_FEWEST_WORDS = 4
_LONGEST_OMISSION = 2000  # characters that an ellipsis may stand for
_LONGEST_CHANGE = 60  # characters in square brackets, and characters that they may replace
_MOST_ATTEMPTS = 20  # keeps the search linear in a text that repeats itself
_FEW_WORDS = 4
_SECTION_LABEL = 2  # letters and digits
_RUN = re.compile(r"(\d+(?:\.\d+)*|[^\W\d_⁰¹²³⁴-⁹]+)")  # a raised number is a footnote's mark
_ELLIPSIS = r"(?:\. ?){2,}\.|…"
_GAP = re.compile(rf"([\[(] ?(?:{_ELLIPSIS}) ?[\])]|{_ELLIPSIS}|\[[^\[\]]{{0,{_LONGEST_CHANGE}}}\])")
_WORD_BEFORE = re.compile(r"(\S+?)[\s\-־\"״“”]*$")
_DENYING = (Role.NEGATION, Role.WITHOUT)
_QUALIFYING = (*_DENYING, Role.EXCEPTION, Role.LIMIT, Role.CONDITION, Role.CLAUSE)


def locate_quote(text: str, quote: str) -> Span | None:
    """Where the text holds the quote word for word.

    Spacing, points and punctuation may differ, and an ellipsis or square brackets may mark a change,
    so long as no "not" is lost or gained by it. It may leave out a footnote, which the text has in parentheses.
    What a publisher added to the text is no part of it.
    """
    text, quote = blank_additions(text), without_watermarks(quote).strip()
    if len(quote.split(maxsplit=_FEWEST_WORDS)) < _FEWEST_WORDS:
        return None
    start = text.find(quote)
    if start >= 0 and _is_whole(text, start, start + len(quote)) and _is_long_enough(quote):
        return start, start + len(quote)
    return _locate_loosely(text, quote) or _locate_past_notes(text, quote)


def _locate_loosely(text: str, quote: str) -> Span | None:
    parts = _GAP.split(quote)
    return _locate_pieces(text, [quote]) or (_locate_pieces(text, parts) if len(parts) > 1 else None)


def _locate_past_notes(text: str, quote: str) -> Span | None:
    """Compare the two without their notes. The quote's own must then stand in what was found."""
    notes = filter(_is_note, (quote[start:end] for start, end in outermost(pair_brackets(quote)[0])))
    if (span := _locate_loosely(_ruling_without_notes(text), _without_notes(quote))) is None:
        return None
    found = _Letters(text[span[0] : span[1]]).letters
    return span if all(_Letters(note).letters in found for note in notes) else None


def _without_notes(text: str) -> str:
    """Blanks take their place, so that every offset stays."""
    return rewrite_brackets(text, lambda bracket: " " * len(bracket) if _is_note(bracket) else bracket)


def _is_note(parenthesis: str) -> bool:
    """Not a section's letter, an ellipsis, or a proviso such as "(except for a shelter)", which is part of the rule."""
    words = hebrew.words(parenthesis[:_LONGEST_CHANGE])
    is_wordy = parenthesis.startswith("(") and sum(map(len, words)) > _SECTION_LABEL
    return is_wordy and look_up(words[0]).role not in _QUALIFYING


class _Letters:
    """A text's letters and digits alone, with the way back to its offsets."""

    def __init__(self, text: str) -> None:
        pieces = _RUN.split(text)
        self.letters = "".join(pieces[1::2]).translate(hebrew.FINALS)
        self._offsets = list(accumulate(map(len, pieces)))[::2]
        self._starts = [0, *accumulate(map(len, pieces[1::2]))]

    def offset(self, letter: int) -> int:
        run = bisect_right(self._starts, letter) - 1
        return self._offsets[run] + letter - self._starts[run]


# A ruling's quotes are looked for one after another.
_ruling_letters = lru_cache(2)(_Letters)
_ruling_without_notes = lru_cache(1)(_without_notes)


def _locate_pieces(text: str, parts: list[str]) -> Span | None:
    """Find in order the quoted pieces, which alternate in `parts` with the marks between them."""
    if not any(map(_is_long_enough, parts[::2])) or any(_denies(mark) for mark in parts[1::2]):
        return None
    pieces, room = [], 0
    for piece, mark in zip(parts[::2], ["", *parts[1::2]], strict=True):
        room = max(room, _LONGEST_OMISSION if re.search(_ELLIPSIS, mark) else _LONGEST_CHANGE)
        if letters := _Letters(piece).letters:
            pieces.append((letters, room))
            room = 0
    source, at = _ruling_letters(text), -1
    for _ in range(_MOST_ATTEMPTS):
        if (at := source.letters.find(pieces[0][0], at + 1)) < 0:
            break
        if span := _follow(text, source, pieces, at):
            return span
    return None


def _follow(text: str, source: _Letters, pieces: list[tuple[str, int]], at: int) -> Span | None:
    first = end = source.offset(at)
    for letters, room in pieces:
        if (at := source.letters.find(letters, at, at + room + len(letters))) < 0:
            return None
        start = source.offset(at)
        omitted = text[end:start]
        at += len(letters)
        end = source.offset(at - 1) + 1
        if not _is_whole(text, start, end) or (len(omitted.split()) <= _FEW_WORDS and _denies(omitted)):
            return None
    return first, end


def _is_long_enough(piece: str) -> bool:
    return sum(any(map(str.isalpha, word)) for word in piece.split(maxsplit=2 * _FEWEST_WORDS)) >= _FEWEST_WORDS


def _is_whole(text: str, start: int, end: int) -> bool:
    """Whether a span cuts through no number, and does not begin just after a "not"."""
    if any(at and text[at - 1 : at + 1].isdigit() and at < len(text) for at in (start, end)):
        return False
    before = _WORD_BEFORE.search(text, max(0, start - 12), start)
    return not (before and before[1][-1].isalpha() and _denies(before[1]))


def _denies(text: str) -> bool:
    return any(look_up(word).role in _DENYING for word in hebrew.words(text))
