"""A sentence as words, in which each citation is one word and each bracket stands apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from citations.mentions import Mention
from citations.terms import Form
from citations.text.phrases import CITATION, STOPS, Found, Phrasebook, TextWord, class_end, there_word, tokenise, word
from citations.text.plain import Span

_PREFIX = re.compile(r"[וש]{0,2}([בלמ]?)")
_LONGEST_PREFIX = 3
_DEEPEST_BRACKET = 8
_LONGEST_RUN = 250  # words; text without stops is cut, so that the work stays linear


@dataclass(slots=True, eq=False)
class Run:
    """The words of a sentence outside brackets, or those of one bracket."""

    parent: "Run | None" = None
    place: int = 0  # how many of the parent's words come before it
    words: list[TextWord] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    cited: dict[int, list[Mention]] = field(default_factory=dict)

    def find(self, phrases: Phrasebook) -> list[Found]:
        return phrases.find(self.words)

    def span(self, found: Found) -> Span:
        return self.spans[found.start][0], self.spans[found.end - 1][1]


def cut_runs(text: str, sentence: Span, brackets: list[Span], cited: list[tuple[Span, Mention]]) -> list[Run]:
    """The sentence's own run, and then those of its brackets. All spans index the plain text."""
    cutter = _Cutter(text, sentence[0])
    pieces: list[tuple[Span, Mention | None]] = [*cited, *((bracket, None) for bracket in brackets)]
    for (start, end), mention in sorted(pieces, key=lambda piece: piece[0][0]):
        cutter.read_to(start)
        if mention:
            cutter.add_citation(mention, start, end)
        elif start >= cutter.at:  # not one within a citation
            cutter.open_bracket(end)
    cutter.read_to(sentence[1])
    return cutter.runs


class _Cutter:
    def __init__(self, text: str, start: int) -> None:
        self._text, self.at = text, start
        self.runs = [Run()]
        self._open = [self.runs[0]]  # the innermost is last
        self._closings: list[int] = []

    def read_to(self, end: int) -> None:
        while self._closings and self._closings[-1] <= end:
            self._add_words(self._closings.pop())
            self._open.pop()
        self._add_words(end)

    def open_bracket(self, end: int) -> None:
        if len(self._open) < _DEEPEST_BRACKET:
            self.runs.append(Run(self._open[-1], len(self._open[-1].words)))
            self._open.append(self.runs[-1])
            self._closings.append(end)

    def _add_words(self, end: int) -> None:
        if end <= self.at:
            return
        words, spans = tokenise(self._text, self.at, end)
        self.at, done = end, 0
        while done < len(words):
            if len(self._open[-1].words) >= _LONGEST_RUN:
                self.runs.append(Run(self._open[-1].parent, self._open[-1].place))
                self._open[-1] = self.runs[-1]
            run = self._open[-1]
            taken = slice(done, done + _LONGEST_RUN - len(run.words))
            run.words += words[taken]
            run.spans += spans[taken]
            done = taken.stop

    def add_citation(self, mention: Mention, start: int, end: int) -> None:
        run, text = self._open[-1], self._text
        self.at = max(self.at, end)
        if len(run.words) - 1 in run.cited and start < run.spans[-1][1]:  # several dockets of one citation
            run.cited[len(run.words) - 1].append(mention)
            return
        is_ibid = (
            mention.form is Form.SHORT and text.startswith("שם", start) and not text[start + 2 : start + 3].isalpha()
        )
        prefix = ""
        if _ends_in_prefix(run, text, start):
            start, prefix = run.spans.pop()[0], run.words.pop().text
        elif (head := _PREFIX.match(text, start)) and not _is_own_letter(mention, text, head.end() - 1):
            prefix = head[0]
        outer = run.parent
        if outer and not run.words and not prefix and run.place == len(outer.words) and _names_case(outer):
            # "The Cohen rule (CA 1/20)": the bracket says which case the sentence is speaking of.
            if run.place - 1 in outer.cited:
                outer.cited[run.place - 1].append(mention)
                return
            run, prefix = outer, "ב"
        run.cited[len(run.words)] = [mention]
        run.words.append(there_word() if is_ibid else word(prefix + CITATION))
        run.spans.append((start, end))


def is_governed(words: Sequence[TextWord], at: int) -> bool:
    """Whether the word follows a preposition, so that it cannot be a subject."""
    text = words[at].text.lstrip("וש")
    if at and "preposition" in words[at - 1].classes:
        return True
    if text.endswith(CITATION):
        return text != CITATION
    return words[at].text == "שמ" or (text[:1] in ("ב", "ל", "מ") and text not in ("מבחנ", "מסקנה", "מקרה", "מצב"))


def is_in_stated_rule(run: Run, at: int) -> bool:
    """Whether a word is part of the rule that is set out after a citation: "X, by which ..., was cancelled"."""
    for place in range(at - 1, 0, -1):
        each = run.words[place]
        if "whereby" in each.classes and (place - 1 in run.cited or place - 2 in run.cited):
            return True
        if each.text == "," or each.text in STOPS or place in run.cited:
            break
    return False


def _ends_in_prefix(run: Run, text: str, citation: int) -> bool:
    """Whether the run's last word is only letters attached to a citation, as the ב ("in") of ב-ע"א 1/20."""
    if not run.words or len(run.words) - 1 in run.cited:
        return False
    letters, between = run.words[-1].text, text[run.spans[-1][1] : citation]
    return len(letters) <= _LONGEST_PREFIX and letters.isalpha() and between in ("", "-")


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
