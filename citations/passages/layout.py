"""A citing ruling as sentences and strings of citations."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache

from citations import vocabulary
from citations.mentions import Mention
from citations.passages.strings import CitationString, find_strings
from citations.text.empty_words import has_content
from citations.text.hebrew import INVISIBLE
from citations.text.sentences import BLANKS, LABEL, split_sentences

Span = tuple[int, int]

LONGEST_PASSAGE = 2000
LONGEST_PROPOSITION = 1200
_ENOUGH_WORDS = 4  # content words that can state a rule
_LABEL = re.compile(rf"[\s{INVISIBLE}]*(?:{LABEL}) ?\.\s")


@cache
def phrases(name: str) -> re.Pattern[str]:
    """A list of vocabulary/propositions.toml, as whole words."""
    listed = "|".join(
        re.escape(entry[:-1]) + "(?=[א-ת]{3})" if entry.endswith("-") else re.escape(entry) + "(?![א-ת])"
        for entry in vocabulary.load("propositions")[name]
    )
    return re.compile(rf"(?<![א-ת])ו?(?:{listed})")


class Layout:
    """Sentences are known by their index."""

    def __init__(self, text: str, mentions: Sequence[Mention]) -> None:
        self.text = text
        self.sentences = split_sentences(text) or [(0, len(text))]
        self._sentence_starts = [start for start, _ in self.sentences]
        self._strings = find_strings(text, mentions)
        self._string_starts = [string.start for string in self._strings]

    def sentence_at(self, offset: int) -> int:
        return max(0, bisect_right(self._sentence_starts, offset) - 1)

    def string_of(self, mention: Mention) -> CitationString:
        return self._strings[bisect_right(self._string_starts, mention.outer_start) - 1]

    def strings_in(self, start: int, end: int) -> list[CitationString]:
        return self._strings[bisect_left(self._string_starts, start) : bisect_left(self._string_starts, end)]

    def goes_on(self, sentence: int) -> bool:
        """Whether there is such a sentence, in the paragraph of the one before it."""
        if not 0 < sentence < len(self.sentences):
            return False
        start = self.sentences[sentence][0]
        return "\n" not in self.text[self.sentences[sentence - 1][1] : start] and not _LABEL.match(self.text, start)

    def opens_with(self, sentence: int, name: str) -> bool:
        start, end = self.sentences[sentence]
        label = _LABEL.match(self.text, start, end)
        return bool(phrases(name).match(self.text[label.end() if label else start : end].lstrip(BLANKS)))

    def says_enough(self, start: int, end: int, enough: int = _ENOUGH_WORDS) -> bool:
        return has_content(self.plain(start, end), enough)

    def plain(self, start: int, end: int) -> str:
        """A span's words without its citations and paragraph number."""
        if label := _LABEL.match(self.text, start, end):
            start = label.end()
        end = min(end, start + LONGEST_PASSAGE)
        pieces = []
        first = max(0, bisect_right(self._string_starts, start) - 1)
        for string in self._strings[first : bisect_left(self._string_starts, end)]:
            pieces.append(self.text[start : string.start])
            start = max(start, string.end)
        pieces.append(self.text[start:end])
        return " ".join(" ".join(pieces).split()).replace(" ,", ",").replace(" .", ".").strip(BLANKS + ",;–-(")
