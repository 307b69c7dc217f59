"""A ruling's text with its sentences, paragraphs, voices and references, and the proposal for any span of it."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from citations.document import Document
from citations.mentions import Mention
from citations.terms import POSITIVE
from citations.text.hebrew import INVISIBLE, words
from citations.text.plain import Plain, Span
from citations.treatment import read_treatments
from halachot.proposing.phrases import Phrases
from halachot.proposing.proposal import Proposal, Role
from halachot.proposing.wording import CITATION, as_sentence, as_written, lead_in_length

LONGEST_QUOTE = 800  # characters, unless one sentence is longer

_BLANKS = " \t\r\n\f\xa0" + INVISIBLE
_REFERENCE = re.compile(rf"[\s{INVISIBLE}]*{as_written('references')}")
_ITEM = re.compile(r"\((?:\d\d?|[א-ת]|-)\)")  # the label of an item in a list
_SIGNING = re.compile(r"נית(?:ן|נה)\s+היום")  # "given today"
_HEADING = re.compile(r"(?:\S{1,3}\. )?[^.;,?!]{2,70}(?: \S{1,3}\.)?")  # short and unstopped, beside any number
_LONGEST_CLOSING = 800
_WORDS_OF_A_SIGNAL = 8  # a sentence that opens with "see" and has more words than this says something
_BLOT = "\0"
_OBITER_REACH = 400  # how far "beyond what is needed" colours what follows it


class RulingProse:
    def __init__(self, text: str) -> None:
        self.text, self.document = text, Document(text)
        self._mentions = read_treatments(self.document)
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
        first, last = (bisect_left(self._mentions, at, key=lambda mention: mention.start) for at in (start, end))
        return self._mentions[first:last]

    def prose(self, start: int, end: int) -> str:
        """The span without its bracketed references, and with one sign in place of any other citation."""
        return Plain(re.sub(f"{CITATION}+", CITATION, self.blotted[start:end].replace(_BLOT, ""))).text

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

    def proposal(self, start: int, end: int, rule_statement: str = "") -> Proposal:
        mentions = self.mentions(start, max(end, self.sentence_at(end - 1)[1]))
        followed = (mention.key for mention in mentions if mention.key and mention.treatment in POSITIVE)
        start, end = self.trim(start, end)
        rule_statement = rule_statement or self.rule_statement(start, end)
        return Proposal(
            start=start,
            end=end,
            quote=self.text[start:end],
            rule_statement=rule_statement,
            paragraph=self.document.paragraph_at(start).number,
            role=self._role(start, rule_statement),
            authorities=tuple(dict.fromkeys(followed)),
        )

    def rule_statement(self, start: int, end: int) -> str:
        """The span without its lead-in and its bracketed references."""
        start, end = self.trim(start, end)
        # Citations after the lead-in are part of the sentence's grammar, so they stay as written.
        kept = [at for at in range(start, end) if self.blotted[at] != _BLOT]
        signs = "".join(self.blotted[at] for at in kept)
        return as_sentence("".join(self.text[at] for at in kept[lead_in_length(signs) :] or kept))

    def _role(self, start: int, rule_statement: str) -> Role:
        opening = max(self.document.paragraph_at(start).start, start - _OBITER_REACH)
        if Phrases(self.document.plain_text(opening, start + 60)).found[Role.OBITER]:
            return Role.OBITER
        in_rule = Phrases(Plain(rule_statement).text).found
        is_settled = Phrases(self.document.plain_text(start, start + len(rule_statement))).found["settled_law"]
        if not is_settled and (in_rule["this_case"] or in_rule["party"]):
            return Role.APPLICATION
        return next((role for role in (Role.PROCEDURAL, Role.INTERPRETIVE) if in_rule[role]), Role.HOLDING)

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
