"""Every quotation of a draft, and whom the draft credits it to."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from operator import attrgetter

from citations.document import Document, Part
from citations.errors import InputError, gettext_noop
from citations.mentions import Mention
from citations.passages import layout
from citations.passages.strings import CitationString
from citations.terms import Voice
from citations.text.brackets import outermost, without_brackets
from citations.text.empty_words import has_content
from citations.text.hebrew import words
from citations.text.plain import Span
from citations.text.quotations import DOUBLE_MARKS
from halachot.drafts.blocks import in_single_marks, without_marks
from halachot.drafts.speakers import NamedSpeaker, find, names_document, read_speaker

MOST_QUOTATIONS = 2_000
FEWEST_WORDS = 4  # fewer are a term or a name
_REACH = 600  # characters between a quotation and its citation
_ENDS_NOTE = re.compile(r"\)\W{1,4}")
_OPENS_BRACKET = re.compile(r"[\s.,]*[(\[][^)\]]{0,80}")


class Credit(Enum):
    """Whose words the draft says they are. It decides what is said of a quotation that no cited ruling has."""

    SURE = auto()  # those of a cited ruling
    DOUBTFUL = auto()  # it does not say, or not plainly
    PARTY = auto()
    DOCUMENT = auto()  # a statute, a plan, an appraisal
    UNMARKED = auto()  # a line that is set off like a quotation, and may be the draft's own words


@dataclass(frozen=True, slots=True)
class DraftQuotation:
    text: str
    span: Span
    sources: tuple[int, ...]  # the mentions that it is credited to, if any; the first answers for it
    credit: Credit
    goes_on: bool = False  # it is the next line of an unmarked quotation, if the line before was one


def find_quotations(document: Document, mentions: Sequence[Mention]) -> list[DraftQuotation]:
    """In the order of the text."""
    marked = _long_enough(document, outermost(sorted([*document.quotations, *in_single_marks(document)])))
    if len(marked) > MOST_QUOTATIONS:
        message = gettext_noop("A draft may hold up to %(limit)s quotations. Check it in parts.")
        raise InputError(message, limit=f"{MOST_QUOTATIONS:,}")
    reader = _Reader(document, mentions, marked)
    found = [reader.read(*span) for span in marked]
    found += filter(None, map(reader.read_phrase, document.quotations))
    for span, goes_on in without_marks(document, marked):
        if _long_enough(document, [span]):
            found.append(replace(reader.read(*span), credit=Credit.UNMARKED, goes_on=goes_on))
    return sorted(found, key=attrgetter("span"))


def _long_enough(document: Document, spans: Iterable[Span]) -> list[Span]:
    in_body = (span for span in spans if span[0] >= document.body or not document.caption.kind)
    return [span for span in in_body if len(words(document.plain_text(*span))) >= FEWEST_WORDS]


class _Reader:
    def __init__(self, document: Document, mentions: Sequence[Mention], spans: list[Span]) -> None:
        self.document, self.text, self.mentions, self.spans = document, document.text, mentions, spans
        # A citation inside a quotation is the quoted writer's, and is no source of any.
        own = {index: one for index, one in enumerate(mentions) if self._quoted_to(one.start) <= one.start}
        self.layout = layout.Layout(document, list(own.values()))
        self.members: dict[int, list[int]] = defaultdict(list)
        for index, mention in own.items():
            self.members[self.layout.string_of(mention).start].append(index)

    def read(self, start: int, end: int) -> DraftQuotation:
        lead = self._lead_start(start)
        before, after = self._introducing(lead, start), self._following(end)
        said = self.document.plain_text(before.end if before else lead, start)
        sources = [index for string in (before, after) if string for index in self.members[string.start]]
        if self._is_of_document(end, after):
            credit = Credit.DOCUMENT
        elif sources:
            credit = self._credit(said, before, after, end)
        else:
            sources = self._noted(start, end) or self._discussed(start)
            credit = self._uncited_credit(said, lead, is_discussed=bool(sources))
        quoted = self.text[start:end].strip(f"{DOUBLE_MARKS}'‘’׳")
        return DraftQuotation(quoted, (start, end), tuple(sources), credit)

    def read_phrase(self, span: Span) -> DraftQuotation | None:
        """Three words are a quotation only if a court is said to have used them."""
        if len(words(self.document.plain_text(*span))) != FEWEST_WORDS - 1:
            return None
        lead = self.document.plain_text(self._lead_start(span[0]), span[0])
        quotation = self.read(*span)
        is_courts = read_speaker(lead) is NamedSpeaker.COURT and quotation.credit in (Credit.SURE, Credit.DOUBTFUL)
        return replace(quotation, credit=Credit.DOUBTFUL) if is_courts else None

    def _credit(self, said: str, before: CitationString | None, after: CitationString | None, end: int) -> Credit:
        """`said` leads to the quotation. "In X it was held that the section provides" may quote either."""
        speaker = read_speaker(said)
        is_reported = bool(before and find("either", said))
        if speaker is NamedSpeaker.PARTY:
            return Credit.DOUBTFUL if is_reported else Credit.PARTY
        if speaker is NamedSpeaker.DOCUMENT:
            return Credit.DOUBTFUL if is_reported else Credit.DOCUMENT
        if speaker is NamedSpeaker.MAYBE_DOCUMENT:
            return Credit.DOUBTFUL if before or (after and not self._is_signalled(after)) else Credit.DOCUMENT
        if after and not words(without_brackets(self.document.plain_text(end, after.start))):
            return Credit.SURE
        is_direct = before and speaker is not NamedSpeaker.BELOW and not layout.phrases("signals").spans(said)
        return Credit.SURE if is_direct else Credit.DOUBTFUL

    def _uncited_credit(self, said: str, lead: int, is_discussed: bool) -> Credit:
        """With no citation at hand, by the words that lead to it, or else by whose voice the document hears there."""
        speaker = read_speaker(said)
        if speaker in (NamedSpeaker.DOCUMENT, NamedSpeaker.MAYBE_DOCUMENT):
            return Credit.DOCUMENT
        voice = self.document.speaker_at(lead).voice
        if speaker is NamedSpeaker.COURT and find("courts", said) and voice is not Voice.BELOW:
            return Credit.DOUBTFUL
        is_in_the_facts = lead < self._discussion_start and not is_discussed
        if speaker is NamedSpeaker.PARTY or voice in (Voice.PARTY, Voice.BELOW) or is_in_the_facts:
            return Credit.PARTY
        return Credit.DOCUMENT if names_document(said) else Credit.DOUBTFUL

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

    def _discussed(self, start: int) -> list[int]:
        """The case under discussion at this place."""
        last = bisect_left(self.mentions, start, key=attrgetter("start")) - 1
        discussed = self.mentions[last].discussed if last >= 0 else None
        return [last] if discussed and start < discussed[1] and self.document.is_cited(self.mentions[last]) else []

    @cached_property
    def _discussion_start(self) -> int:
        """Of the heading after the facts and the arguments; 0 if the draft has none."""
        headings = (at for at, part in self.document.headings.items() if part is Part.DISCUSSION)
        return next((self.document.sentences[at][0] for at in headings), 0)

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
