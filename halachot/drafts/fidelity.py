"""Whether a ruling holds a draft's quotation, with the changes that a writer may mark or may make unmarked."""

import re
from collections.abc import Callable
from functools import cached_property

from citations.text import hebrew
from citations.text.brackets import rewrite_brackets
from halachot.drafts.speakers import find
from halachot.matching import locate_quote

ELLIPSIS = re.compile(r"[\[(]? ?(?:(?:\. ?){2,}\.|…) ?[\])]?")
MOST_PIECES = 30

_GAP = re.compile(rf"{ELLIPSIS.pattern}|\[[^\[\]]*\]")
_INITIALS = re.compile(r"[-–,;]\s*[א-ת]['׳.\"״] ?[א-ת]['׳.]?\s*[)\]]$")  # the signature of a remark
# A docket, "hereafter", "see", "ibid.", a pinpoint.
_REFERENCE = re.compile(r"\d[/-]\d|\b(?:להלן|ו?ראו|שם)\b|פי?סקה \d|עמ' \d")
_NOT_LETTERS = re.compile(r"[\W_]+")
_LONG_OMISSION = 1000  # characters
_FEWEST_LOCATED = 4  # words


class CitedText:
    """The text of a cited ruling."""

    def __init__(self, text: str) -> None:
        self._whole = _Version(text)

    def holds(self, quotation: str) -> bool:
        """Besides what `locate_quote` allows, the quoter's remarks may be added, and references added or left out."""
        if self._whole.holds(quotation):  # a remark in it may be the ruling's own
            return True
        quotation = without_remarks(quotation)
        return self._whole.holds(quotation) or self._unreferenced.holds(without_references(quotation))

    @cached_property
    def _unreferenced(self) -> "_Version":
        return _Version(without_references(without_remarks(self._whole.text)))


class _Version:
    def __init__(self, text: str) -> None:
        self.text, self._letters = text, _letters(text)

    def holds(self, quotation: str) -> bool:
        pieces = _GAP.split(quotation)
        if not all(_letters(piece) in self._letters for piece in pieces):
            return False
        if len(pieces) == 1 and sum(map(str.isalpha, hebrew.words(quotation))) < _FEWEST_LOCATED:
            return True  # mostly numbers, which `locate_quote` does not place
        return bool(locate_quote(self.text, quotation)) or self._holds_far_apart(ELLIPSIS.split(quotation))

    def _holds_far_apart(self, rest: list[str]) -> bool:
        """An ellipsis may also stand for whole paragraphs, which is more than a halacha's quote may skip."""
        end = -_LONG_OMISSION
        while 0 < len(rest) <= MOST_PIECES:
            spans = ((count, locate_quote(self.text, " ... ".join(rest[:count]))) for count in range(len(rest), 0, -1))
            count, span = next(((count, span) for count, span in spans if span), (0, None))
            if span is None or span[0] < end + _LONG_OMISSION:
                return False
            end, rest = span[1], rest[count:]
        return not rest


def without_remarks(quotation: str) -> str:
    return _without(quotation, lambda bracket: find("remarks", bracket) or _INITIALS.search(bracket))


def without_references(text: str) -> str:
    return _without(text, _REFERENCE.search)


def _without(text: str, is_dropped: Callable[[str], object]) -> str:
    return rewrite_brackets(text, lambda bracket: " " if is_dropped(bracket) else bracket)


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).translate(hebrew.FINALS)
