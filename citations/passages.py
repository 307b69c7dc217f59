"""Cut from a citing ruling, for each mention, its context and the proposition that it is cited for.

A ruling is often cited for several rules in adjacent sentences, so the proposition is the clause
that this citation stands behind, and neighbours are added only when that clause says too little.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from citations import vocabulary
from citations.citation_strings import find_strings
from citations.empty_words import has_content
from citations.mentions import Mention
from citations.sentences import BLANKS, split_sentences
from citations.terms import NEGATIVE

_USUAL_LENGTH = 900
_LONGEST = 2000
_LONGEST_PROPOSITION = 1200
_ENOUGH_WORDS = 4  # content words that can state a rule
_ENOUGH_FOR_NEGATIVE = 6  # more, as some of them only voice the disagreement
_LABEL = re.compile(r"[\s\u200e\u200f]*(?:\d{1,3}|[א-ת][\"״]?[א-ט]?['׳]?) ?\.\s")
_QUOTE_MARK = re.compile(r"""(?<![א-ת])["״“”„]|["״“”„](?![א-ת])|(?<=\s[בלמכהוש])["״“„](?=[א-ת]{3})""")
_CLOSED = re.compile(r"""["״“”][\s.,;]*$""")


@dataclass(frozen=True, slots=True)
class Passage:
    start: int  # the context: whole sentences around the mention
    end: int
    proposition: str  # what the citation supports or attacks, without the citations


def cut_passages(text: str, mentions: Sequence[Mention]) -> list[Passage]:
    """One passage for each mention, in the same order."""
    if not mentions:
        return []
    cutter = _Cutter(text, mentions)
    return [cutter.cut(mention) for mention in mentions]


@cache
def _phrases(name: str) -> re.Pattern[str]:
    listed = "|".join(map(re.escape, vocabulary.load("propositions")[name]))
    return re.compile(rf"(?<![א-ת])ו?(?:{listed})(?![א-ת])")


class _Cutter:
    def __init__(self, text: str, mentions: Sequence[Mention]) -> None:
        self.text = text
        self.strings = find_strings(text, mentions)
        self.string_starts = [string.start for string in self.strings]
        self.sentences = split_sentences(text) or [(0, len(text))]
        self.starts = [start for start, _ in self.sentences]
        self.supported: dict[int, tuple[int, int]] = {}

    def cut(self, mention: Mention) -> Passage:
        if mention.in_caption:
            return Passage(mention.outer_start, min(mention.outer_end, mention.outer_start + _LONGEST), "")
        at = bisect_right(self.string_starts, mention.outer_start) - 1
        if at not in self.supported:
            self.supported[at] = self._supported(at)
        start, end = self.supported[at]
        if mention.treatment in NEGATIVE:
            start, end = self._attacked(mention, start, end)
            proposition = _without_savings(self._plain(start, end))
        else:
            proposition = self._plain(start, end)
        return Passage(*self._context(mention, start, end), proposition)

    def _supported(self, at: int) -> tuple[int, int]:
        """The span of what a string of citations is authority for."""
        string = self.strings[at]
        first, last = self._sentence(string.start), self._sentence(string.end - 1)
        opening, closing = self.starts[first], max(self.sentences[last][1], string.end)
        if string.follows:
            start, end = self._clause_start(at, opening), string.start
            if self._says_enough(start, end):
                return self._quotation_start(start, end), end
            if self._says_enough(string.end, closing):
                return start, closing
        else:
            start, end = self._clause_start(at, opening), self._clause_end(at, closing)
            if self.text[start:end].rstrip(BLANKS).endswith(":") or len(_QUOTE_MARK.findall(self.text, start, end)) % 2:
                return start, self._quotation_end(start, end)
            if self._says_enough(start, end):
                return start, end
            if self._says_enough(opening, closing):
                return opening, closing
        if first and (string.follows or _phrases("back_references").search(self.text, opening, string.start + 8)):
            return self._previous_statement(first), closing
        return opening, self.sentences[last + 1][1] if self._goes_on(last + 1) else closing

    def _clause_start(self, at: int, opening: int) -> int:
        """After the sentence's last citation that closed a clause, unless the clause carries that one on."""
        start = max(opening, self.strings[at].start - _LONGEST_PROPOSITION)
        for earlier in range(at - 1, bisect_left(self.string_starts, start) - 1, -1):
            string = self.strings[earlier]
            between = self.text[string.end : self.strings[at].start].lstrip(BLANKS + ",;–-")
            carries_on = _phrases("continuations").match(between)
            if string.follows and not carries_on and self._says_enough(string.end, self.strings[at].start):
                return string.end
        return start

    def _clause_end(self, at: int, closing: int) -> int:
        """Before the sentence turns to another ruling."""
        end = min(closing, self.strings[at].end + _LONGEST_PROPOSITION)
        for later in self.strings[at + 1 : bisect_left(self.string_starts, end)]:
            if self._says_enough(self.strings[at].end, later.start):
                return later.start
        return end

    def _quotation_start(self, start: int, end: int) -> int:
        """Back to the opening mark, when a citation follows a quotation of several sentences."""
        if (
            not _CLOSED.search(self.text, max(start, end - 8), end)
            or not len(_QUOTE_MARK.findall(self.text, start, end)) % 2
        ):
            return start
        marks = list(_QUOTE_MARK.finditer(self.text, max(0, end - _LONGEST_PROPOSITION), start))
        return marks[-1].start() if marks else start

    def _quotation_end(self, start: int, end: int) -> int:
        """On to the end of the quotation, or the sentence, that a citation introduces."""
        limit = min(len(self.text), start + _LONGEST_PROPOSITION)
        following = self._sentence(end - 1) + 1
        while following < len(self.sentences) and self.starts[following] < limit:
            end = self.sentences[following][1]
            if not len(_QUOTE_MARK.findall(self.text, start, end)) % 2:
                break
            following += 1
        return end

    def _previous_statement(self, sentence: int) -> int:
        """The start of the last sentence that says something, past those that only cite."""
        for earlier in range(sentence - 1, max(-1, sentence - 4), -1):
            start, end = self.sentences[earlier]
            if self._says_enough(start, end):
                inside = self.strings[bisect_left(self.string_starts, start) : bisect_left(self.string_starts, end)]
                closing = inside[-1].start if inside and inside[-1].follows else end
                return self._quotation_start(start, closing)
        return self.starts[sentence - 1]

    def _attacked(self, mention: Mention, start: int, end: int) -> tuple[int, int]:
        """A negative often names no rule: add the neighbouring sentences that cite nothing else."""
        first, last = self._sentence(start), self._sentence(end - 1)
        if self._says_enough(start, end, _ENOUGH_FOR_NEGATIVE):
            return start, end
        if first and self._goes_on(first) and self._is_about(first - 1, mention):
            start = self.starts[first - 1]
        if self._goes_on(last + 1) and self._is_about(last + 1, mention):
            end = self.sentences[last + 1][1]
        return start, end

    def _is_about(self, sentence: int, mention: Mention) -> bool:
        start, end = self.sentences[sentence]
        strings = self.strings[bisect_left(self.string_starts, start) : bisect_left(self.string_starts, end)]
        return all(string.keys == {mention.key} and not string.is_adopted for string in strings)

    def _context(self, mention: Mention, start: int, end: int) -> tuple[int, int]:
        first, last = self._sentence(min(start, mention.outer_start)), self._sentence(max(end, mention.outer_end) - 1)
        if mention.cue_start is not None:
            cue = self._sentence(mention.cue_start)
            if self.sentences[max(last, cue)][1] - self.starts[min(first, cue)] <= _LONGEST:
                first, last = min(first, cue), max(last, cue)
        if first and self._goes_on(first) and self.sentences[last][1] - self.starts[first - 1] <= _USUAL_LENGTH:
            first -= 1
        if self._goes_on(last + 1) and self.sentences[last + 1][1] - self.starts[first] <= _USUAL_LENGTH:
            last += 1
        start, end = min(self.starts[first], mention.start), max(self.sentences[last][1], mention.end)
        start = max(start, min(end - _LONGEST, mention.start - _LONGEST_PROPOSITION))
        return start, min(end, start + _LONGEST)

    def _sentence(self, offset: int) -> int:
        return max(0, bisect_right(self.starts, offset) - 1)

    def _goes_on(self, sentence: int) -> bool:
        """Whether a sentence is in the paragraph of the one before it."""
        if sentence >= len(self.starts):
            return False
        start = self.starts[sentence]
        return "\n" not in self.text[self.sentences[sentence - 1][1] : start] and not _LABEL.match(self.text, start)

    def _says_enough(self, start: int, end: int, enough: int = _ENOUGH_WORDS) -> bool:
        return has_content(self._plain(start, end), enough)

    def _plain(self, start: int, end: int) -> str:
        """A span's words without its citations and paragraph number."""
        if label := _LABEL.match(self.text, start, end):
            start = label.end()
        end = min(end, start + _LONGEST)
        pieces = []
        first = max(0, bisect_right(self.string_starts, start) - 1)
        for string in self.strings[first : bisect_left(self.string_starts, end)]:
            pieces.append(self.text[start : string.start])
            start = max(start, string.end)
        pieces.append(self.text[start:end])
        return " ".join(" ".join(pieces).split()).replace(" ,", ",").replace(" .", ".").strip(BLANKS + ",;–-(")


def _without_savings(proposition: str) -> str:
    """Without the clauses that name a rule only to leave it standing."""
    clauses = re.split(r"(?<=[.;–])\s|,\s(?=ו?(?:אך|אולם|אבל|אילו|להבדיל|בעוד)\s)", proposition)
    return " ".join(clause for clause in clauses if not _phrases("savings").search(clause))
