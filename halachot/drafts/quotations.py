"""Which citations of a draft each of its quotations is credited to. A statute's or a party's words go to none."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from citations.empty_words import has_content
from citations.hebrew import words
from citations.mentions import Mention
from citations.passages.layout import Layout
from citations.passages.strings import CitationString
from citations.sentences import BLANKS
from halachot.drafts.marks import Span, quoted_spans
from halachot.drafts.phrases import phrases

FEWEST_WORDS = 4  # fewer are a term or a name
_REACH = 600  # characters between a quotation and its citation
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


@dataclass(frozen=True, slots=True)
class Quotation:
    text: str
    sources: tuple[int, ...]  # the mentions that it may come from; the first answers for it
    is_sure: bool  # false when the draft may be quoting something else


class _Speaker(Enum):
    UNNAMED = auto()
    COURT = auto()
    UNCLEAR = auto()
    OTHER = auto()


def find_quotations(text: str, mentions: Sequence[Mention]) -> list[Quotation]:
    if not mentions:
        return []
    reader = _Reader(text, mentions)
    return [quotation for span in reader.spans if (quotation := reader.read(*span))]


class _Reader:
    def __init__(self, text: str, mentions: Sequence[Mention]) -> None:
        self.text, self.layout, self.mentions = text, Layout(text, mentions), mentions
        self.spans = [span for span in quoted_spans(text) if len(words(text[span[0] : span[1]])) >= FEWEST_WORDS]
        self.members: dict[int, list[int]] = defaultdict(list)
        for index, mention in enumerate(mentions):
            self.members[self.layout.string_of(mention).start].append(index)

    def read(self, start: int, end: int) -> Quotation | None:
        lead = self._lead_start(start)
        before, after = self._introducing(lead, start), self._following(end)
        speaker = self._speaker(lead, before, start)
        if speaker is _Speaker.OTHER or (after and not before and self._names_document(end, after)):
            return None
        is_sure = speaker is not _Speaker.UNCLEAR
        strings = [string for string in (before, after) if string]
        if not strings and (guess := self._guess(lead, (start, end), speaker)):
            strings, is_sure = [guess], False
        sources = tuple(index for string in strings for index in self.members[string.start])
        return Quotation(self.text[start:end].strip("\"״“”„'"), sources, is_sure) if sources else None

    def _lead_start(self, start: int) -> int:
        """Where the words that lead to a quotation begin: in its sentence, or in the one before its own line."""
        sentences = self.layout.sentences
        at = self.layout.sentence_at(start)
        if at and not words(self.text[sentences[at][0] : start]) and self.text[sentences[at - 1][1] - 1] != ".":
            at -= 1
        return max(sentences[at][0], start - _REACH)

    def _introducing(self, lead: int, start: int) -> CitationString | None:
        """As in "in X it was held that". A citation that closed an earlier clause introduces nothing."""
        for string in reversed(self._unquoted_strings(lead, start)):
            if not string.follows or not has_content(self.text[string.end : start], 1):
                return string if not self._closes_quotation(string) else None
        return None

    def _following(self, end: int) -> CitationString | None:
        """In brackets, after "see", or alone in its sentence."""
        string = next(iter(self.layout.strings_in(end, end + _REACH)), None)
        if string is None:
            return None
        gap = _BRACKETED.sub("", self.text[end : string.start])
        in_bracket = "(" in gap or "[" in gap
        gap = re.split(r"[(\[]", gap)[0]
        is_set_off = in_bracket or self.text[string.start] in "(["
        sentence_end = self.layout.sentences[self.layout.sentence_at(string.end - 1)][1]
        if words(gap):  # the clause may run on a little after a quotation that is part of it
            return string if is_set_off and not re.search(r"[.\n\"״”]", gap) and not has_content(gap, 6) else None
        return string if is_set_off or not has_content(self.text[string.end : sentence_end], 2) else None

    def _guess(self, lead: int, span: Span, speaker: _Speaker) -> CitationString | None:
        """A footnote just inside the closing mark, or the paragraph's last citation if a court is said to speak."""
        start, end = span
        inside = self.layout.strings_in(start, end)
        if inside and inside[-1].follows and not words(self.text[inside[-1].end : end]):
            return inside[-1]
        paragraph = max(self.text.rfind("\n", 0, lead), lead - 2 * _REACH, 0)
        earlier = self._unquoted_strings(paragraph, start)
        return earlier[-1] if earlier and speaker is _Speaker.COURT else None

    def _speaker(self, lead: int, citation: CitationString | None, start: int) -> _Speaker:
        """Whoever is named last before the quotation."""
        said = self.text[citation.end if citation else lead : start]
        if phrases("below").search(said):
            return _Speaker.UNCLEAR if citation else _Speaker.OTHER
        *earlier, said = phrases("courts").split(said)
        said = _BRACKETED.sub("", said)
        names_document = phrases("documents").search(said)
        if phrases("parties").search(said) or (names_document and phrases("provides").search(said)):
            return _Speaker.UNCLEAR if citation and phrases("either").search(said) else _Speaker.OTHER
        if names_document and phrases("either").search(said):
            return _Speaker.UNCLEAR if citation or earlier else _Speaker.OTHER
        if names_document and not citation and said.rstrip(BLANKS).endswith(":"):
            return _Speaker.UNCLEAR
        return _Speaker.COURT if earlier or citation or phrases("either").search(said) else _Speaker.UNNAMED

    def _names_document(self, end: int, citation: CitationString) -> bool:
        """As in "(section 197 of the Law; see X)"."""
        first = self.mentions[self.members[citation.start][0]]
        between = self.text[end : first.outer_start].lstrip(BLANKS + ".,")
        return between.startswith(("(", "[")) and bool(phrases("documents").search(between))

    def _unquoted_strings(self, start: int, end: int) -> list[CitationString]:
        return [string for string in self.layout.strings_in(start, end) if self._span_before(string)[1] <= string.start]

    def _closes_quotation(self, string: CitationString) -> bool:
        end = self._span_before(string)[1]
        return bool(end) and self.text[string.start] in "([" and self._following(end) is string

    def _span_before(self, string: CitationString) -> Span:
        at = bisect_left(self.spans, (string.start, 0))
        return self.spans[at - 1] if at else (0, 0)
