"""Reads a run of words as terms: the phrases of grammar.toml and verdicts.toml, citations, and unknown words."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from operator import itemgetter

from citations import vocabulary
from citations.document import Document
from citations.document.runs import Run
from citations.mentions import Mention
from citations.text.phrases import STOPS, Memo, Phrasebook, TextWord, word_sequences
from citations.text.plain import Span

# The groups whose words may speak against a rule, whatever they turn out to be said of.
OBJECTING = ("cancelled", "cancel", "wrong", "oppose", "doubt", "adverse")
_SHORTEST_QUOTATION = 20  # characters; a shorter one is a name or a term, and part of the forum's own sentence
_UNKNOWN: frozenset[str] = frozenset()
_QUOTATION = frozenset({"quotation"})


@dataclass(slots=True)
class Term:
    kinds: frozenset[str]  # the vocabulary's groups that list it, or "citation", "quotation", "comma" or "stop"
    text: str  # its first word, as `TextWord.text` spells it
    prefix: str  # the letters attached in front, such as וב ("and in")
    start: int
    end: int
    mentions: Sequence[Mention] = ()

    def is_a(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def is_joined(self) -> bool:
        """Whether it opens with ו ("and")."""
        return self.text.startswith("ו") and (bool(self.prefix) or not self.kinds)

    @property
    def is_relative(self) -> bool:
        """Whether it opens with ש ("that") or is אשר ("which"). Of an unknown word this is a guess."""
        return self.text == "אשר" or (self.prefix if self.kinds else self.text).lstrip("ו").startswith("ש")

    @property
    def is_infinitive(self) -> bool:
        return self.text.removeprefix(self.prefix).startswith("ל")

    @property
    def preposition(self) -> str:
        """The attached ב ("in"), ל ("to"), מ ("from") or כ ("as"), if any."""
        return self.prefix.lstrip("וש").removesuffix("ה")[-1:]


@dataclass(slots=True)
class _Node:
    """Phrases that begin alike share a branch."""

    kinds: frozenset[str] = _UNKNOWN  # of the phrase that ends here
    following: dict[str, "_Node"] = field(default_factory=dict)


def read_terms(document: Document, run: Run, hidden: Sequence[Span]) -> list[Term]:
    """The longest phrase wins, so אין ספק ("no doubt") is neither a negation nor a doubt.

    Each of the `hidden` quotations is one term: its words are the quoted court's, and give no verdict.
    """
    terms: list[Term] = []
    cited, after = run.cited, 0
    for at, (word, (start, end)) in enumerate(zip(run.words, run.spans, strict=True)):
        if at < after:
            continue
        if hidden and (quotation := _quotation_at(hidden, start)):
            if not terms or terms[-1].start != quotation[0]:
                terms.append(Term(_QUOTATION, "", "", *quotation))
        elif at in cited:
            terms.append(_citation(document, word, (start, end), cited[at]))
        elif not (openings := _openings(word)):
            terms.append(Term(_UNKNOWN, word.text, "", start, end))
        elif len(openings) == 1 and not _may_go_on(openings[0][0], run, at + 1):
            node, prefix = openings[0]
            terms.append(Term(node.kinds, word.text, prefix if node.kinds else "", start, end))
        else:
            kinds, prefix, after = _longest(openings, run, at)
            terms.append(Term(kinds, word.text, prefix, start, run.spans[after - 1][1]))
    return terms


def kinds_of(word: TextWord) -> frozenset[str]:
    """The groups that list a word by itself, even where it is part of a longer phrase."""
    return _UNKNOWN.union(*(node.kinds for node, _ in _openings(word)))


@cache
def phrases_of(groups: tuple[str, ...]) -> Phrasebook:
    """For a quick look at a sentence, before it is read as terms."""
    listed = vocabulary.load("grammar") | vocabulary.load("verdicts")
    return Phrasebook({name: listed[name]["phrases"] for name in groups})


def hidden_quotations(document: Document, sentence: int) -> list[Span]:
    """The sentence's quotations, but for one in which it cites a case: that is read like any other sentence."""
    start, end = document.sentences[sentence]
    quotations = document.quotations
    met = quotations[bisect_right(quotations, start, key=itemgetter(1)) : bisect_left(quotations, (end,))]
    if not met:
        return []
    cited = [run.spans[at][0] for run in document.runs(sentence) for at in run.cited]
    return [
        (opening, closing)
        for opening, closing in met
        if closing - opening >= _SHORTEST_QUOTATION and not any(opening <= place < closing for place in cited)
    ]


def _quotation_at(hidden: Sequence[Span], offset: int) -> Span | None:
    for quotation in hidden:
        if quotation[0] <= offset < quotation[1]:
            return quotation
    return None


def _citation(document: Document, word: TextWord, span: Span, cited: list[Mention]) -> Term:
    mentions = [mention for mention in cited if document.is_cited(mention)]
    if word.text == "שמ":  # ibid., which is also "there"
        return Term(frozenset({"citation", "there"}), word.text, "ב", *span, mentions)
    kinds = {"citation", "bracketed"} if document.text.endswith("(", 0, span[0]) else {"citation"}
    return Term(frozenset(kinds), word.text, word.text[:-1], *span, mentions)


def _may_go_on(node: _Node, run: Run, at: int) -> bool:
    """Whether a longer phrase may take in the word at this place. Mostly none does, and no search is needed."""
    if not node.following or at == len(run.words):
        return False
    word = run.words[at]
    return not node.following.keys().isdisjoint(word.forms) or word.text in _asides()


def _longest(openings: Sequence[tuple[_Node, str]], run: Run, at: int) -> tuple[frozenset[str], str, int]:
    """The kinds, prefix and end of the longest phrase at a word. Of two readings, the one with less prefix wins."""
    kinds, prefix, end = _UNKNOWN, "", at + 1
    for node, stripped in openings:
        for found, found_end in _phrases_from(node, run, at + 1):
            if found_end > end or not kinds:
                kinds, prefix, end = found, stripped, found_end
            elif found_end == end and stripped == prefix:
                kinds |= found
    return kinds, prefix, end


def _phrases_from(node: _Node, run: Run, at: int) -> Iterator[tuple[frozenset[str], int]]:
    if node.kinds:
        yield node.kinds, at
    if node.following and at < len(run.words) and at not in run.cited:
        word = run.words[at]
        for form in word.forms:
            if form in node.following and (form == word.text or form.startswith("-")):
                yield from _phrases_from(node.following[form], run, at + 1)
        if word.text in _asides():  # מעוררת בעינינו קושי ("raises, in our view, a difficulty")
            yield from _phrases_from(_Node(following=node.following), run, at + 1)


def _find_openings(word: TextWord) -> tuple[tuple[_Node, str], ...]:
    """The branches that a word may open, each with the prefix that it would then have, the shortest first."""
    if word.text == "," or word.text in STOPS:
        return ((_Node(frozenset({"comma" if word.text == "," else "stop"})), ""),)
    first_words = _root().following
    found = [(first_words[form], word.text[: -len(form.lstrip("-"))]) for form in word.forms if form in first_words]
    return tuple(sorted(found, key=lambda opening: len(opening[1])))


_openings = Memo(_find_openings).__getitem__


@cache
def _asides() -> frozenset[str]:
    entries = vocabulary.load("grammar")["aside"]["phrases"]
    return frozenset(forms[0] for entry in entries for forms in word_sequences(entry["phrase"]))


@cache
def _root() -> _Node:
    root = _Node()
    for kind, group in (vocabulary.load("grammar") | vocabulary.load("verdicts")).items():
        for entry in group["phrases"]:
            for forms in word_sequences(entry["phrase"]):
                node = root
                for form in forms:
                    node = node.following.setdefault(form, _Node())
                node.kinds |= {kind}
    return root
