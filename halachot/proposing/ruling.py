"""A ruling's text with its sentences, paragraphs, voices and references, and the proposal for any span of it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from citations.mentions import Mention
from citations.parsing import scan
from citations.terms import POSITIVE, Voice
from citations.text.hebrew import INVISIBLE, words
from citations.text.sentences import BLANKS, LABEL, Paragraph, body_start, split_paragraphs, split_sentences
from citations.treatment import Structure
from citations.treatment.opinions import find_opinions
from citations.treatment.parts import find_headings
from halachot.proposing.phrases import as_written, pattern, spell
from halachot.proposing.proposal import Proposal, Role
from halachot.proposing.wording import CITATION, as_sentence, lead_in_length

LONGEST_QUOTE = 800  # characters, unless one sentence is longer

_BRACKET = re.compile("[()]")
_REFERENCE = re.compile(rf"[\s{INVISIBLE}]*{as_written('references')}")
_NUMBER = re.compile(rf"(?:{LABEL})(?:\.\d\d?)* ?\.(?!\d)|\((?:\d\d?|[א-ת]|-)\)")
_SIGNING = re.compile(r"נית(?:ן|נה)\s+היום")  # "given today"
_TITLE = re.compile(r"[^.;,?!]{2,70}(?<![)\"”״])")  # short, and with no stop
_TITLE_AND_NUMBER = re.compile(rf"{_TITLE.pattern} (?:{_NUMBER.pattern})")
_LONGEST_CLOSING = 800
_LONGEST_REFERENCE = 1500
_WORDS_OF_A_SIGNAL = 8  # a sentence that opens with "see" and has more words than this says something
_BLOT = "\0"
_OBITER_REACH = 400  # how far "beyond what is needed" colours what follows it


class RulingProse:
    def __init__(self, text: str) -> None:
        self.text = text
        self.body = body_start(text)
        self.paragraphs = split_paragraphs(text)
        self.sentences = split_sentences(text)
        # In a text of one line, a heading runs into the numbered paragraph after it.
        cuts = [0, *(paragraph.start for paragraph in self.paragraphs if paragraph.number), len(text)]
        self.sentences = [sentence for span in pairwise(cuts) for sentence in self.sentences_in(*span)]
        self._mentions = sorted(scan(text), key=lambda mention: mention.start)
        self.structure = Structure(text, self._mentions)
        signed = _SIGNING.search(text, max(self.body, len(text) - _LONGEST_CLOSING))
        self.signing = signed.start() if signed else len(text)
        self.headings = set(self._headings())
        self.blotted = self._blot()

    def is_own(self, start: int, end: int) -> bool:
        """Whether the deciding forum's majority has the last word in the span, between caption and signatures."""
        return self.body <= start < end <= self.signing and self.structure.voice_at(end - 1) == Voice.COURT

    def paragraph_at(self, offset: int) -> Paragraph:
        return self.paragraphs[max(0, bisect_right(self.paragraphs, offset, key=lambda each: each.start) - 1)]

    def sentence_at(self, offset: int) -> tuple[int, int]:
        return self.sentences[max(0, bisect_right(self.sentences, offset, key=lambda each: each[0]) - 1)]

    def sentences_in(self, start: int, end: int) -> list[tuple[int, int]]:
        """The sentences that meet the span, cut to it."""
        first = bisect_right(self.sentences, start, key=lambda each: each[1])
        last = bisect_left(self.sentences, end, key=lambda each: each[0])
        return [(max(a, start), min(b, end)) for a, b in self.sentences[first:last] if start < end]

    def mentions(self, start: int, end: int) -> list[Mention]:
        first, last = (bisect_left(self._mentions, at, key=lambda mention: mention.start) for at in (start, end))
        return self._mentions[first:last]

    def prose(self, start: int, end: int) -> str:
        """The span without its bracketed references, and with one sign in place of any other citation."""
        return re.sub(f"{CITATION}+", CITATION, self.blotted[start:end].replace(_BLOT, ""))

    def trim(self, start: int, end: int) -> tuple[int, int]:
        """The span without a heading and a paragraph number before it, and references after it."""
        if rest := self.blotted[start:end].lstrip(f"{_BLOT}{BLANKS},;"):
            start = end - len(rest)
        if number := _NUMBER.match(self.text, start, end):
            start = number.end()
        start = end - len(self.text[start:end].lstrip(BLANKS))
        kept = self.blotted[start:end].rstrip(f"{_BLOT}{BLANKS}.,;")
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
            paragraph=self.paragraph_at(start).number,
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
        rule = spell(rule_statement)
        opening = max(self.paragraph_at(start).start, start - _OBITER_REACH)
        if pattern("roles", Role.OBITER).search(spell(self.text[opening : start + 60])):
            return Role.OBITER
        general = pattern("signs", "settled_law", "phrases").search(spell(self.text[start : start + len(rule)]))
        if not general and any(pattern("signs", sign, "phrases").search(rule) for sign in ("this_case", "party")):
            return Role.APPLICATION
        return next((r for r in (Role.PROCEDURAL, Role.INTERPRETIVE) if pattern("roles", r).search(rule)), Role.HOLDING)

    def _blot(self) -> str:
        """The text at its own length, with headings and references blotted out."""
        letters = list(self.text)
        for mention in self._mentions:
            letters[mention.outer_start : mention.outer_end] = CITATION * (mention.outer_end - mention.outer_start)
        for start, end in self._brackets():
            if self.mentions(start, end) or any(map(_REFERENCE.match, self.text[start + 1 : end].split(";"))):
                letters[start:end] = _BLOT * (end - start)
        for start, end in self.sentences:
            cites = self.mentions(start, end) and _REFERENCE.match(self.text, start)
            if cites and len(words("".join(letters[start:end]))) <= _WORDS_OF_A_SIGNAL:
                letters[start:end] = _BLOT * (end - start)
        for start, end in self.headings:
            letters[start:end] = _BLOT * (end - start)
        return "".join(letters)

    def _headings(self) -> Iterator[tuple[int, int]]:
        """Each opinion's writer, any title before a numbered paragraph, and a part's title with its number."""
        for opinion in find_opinions(self.text, self.body):
            if opinion.surname:
                yield opinion.start, self.text.index(":", opinion.start) + 1
        numbered = {paragraph.start for paragraph in self.paragraphs if paragraph.number}
        for (start, end), (following, _) in pairwise(self.sentences):
            if following in numbered and _TITLE.fullmatch(self.text, start, end):
                yield start, end
        for sentence, part in find_headings(self.structure.wording, self.body):
            span = self.sentence_at(self.structure.wording.sentences[sentence][0])
            if part and _TITLE_AND_NUMBER.fullmatch(self.text, *span):
                yield span

    def _brackets(self) -> Iterator[tuple[int, int]]:
        """Each pair of brackets. One that is never closed ends with its sentence."""
        opened: list[int] = []
        for bracket in _BRACKET.finditer(self.text):
            if bracket[0] == "(":
                opened.append(bracket.start())
            elif opened and bracket.end() - opened[-1] <= _LONGEST_REFERENCE:
                yield opened.pop(), bracket.end()
        yield from ((start, min(self.sentence_at(start)[1], start + _LONGEST_REFERENCE)) for start in opened)
