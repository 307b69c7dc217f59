"""A ruling's text with its sentences, paragraphs, voices and references, and the proposal for any span of it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter

from citations.document import document_of
from citations.mentions import Mention
from citations.terms import NEGATIVE, POSITIVE, Treatment, Unread
from citations.text.hebrew import INVISIBLE, words
from citations.text.plain import Plain, Span
from citations.treatment import read_treatments
from halachot.generality.objections import about_the_case
from halachot.generality.signs import Signs
from halachot.matching.own_words import is_in_own_words
from halachot.proposing.proposal import Proposal, ProposalRole
from halachot.proposing.wording import CITATION, as_sentence, as_written

_BLANKS = " \t\r\n\f\xa0" + INVISIBLE
_REFERENCE = re.compile(rf"[\s{INVISIBLE}]*{as_written('reference')}")
_ITEM = re.compile(r"\((?:\d\d?|[א-ת]|-)\)")  # the label of an item in a list
_SIGNING = re.compile(r"נית(?:ן|נה)\s+היום")  # "given today"
_HEADING = re.compile(r"(?:\S{1,3}\. )?[^.;,?!]{2,70}(?: \S{1,3}\.)?")  # short and unstopped, beside any number
_LONGEST_CLOSING = 800
_WORDS_OF_A_SIGNAL = 8  # a sentence that opens with "see" and has more words than this says something
_NOT_ACCEPTED = {*NEGATIVE, Treatment.DISTINGUISHED}
_BLOT = "\0"
_OBITER_REACH = 400  # how far "beyond what is needed" colours what follows it


class BareSpan:
    """A span as plain text without its references, and the way back to the ruling's offsets."""

    def __init__(self, blotted: str, start: int, end: int) -> None:
        kept = blotted[start:end]
        self._offsets = [at for at in range(start, end) if blotted[at] != _BLOT] if _BLOT in kept else range(start, end)
        self._plain = Plain(kept.replace(_BLOT, ""))
        self.text = self._plain.text.replace("\n", " ")

    def offset(self, at: int) -> int:
        return self._offsets[self._plain.start(at)]

    def span(self, start: int, end: int) -> Span:
        return self.offset(start), self._offsets[self._plain.end(end) - 1] + 1


class RulingProse:
    def __init__(self, text: str) -> None:
        self.document = document_of(text)
        self.text = self.document.text
        self._mentions = self.document.mentions
        signed = _SIGNING.search(text, max(self.document.body, len(text) - _LONGEST_CLOSING))
        self.signing = signed.start() if signed else len(text)
        self.headings = set(self._headings())
        self.blotted = self._blot()

    def is_own(self, start: int, end: int) -> bool:
        """Whether the deciding forum's majority has the last word in the span, between caption and signatures."""
        return self.document.body <= start < end <= self.signing and self.document.is_court_speaking(end - 1)

    def sentence_at(self, offset: int) -> Span:
        return self.document.sentences[self.document.sentence_at(offset)]

    def sentences_in(self, start: int, end: int) -> list[Span]:
        """The sentences that meet the span, cut to it."""
        met = (self.document.sentences[sentence] for sentence in self.document.sentences_in(start, end))
        return [(max(first, start), min(last, end)) for first, last in met]

    def mentions(self, start: int, end: int) -> list[Mention]:
        return _between(self._mentions, start, end)

    def excerpt(self, start: int, end: int) -> BareSpan:
        return BareSpan(self.blotted, start, end)

    def with_references(self, sentence: int) -> Span:
        """The sentence, with the next if that only gives its sources."""
        start, end = self.document.sentences[sentence]
        if self.document.goes_on(sentence + 1):
            next_start, next_end = self.document.sentences[sentence + 1]
            if not words(self.blotted[next_start:next_end]):
                return start, next_end
        return start, end

    def is_only_reported(self, start: int, end: int) -> bool:
        """Whether the span sets out another ruling's rule, from which the forum then turns away."""
        return not self._reported_sentences.isdisjoint(self.document.sentences_in(start, end))

    def trim(self, start: int, end: int) -> tuple[int, int]:
        """The span without a heading and a paragraph number before it, and references after it."""
        if rest := self.blotted[start:end].lstrip(f"{_BLOT}{_BLANKS},;"):
            start = end - len(rest)
        item = _ITEM.match(self.text, start, end)
        start = item.end() if item else min(self.document.after_number(start), end)
        start = end - len(self.text[start:end].lstrip(_BLANKS))
        kept = self.blotted[start:end].rstrip(f"{_BLOT}{_BLANKS}.,;")
        end = start + len(kept)
        return start, end + self.text.startswith(".", end)

    def rule_proposal(self, lead_in: int, start: int, end: int) -> Proposal:
        """The statement is the span's own words. The quote takes in the lead-in, if that is plainly no more."""
        start, end = self._without_blanks(start, end)
        # A citation that is not blotted out is part of the sentence's grammar, so it stays as written.
        rule = as_sentence("".join(self.text[at] for at in range(start, end) if self.blotted[at] != _BLOT))
        quote_start = lead_in if is_in_own_words(rule, self.text[lead_in:end]) else start
        return self._proposal(quote_start, end, rule)

    def proposal(self, start: int, end: int, rule_statement: str) -> Proposal:
        """For a statement that someone else worded."""
        return self._proposal(*self.trim(start, end), rule_statement)

    def _proposal(self, start: int, end: int, rule_statement: str) -> Proposal:
        cited_until = self.with_references(self.document.sentence_at(end - 1))[1]
        mentions = _between(self._treated, self.sentence_at(start)[0], cited_until)
        followed = (mention.key for mention in mentions if mention.key and mention.treatment in POSITIVE)
        return Proposal(
            start=start,
            end=end,
            quote=self.text[start:end],
            rule_statement=rule_statement,
            paragraph=self.document.paragraph_at(start).number,
            role=self._role(start, rule_statement),
            authorities=tuple(dict.fromkeys(followed)),
        )

    def _without_blanks(self, start: int, end: int) -> Span:
        kept = self.blotted[start:end].rstrip(f"{_BLOT}{_BLANKS}.,;-–")
        end = start + len(kept)
        return end - len(kept.lstrip(f"{_BLOT}{_BLANKS}")), end + self.text.startswith(".", end)

    def _role(self, start: int, rule_statement: str) -> ProposalRole:
        rule = Plain(rule_statement).text
        if about_the_case(Signs(rule)):
            return ProposalRole.APPLICATION
        opening = max(self.document.paragraph_at(start).start, start - _OBITER_REACH)
        if Signs(self.document.plain_text(opening, start + 60), "proposing").has(ProposalRole.OBITER):
            return ProposalRole.OBITER
        subjects = Signs(rule, "proposing")
        return next(
            (role for role in (ProposalRole.PROCEDURAL, ProposalRole.INTERPRETIVE) if subjects.has(role)),
            ProposalRole.HOLDING,
        )

    @cached_property
    def _treated(self) -> list[Mention]:
        """Costly, and read only for a ruling that has something to propose."""
        return read_treatments(self.document)

    @cached_property
    def _reported_sentences(self) -> set[int]:
        reported: set[int] = set()
        for mention in self._treated:
            if mention.treatment in _NOT_ACCEPTED or mention.unread in (Unread.TURNED, Unread.REHEARD):
                reported.add(self.document.sentence_at(mention.start))
                reported.update(self.document.sentences_in(*mention.stated) if mention.stated else ())
        return reported

    def _blot(self) -> str:
        """The text at its own length, with headings and references blotted out."""
        letters = list(self.text)
        for mention in self._mentions:
            letters[mention.outer_start : mention.outer_end] = CITATION * (mention.outer_end - mention.outer_start)
        for start, end in self.document.brackets:
            if self.mentions(start, end) or any(map(_REFERENCE.match, self.text[start + 1 : end].split(";"))):
                letters[start:end] = _BLOT * (end - start)
        for start, end in self.document.sentences:
            cites = self.mentions(start, end) and _REFERENCE.match(self.text, start)
            if cites and len(words("".join(letters[start:end]))) <= _WORDS_OF_A_SIGNAL:
                letters[start:end] = _BLOT * (end - start)
        for start, end in self.headings:
            letters[start:end] = _BLOT * (end - start)
        return "".join(letters)

    def _headings(self) -> Iterator[Span]:
        """Each opinion's writer, and each heading that is a sentence of its own."""
        for opinion in self.document.opinions:
            if opinion.surname:
                yield self.sentence_at(opinion.start)
        for sentence in self.document.headings:
            if _HEADING.fullmatch(self.document.sentence_text(sentence)):
                yield self.document.sentences[sentence]


def _between(mentions: list[Mention], start: int, end: int) -> list[Mention]:
    first, last = (bisect_left(mentions, at, key=attrgetter("start")) for at in (start, end))
    return mentions[first:last]
