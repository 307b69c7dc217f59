"""A ruling as sentences of words, in which each citation is one word and each bracket stands apart."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from citations.mentions import Mention
from citations.terms import Form
from citations.text.sentences import split_sentences
from citations.treatment.phrases import CITATION, Found, Phrasebook, Word, class_end, there_word, word

# A final letter ends a word, which parts many of the words that older exports ran together.
_LETTERS = "אבגדהוזחטיכלמנסעפצקרשת\u05b0-\u05bc\u05c1\u05c2"
_TOKEN = re.compile(rf"""[{_LETTERS}]+(?:["״](?:[א-ת](?![א-ת])|[{_LETTERS}][א-ת](?![א-ת]))|[ךםןףץ])?|[,;:?]|\s[–-]\s""")
_BRACKET = re.compile(r"[()\[\]]")
_PREFIX = re.compile(r"[וש]{0,2}([בלמ]?)")
_QUOTE_MARK = re.compile(r"""["“”״„](?![א-ת](?![א-ת]))""")
_BEFORE_OPENING = re.compile(r"(?:^|[\s(\[:\u200f])[ובלכמשה]{0,3}[-־]?$")
_LONGEST_QUOTATION = 2500
_DEEPEST_BRACKET = 8
_LONGEST_RUN = 250  # words; text without stops is cut, so that the work stays linear
_LABEL = re.compile(r"""(?:\d{1,3}|[א-ת]["״]?[א-ת]?)\.\s""")


@dataclass(slots=True, eq=False)
class Run:
    """The words of a sentence outside brackets, or those of one bracket."""

    parent: "Run | None" = None
    place: int = 0  # how many of the parent's words come before it
    words: list[Word] = field(default_factory=list)
    spans: list[tuple[int, int]] = field(default_factory=list)
    cited: dict[int, list[Mention]] = field(default_factory=dict)
    brackets: dict[int, "Run"] = field(default_factory=dict)  # those with citations, by their place

    def find(self, phrases: Phrasebook) -> list[Found]:
        return phrases.find(self.words)

    def span(self, found: Found) -> tuple[int, int]:
        return self.spans[found.start][0], self.spans[found.end - 1][1]


class Wording:
    """Sentences are cut into words only when asked for, since most lie far from any citation."""

    def __init__(self, text: str, mentions: Sequence[Mention] = ()) -> None:
        self.text = text
        self.mentions = sorted(mentions, key=lambda mention: mention.outer_start)
        self._outer_starts = [mention.outer_start for mention in self.mentions]
        self.sentences: list[tuple[int, int]] = []
        for start, end in split_sentences(text):
            before = bisect_left(self._outer_starts, start)
            if before and self.sentences and self.mentions[before - 1].outer_end > start + 1:
                start = self.sentences.pop()[0]  # the stop was part of a citation
            self.sentences.append((start, end))
        self._starts = [start for start, _ in self.sentences]
        self._runs: dict[int, list[Run]] = {}

    def sentence_at(self, offset: int) -> int:
        return max(bisect_right(self._starts, offset) - 1, 0)

    def opens_paragraph(self, sentence: int) -> bool:
        return bool(_LABEL.match(self.text, self._starts[sentence]))

    def opens_line(self, sentence: int) -> bool:
        return sentence == 0 or "\n" in self.text[self.sentences[sentence - 1][1] : self._starts[sentence]]

    def is_quoted(self, offset: int) -> bool:
        return bisect_right(self._quotation_edges, offset) % 2 == 1

    def runs(self, sentence: int) -> list[Run]:
        """The sentence's own run first, and then its brackets."""
        if sentence not in self._runs:
            self._runs[sentence] = self._cut(*self.sentences[sentence])
        return self._runs[sentence]

    @cached_property
    def _quotation_edges(self) -> list[int]:
        edges: list[int] = []
        opened = None
        for mark in _QUOTE_MARK.finditer(self.text):
            at = mark.start()
            following = self.text[at + 1 : at + 3]
            if (following[:1].isalnum() or following in ("..", "[.")) and _BEFORE_OPENING.search(
                self.text, max(0, at - 5), at
            ):
                opened = at
            elif opened is not None and not following[:1].isalpha():
                if at - opened < _LONGEST_QUOTATION:
                    edges += [opened, at]
                opened = None
        return edges

    def _cut(self, start: int, end: int) -> list[Run]:
        runs = [Run()]
        open_runs = [runs[0]]
        for mention in self.mentions[bisect_left(self._outer_starts, start) : bisect_left(self._outer_starts, end)]:
            self._add_words(start, mention.outer_start, runs, open_runs)
            self._add_citation(mention, open_runs[-1])
            start = max(start, mention.outer_end)
        self._add_words(start, end, runs, open_runs)
        for run in runs:
            if run.parent and run.cited:
                run.parent.brackets[run.place] = run
        return runs

    def _add_words(self, start: int, end: int, runs: list[Run], open_runs: list[Run]) -> None:
        for bracket in _BRACKET.finditer(self.text, start, end):
            self._extend(start, bracket.start(), runs, open_runs)
            start = bracket.end()
            if bracket[0] in ")]":
                del open_runs[max(1, len(open_runs) - 1) :]
            elif len(open_runs) < _DEEPEST_BRACKET:
                runs.append(Run(open_runs[-1], len(open_runs[-1].words)))
                open_runs.append(runs[-1])
        self._extend(start, end, runs, open_runs)

    def _extend(self, start: int, end: int, runs: list[Run], open_runs: list[Run]) -> None:
        tokens, done = list(_TOKEN.finditer(self.text, start, end)), 0
        while done < len(tokens):
            if len(open_runs[-1].words) >= _LONGEST_RUN:
                runs.append(Run(open_runs[-1].parent, open_runs[-1].place))
                open_runs[-1] = runs[-1]
            run = open_runs[-1]
            taken = tokens[done : done + _LONGEST_RUN - len(run.words)]
            run.words += map(word, map(re.Match.group, taken))
            run.spans += map(re.Match.span, taken)
            done += len(taken)

    def _add_citation(self, mention: Mention, run: Run) -> None:
        start, prefix = mention.outer_start, ""
        if len(run.words) - 1 in run.cited and start < run.spans[-1][1]:  # several dockets of one citation
            run.cited[len(run.words) - 1].append(mention)
            return
        if (
            run.spans
            and len(run.words) - 1 not in run.cited
            and len(run.words[-1].text) <= 3
            and run.words[-1].text.isalpha()
            and start - run.spans[-1][1] <= (self.text[start - 1] in "-־")
        ):
            start, prefix = run.spans.pop()[0], run.words.pop().text
        elif (head := _PREFIX.match(self.text, start)) and not _is_own_letter(mention, self.text, head.end() - 1):
            prefix = head[0]
        outer = run.parent
        if outer and not run.words and not prefix and run.place == len(outer.words) and _names_case(outer):
            # "The Cohen rule (CA 1/20)": the bracket says which case the sentence is speaking of.
            if run.place - 1 in outer.cited:
                outer.cited[run.place - 1].append(mention)
                return
            run, prefix = outer, "ב"
        run.cited[len(run.words)] = [mention]
        run.words.append(there_word() if self.text[mention.start : mention.end] == "שם" else word(prefix + CITATION))
        run.spans.append((start, mention.outer_end))


def _is_own_letter(mention: Mention, text: str, at: int) -> bool:
    """Whether what looks like a preposition is the first letter of the proceeding's type or of a name."""
    own = mention.key if mention.form is Form.FULL else mention.parties
    return own[:1] == text[at : at + 1] != text[at + 1 : at + 2] and not text.startswith(("בעני", "בפרש", "בהלכ"), at)


def _names_case(run: Run) -> bool:
    """Whether the run's last words are a citation, or a noun for a precedent."""
    if len(run.words) > 1 and "changed" in run.words[-2].classes and run.words[-1].text == "ההלכה":
        return False  # "the rule was changed (CA 1/20)" cites the case that changed it
    return (
        len(run.words) - 1 in run.cited
        or any("precedent" in each.classes for each in run.words[-2:])
        or any("-הלכת" in each.forms for each in run.words[-3:])  # "the rule of", before a name of two words
        or (
            len(run.words) < 8
            and bool(class_end("ruling", run.words, 0))
            and any("relies" in each.classes for each in run.words)
        )
    )
