"""Matches the vocabulary's phrases against words. word_classes.toml explains the notation.

Phrases are matched word by word rather than compiled to regular expressions: thousands of inflected
forms would take most of a second to compile, and each would have to allow for every prefix.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, reduce
from itertools import chain, compress, product
from typing import Any, NamedTuple, TypeVar

from citations import vocabulary
from citations.text.hebrew import spelling
from citations.text.plain import Span

CITATION = "§"
STOPS = frozenset(";:?")
_K = TypeVar("_K")
_V = TypeVar("_V")
# A final letter ends a word, which parts many of the words that older exports ran together.
_LETTERS = "אבגדהוזחטיכלמנסעפצקרשת"
_ABBREVIATED = rf'"(?:[א-ת]|[{_LETTERS}][א-ת])(?![א-ת])'
_TOKEN = re.compile(rf"[{_LETTERS}]++(?:[ךםןףץ]|{_ABBREVIATED}|)|[,;:?]|\s-\s")  # "|)" runs faster than ")?"
_SPELLINGS = {"ו": "וו*", "י": "יי*", "כ": "[כך]", "מ": "[מם]", "נ": "[נן]", "פ": "[פף]", "צ": "[צץ]"}
_KNOWN_WORDS = 1 << 17  # some 700 rulings have 85,000, counted with their punctuation
_OPENING = 100  # characters, more than any phrase takes
_GAPS = {"..": 3, "...": 10}
_CONJUNCTION = ("ו", "ש", "וש", "כש", "וכש", "מש", "ומש")
_USUAL_ENDINGS = ("ה", "ת", "ו", "ים", "ות", "נו", "תי")
_END = "$"
_NO_CLASSES: frozenset[str] = frozenset()  # one for most words, which would each hold an empty set of its own
# Phrases as a vocabulary lists them: each a table with its gloss and example, or a bare string.
Listed = Sequence[str | Mapping[str, str]]
_Tree = dict[str, "_Tree"]  # entries that begin alike share a branch
_PREPOSITION = ("ה", "ב", "ל", "מ", "כ", "מה", "כב", "שב", "של")


@dataclass(slots=True, eq=False)
class TextWord:
    text: str
    forms: frozenset[str]  # every way of taking off its prefixes; "-" marks those that may lose a preposition
    classes: frozenset[str]  # those of which it is a whole entry
    is_filler: bool
    is_break: bool  # it ends a clause


class Memo(dict[_K, _V]):
    """A bounded cache. A hit, unlike one of lru_cache, writes nothing, which tells on every word of every ruling."""

    def __init__(self, compute: Callable[[_K], _V]) -> None:
        self._compute = compute

    def __missing__(self, key: _K) -> _V:
        if len(self) >= _KNOWN_WORDS:
            self.clear()
        self[key] = value = self._compute(key)
        return value


class Slot:
    """One position in a phrase: the word sequences that may fill it, by their first word."""

    def __init__(self, entries: Sequence[tuple[str, ...]]) -> None:
        self._tree: _Tree = {}
        for entry in entries:
            reduce(lambda node, form: node.setdefault(form, {}), (*entry, _END), self._tree)
        self._is_plain = all(len(entry) == 1 for entry in entries)
        self.firsts = frozenset(self._tree)
        self.telling = frozenset(max(entry, key=len) for entry in entries)
        self.stems = {form for entry in entries for form in entry if form.endswith("*")}
        self.shortest = min(map(len, self.telling))

    def ends(self, words: Sequence[TextWord], at: int) -> Sequence[int]:
        """Where the entries that begin at a word end, the longest first. The word must be one of `firsts`."""
        if self._is_plain:
            return (at + 1,)
        ends: list[int] = []
        for form in self.firsts & words[at].forms:
            _descend(self._tree[form], words, at + 1, ends)
        return sorted(ends, reverse=True) if len(ends) > 1 else ends


_NO_SLOTS: frozenset[Slot] = frozenset()


def _descend(node: _Tree, words: Sequence[TextWord], at: int, ends: list[int]) -> None:
    if _END in node:
        ends.append(at)
        if len(node) == 1:
            return
    for place in range(at, len(words)):
        for form in words[place].forms:
            if form in node:
                _descend(node[form], words, place + 1, ends)
        if not words[place].is_filler:
            return


class _Step(NamedTuple):
    slot: Slot
    gap: int
    optional: bool


@dataclass(slots=True, eq=False)
class Phrase:
    label: str
    order: int  # its place in the book
    steps: list[_Step]
    needs: frozenset[Slot]
    rarest: Slot  # of those that it needs, the least often filled


@dataclass(slots=True)
class Found:
    start: int
    end: int
    phrase: Phrase


class Phrasebook:
    """Labelled phrases, indexed so that a sentence tries only those whose words it has."""

    def __init__(self, phrases: Mapping[str, Listed]) -> None:
        listed = [(label, entry) for label, entries in phrases.items() for entry in _entries(entries)]
        parsed = [_parse(label, entry, order) for order, (label, entry) in enumerate(listed)]
        self._opens: defaultdict[str, list[Phrase]] = defaultdict(list)
        self._tells: defaultdict[str, list[Slot]] = defaultdict(list)
        for phrase in parsed:
            for form in phrase.steps[0].slot.firsts:
                self._opens[form].append(phrase)
        for slot in {slot for phrase in parsed for slot in phrase.needs}:
            for form in slot.telling:
                self._tells[form].append(slot)
        self._telling = frozenset(self._tells)
        self._known = self._telling.union(self._opens)
        self._look_up = Memo(self._entry).__getitem__
        self._needing: defaultdict[Slot, list[Phrase]] = defaultdict(list)  # each by the slot of its longest words
        for phrase in parsed:
            self._needing[max(phrase.needs, key=lambda slot: slot.shortest)].append(phrase)
        self._of_citations = frozenset(slot for form in self._tells if CITATION in form for slot in self._tells[form])
        self._told_by = Memo(self._slots_told).__getitem__
        self._stems = {form for phrase in parsed for step in phrase.steps for form in step.slot.stems}
        self._with_stems = Memo(self._add_stems).__getitem__

    def find(self, words: Sequence[TextWord]) -> list[Found]:
        """Every match, in the order of the text, and the longer first."""
        if self._stems:
            words = list(map(self._with_stems, words))
        found = []
        filled: set[Slot] = set()
        entries = list(map(self._look_up, words))
        # Backwards, so that `filled` holds only what the words from here on can fill.
        for at in reversed(list(compress(range(len(words)), entries))):
            tells, opens = entries[at]
            filled |= tells
            for rarest in opens.keys() & filled:
                for phrase in opens[rarest]:
                    if phrase.needs <= filled and (end := _match(phrase.steps, words, at, gap=-1)):
                        found.append(Found(at, end, phrase))
        return sorted(found, key=lambda match: (match.start, -match.end, match.phrase.order))

    def may_match(self, plain: str) -> bool:
        """Whether a plain text has the words of any phrase, in whatever order. Far quicker than `find`."""
        if not self._sieve.search(plain.replace('"', "")):
            return False
        filled = self._of_citations.union(*set(map(self._told_by, plain.split())))
        return any(phrase.needs <= filled for slot in self._needing.keys() & filled for phrase in self._needing[slot])

    @cached_property
    def _sieve(self) -> re.Pattern[str]:
        """Finds the letters of a word that some phrase needs. Most sentences have none, and need no closer look."""
        return _any_spelling({form.strip("-*") for slot in self._needing for form in slot.telling})

    def _slots_told(self, chunk: str) -> frozenset[Slot]:
        """The slots that the words between two blanks may help to fill."""
        told = _NO_SLOTS
        for each in _words_of(chunk):
            forms = (self._with_stems(each) if self._stems else each).forms
            if not self._telling.isdisjoint(forms):
                told = told.union(*(self._tells[form] for form in self._telling & forms))
        return told

    def spans(self, plain: str) -> list[Span]:
        """Where each match stands in a plain text."""
        words, spans = tokenise(plain, 0, len(plain))
        return [(spans[found.start][0], spans[found.end - 1][1]) for found in self.find(words)]

    def opens(self, plain: str) -> bool:
        """Whether a plain text begins with one of the phrases."""
        first = _TOKEN.match(plain, 0, _OPENING)
        if first is None or self._opens.keys().isdisjoint(self._with_stems(word(first[0])).forms):
            return False
        return any(start == 0 for start, _ in self.spans(plain[:_OPENING]))

    def _add_stems(self, each: TextWord) -> TextWord:
        """The word with a form for each of the book's stems that it goes on from."""
        if not self._stems:
            return each
        stems = {form[:length] + "*" for form in each.forms for length in range(1, len(form) + 1)} & self._stems
        return replace(each, forms=each.forms | stems) if stems else each

    def _entry(self, each: TextWord) -> tuple[Any, ...]:
        """The slots that a word may help to fill, and the phrases that it may open by their rarest slot; or nothing."""
        if self._known.isdisjoint(each.forms):
            return ()
        tells = frozenset(slot for form in each.forms for slot in self._tells.get(form, ()))
        opens: dict[Slot, list[Phrase]] = {}
        for phrase in {phrase for form in each.forms for phrase in self._opens.get(form, ())}:
            opens.setdefault(phrase.rarest, []).append(phrase)
        return tells, opens


@cache
def phrasebook(name: str, *path: str) -> Phrasebook:
    """One list of a vocabulary file, or a table of lists, whose names then label their phrases."""
    listed = vocabulary.load(name)
    for key in path:
        listed = listed[key]
    return Phrasebook(listed if isinstance(listed, dict) else {path[-1]: listed})


def tokenise(plain: str, start: int, end: int) -> tuple[list[TextWord], list[Span]]:
    """The Hebrew words and the punctuation of a stretch of plain text, and where each stands."""
    tokens = list(_TOKEN.finditer(plain, start, end))
    return list(map(word, map(re.Match.group, tokens))), list(map(re.Match.span, tokens))


def word_sequences(phrase: str) -> Iterator[tuple[str, ...]]:
    """Every sequence of `TextWord.forms` that a phrase without gaps stands for."""
    return _sequences(phrase.split())


def class_end(name: str, words: Sequence[TextWord], at: int) -> int:
    """Where the longest entry of a class that begins at a word ends, or 0."""
    wanted = _class_slot(name)
    if at >= len(words) or wanted.firsts.isdisjoint(words[at].forms):
        return 0
    return max(wanted.ends(words, at), default=0)


def has_class(name: str, words: Sequence[TextWord], start: int = 0, end: int | None = None) -> bool:
    """Whether an entry of a class begins at any word from `start` up to `end`."""
    wanted = _class_slot(name)
    is_other = wanted.firsts.isdisjoint
    return any(wanted.ends(words, at) for at, each in enumerate(words[start:end], start) if not is_other(each.forms))


def _read_word(raw: str) -> TextWord:
    text = "," if raw[0].isspace() else spelling(raw)  # a dash between blanks reads as a comma
    bare = {text}
    if text.startswith(_CONJUNCTION):
        bare.update(text[n:] for n in range(1, min(4, len(text))) if text[:n] in _CONJUNCTION)
    if text.endswith(CITATION):
        bare.add(CITATION)
    nouns = [f"-{form[n:]}" for form in bare for n in (0, 1, 2) if not n or form[:n] in _PREPOSITION]
    forms = frozenset(bare.union(nouns))
    classes = frozenset(chain.from_iterable(filter(None, map(_single_word_classes().get, forms)))) or _NO_CLASSES
    return TextWord(text, forms, classes, "filler" in classes, text in STOPS or "but" in classes)


word = Memo(_read_word).__getitem__
# The words between two blanks, which every book asks for.
_words_of = Memo[str, tuple[TextWord, ...]](lambda chunk: tuple(map(word, _TOKEN.findall(chunk)))).__getitem__


@cache
def there_word() -> TextWord:
    """שם ("there") where it is a mention: both the plain word and a citation after "in"."""
    plain = word("שם")
    return replace(plain, forms=plain.forms | word(f"ב{CITATION}").forms)


def _match(steps: Sequence[_Step], words: Sequence[TextWord], at: int, gap: int) -> int:
    """Where the steps end, or 0. The first may begin after `gap` words besides fillers; with -1, only right here."""
    step, rest = steps[0], steps[1:]
    left = gap
    for place in range(at, len(words)):
        here = words[place]
        if not step.slot.firsts.isdisjoint(here.forms):
            for end in step.slot.ends(words, place):
                if last := _match(rest, words, end, rest[0].gap) if rest else end:
                    return last
        left -= not here.is_filler
        if left < 0 or here.is_break:
            break
    if not step.optional:
        return 0
    return _match(rest, words, at, max(gap, rest[0].gap)) if rest else at


def _any_spelling(forms: set[str]) -> re.Pattern[str]:
    """A pattern that is found in every text without quotation marks that has one of these forms, and in others."""
    endings: defaultdict[str, list[str]] = defaultdict(list)  # grouped by the first letter, which is much faster
    for form in sorted(forms):
        if len(form) < 2 or not form.isalpha():  # a letter, a mark or a citation, which any text may have
            return re.compile("")
        if not any(other in form for other in forms - {form}):
            # A doubled first letter needs no pattern: the form is then found from the second of the two.
            endings[form[0]].append("".join(_SPELLINGS.get(letter, letter) for letter in form[1:]))
    return re.compile("|".join(f"{first}(?:{'|'.join(rests)})" for first, rests in endings.items()))


def _entries(listed: Listed) -> list[str]:
    return [entry if isinstance(entry, str) else entry["phrase"] for entry in listed]


def _parse(label: str, entry: str, order: int) -> Phrase:
    steps, gap = [], 0
    for part in entry.split():
        if part in _GAPS:
            gap = _GAPS[part]
        else:
            steps.append(_Step(_slot(part.rstrip("?")), gap, optional=part.endswith("?")))
            gap = 0
    needs = [step.slot for step in steps if not step.optional]
    # The first is filled wherever the phrase is tried; of the others, long words are the rarest.
    rarest = max(needs[1:] or needs, key=lambda slot: slot.shortest)
    return Phrase(label, order, steps, frozenset(needs), rarest)


@cache
def _slot(alternatives: str) -> Slot:
    return Slot(_expand(alternatives))


@cache
def _class_slot(name: str) -> Slot:
    return _slot(f"@{name}")


@cache
def _expand(part: str) -> tuple[tuple[str, ...], ...]:
    """Every word sequence that one part of a phrase stands for."""
    if part.endswith("?"):
        return ((), *_expand(part[:-1]))
    if "|" in part:
        return tuple(entry for alternative in part.split("|") for entry in _expand(alternative))
    if part.startswith("@"):
        return tuple(entry for listed in _entries(_classes()[part[1:]]) for entry in _sequences(listed.split()))
    if "_" in part:
        return tuple(_sequences(part.split("_")))
    stem, *endings = part.split("/")
    return tuple((spelling(stem + ending),) for ending in ("", *(_USUAL_ENDINGS if endings == ["*"] else endings)))


def _sequences(parts: list[str]) -> Iterator[tuple[str, ...]]:
    return (sum(choice, ()) for choice in product(*map(_expand, parts)))


def _classes() -> dict[str, Listed]:
    return vocabulary.load("word_classes")


@cache
def _single_word_classes() -> dict[str, list[str]]:
    known: dict[str, list[str]] = {}
    for name in _classes():
        for entry in _expand(f"@{name}"):
            if len(entry) == 1:
                known.setdefault(entry[0], []).append(name)
    return known
