"""A citing ruling with its strings of citations, and what its sentences say without them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from citations.document import Document
from citations.mentions import Mention
from citations.passages.strings import CitationString, find_strings
from citations.text.empty_words import has_content
from citations.text.phrases import Phrasebook, phrasebook

LONGEST_PASSAGE = 2000
LONGEST_PROPOSITION = 1200
_ENOUGH_WORDS = 4  # content words that can state a rule


def phrases(name: str) -> Phrasebook:
    return phrasebook("propositions", name)


class Layout:
    def __init__(self, document: Document, mentions: Sequence[Mention]) -> None:
        self.document = document
        self._strings = find_strings(document, mentions)
        self._string_starts = [string.start for string in self._strings]

    def string_of(self, mention: Mention) -> CitationString:
        return self._strings[bisect_right(self._string_starts, mention.outer_start) - 1]

    def strings_in(self, start: int, end: int) -> list[CitationString]:
        return self._strings[bisect_left(self._string_starts, start) : bisect_left(self._string_starts, end)]

    def has(self, name: str, start: int, end: int) -> bool:
        """Whether a span holds a phrase of this list."""
        return bool(phrases(name).spans(self.document.plain_text(start, end)))

    def opens_with(self, sentence: int, name: str) -> bool:
        start, end = self.document.sentences[sentence]
        return phrases(name).opens(self.document.plain_text(self.document.after_number(start), end))

    def says_enough(self, start: int, end: int, enough: int = _ENOUGH_WORDS) -> bool:
        return has_content(self.plain(start, end), enough)

    def plain(self, start: int, end: int) -> str:
        """A span's words without its citations and paragraph number."""
        start = self.document.after_number(start)
        end = min(end, start + LONGEST_PASSAGE)
        pieces = []
        first = max(0, bisect_right(self._string_starts, start) - 1)
        for string in self._strings[first : bisect_left(self._string_starts, end)]:
            pieces.append(self.document.plain_text(start, string.start))
            start = max(start, string.end)
        pieces.append(self.document.plain_text(start, end))
        return " ".join(" ".join(pieces).split()).replace(" ,", ",").replace(" .", ".").strip(" ,;-(")
