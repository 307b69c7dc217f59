"""Which citations of a draft each of its quotations is credited to. A statute's or a party's words go to none."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from operator import attrgetter

from citations.document import Document
from citations.errors import InputError, gettext_noop
from citations.mentions import Mention
from citations.passages import layout
from citations.passages.strings import CitationString
from citations.text.brackets import without_brackets
from citations.text.empty_words import has_content
from citations.text.hebrew import words
from citations.text.quotations import DOUBLE_MARKS
from halachot.drafts.speakers import Speaker, find, names_document, read_speaker

MOST_QUOTATIONS = 2_000
FEWEST_WORDS = 4  # fewer are a term or a name
_REACH = 600  # characters between a quotation and its citation
_SENTENCES_BACK = 2
_ENDS_NOTE = re.compile(r"\)\W{1,4}")
_OPENS_BRACKET = re.compile(r"[\s.,]*[(\[][^)\]]{0,80}")


class Credit(Enum):
    """How plainly the draft says that the words are the ruling's."""

    SURE = auto()
    DOUBTFUL = auto()  # it may be quoting something else
    IF_NEAR = auto()  # they are a party's, who may be quoting the ruling


@dataclass(frozen=True, slots=True)
class Quotation:
    text: str
    sources: tuple[int, ...]  # the mentions that it may come from; the first answers for it
    credit: Credit


def find_quotations(document: Document, mentions: Sequence[Mention]) -> list[Quotation]:
    if not mentions:
        return []
    reader = _Reader(document, mentions)
    if len(reader.spans) > MOST_QUOTATIONS:
        message = gettext_noop("A draft may hold up to %(limit)s quotations. Check it in parts.")
        raise InputError(message, limit=f"{MOST_QUOTATIONS:,}")
    return [quotation for span in reader.spans if (quotation := reader.read(*span))]


class _Reader:
    def __init__(self, document: Document, mentions: Sequence[Mention]) -> None:
        self.document, self.text, self.mentions = document, document.text, mentions
        self.spans = [span for span in document.quotations if len(words(document.plain_text(*span))) >= FEWEST_WORDS]
        # A citation inside a quotation is the quoted writer's, and is no source of any.
        own = {index: one for index, one in enumerate(mentions) if self._quoted_to(one.start) <= one.start}
        self.layout = layout.Layout(document, list(own.values()))
        self.members: dict[int, list[int]] = defaultdict(list)
        for index, mention in own.items():
            self.members[self.layout.string_of(mention).start].append(index)

    def read(self, start: int, end: int) -> Quotation | None:
        lead = self._lead_start(start)
        before, after = self._introducing(lead, start), self._following(end)
        said = self.document.plain_text(before.end if before else lead, start)
        if self._is_of_document(end, after):
            return None
        if strings := [string for string in (before, after) if string]:
            sources = [index for string in strings for index in self.members[string.start]]
            credit = self._credit(said, before, after, end)
        else:
            sources, credit = self._noted(start, end) or self._just_cited(lead, start, said), Credit.DOUBTFUL
        quoted = self.text[start:end].strip(f"{DOUBLE_MARKS}'")
        return Quotation(quoted, tuple(sources), credit) if sources and credit else None

    def _credit(
        self, said: str, before: CitationString | None, after: CitationString | None, end: int
    ) -> Credit | None:
        """`said` leads to the quotation. "In X it was held that the section provides" may quote either."""
        speaker = read_speaker(said)
        is_reported = bool(before and find("either", said))
        if speaker is Speaker.PARTY:
            return Credit.DOUBTFUL if is_reported else Credit.IF_NEAR
        if speaker is Speaker.DOCUMENT:
            return Credit.DOUBTFUL if is_reported else None
        if speaker is Speaker.MAYBE_DOCUMENT:
            return Credit.DOUBTFUL if before or (after and not self._is_signalled(after)) else None
        if after and not words(without_brackets(self.document.plain_text(end, after.start))):
            return Credit.SURE
        is_direct = before and speaker is not Speaker.BELOW and not layout.phrases("signals").spans(said)
        return Credit.SURE if is_direct else Credit.DOUBTFUL

    def _lead_start(self, start: int) -> int:
        """Where the words that lead to a quotation begin: in its sentence, or in the one before its own line."""
        sentences = self.document.sentences
        at = self.document.sentence_at(start)
        if at and not words(self.text[sentences[at][0] : start]) and self.text[sentences[at - 1][1] - 1] != ".":
            at -= 1
        return max(sentences[at][0], start - _REACH)

    def _introducing(self, lead: int, start: int) -> CitationString | None:
        """As in "in X it was held that". A citation that closed an earlier clause introduces nothing."""
        for string in reversed(self.layout.strings_in(lead, start)):
            is_aside = self._is_bracketed(string) or self._is_signalled(string)
            is_heading = self.text[string.end : start].lstrip().startswith(":")
            if (
                not is_aside
                or is_heading
                or not (has_content(self.text[string.end : start], 1) or self._closes(string))
            ):
                return string
        return None

    def _following(self, end: int) -> CitationString | None:
        """In brackets, after "see", or alone in its sentence."""
        string = next(iter(self.layout.strings_in(end, end + _REACH)), None)
        if string is None:
            return None
        gap, *opened = re.split(r"[(\[]", without_brackets(self.document.plain_text(end, string.start)))
        is_set_off = bool(opened) or self._is_bracketed(string)
        if words(gap):  # the clause may run on a little after a quotation that is part of it
            return string if is_set_off and not re.search(r"[.\n\"]", gap) and not has_content(gap, 6) else None
        sentence_end = self.document.sentences[self.document.sentence_at(string.end - 1)][1]
        rest = self.text[string.end : sentence_end]
        return string if is_set_off or not (has_content(rest, 2) or rest.endswith(":")) else None

    def _noted(self, start: int, end: int) -> list[int]:
        """A footnote whose mark stands just inside the closing one."""
        last = bisect_left(self.mentions, end, key=attrgetter("start")) - 1
        if last < 0 or self.mentions[last].start < start:
            return []
        return [last] if _ENDS_NOTE.fullmatch(self.text, self.mentions[last].outer_end, end) else []

    def _just_cited(self, lead: int, start: int, said: str) -> list[int]:
        """The citation of a sentence or two before, if a court is said to speak."""
        reach = self.document.sentences[max(0, self.document.sentence_at(lead) - _SENTENCES_BACK)][0]
        reach = max(reach, lead - _REACH)
        earlier = self.layout.strings_in(max(reach, self.text.rfind("\n", reach, lead)), start)
        return self.members[earlier[-1].start] if earlier and read_speaker(said) is Speaker.COURT else []

    def _is_of_document(self, end: int, after: CitationString | None) -> bool:
        """As when "(section 197 of the Law; see X)" follows it."""
        limit = self.mentions[self.members[after.start][0]].outer_start if after else len(self.text)
        bracket = _OPENS_BRACKET.match(self.text, end, limit)
        return bracket is not None and names_document(bracket[0])

    def _is_bracketed(self, string: CitationString) -> bool:
        return self.text[string.start] in "(["

    def _is_signalled(self, string: CitationString) -> bool:
        first = self.mentions[self.members[string.start][0]]
        return self.layout.has("signals", string.start, first.outer_start)

    def _closes(self, string: CitationString) -> bool:
        """Whether it is the source of the quotation before it."""
        return bool(end := self._quoted_to(string.start)) and self._following(end) is string

    def _quoted_to(self, offset: int) -> int:
        """Where the last quotation that opens before this place ends."""
        at = bisect_left(self.spans, (offset, 0))
        return self.spans[at - 1][1] if at else 0
