"""Matches the vocabulary's phrases against words. word_classes.toml explains the notation.

Phrases are matched word by word rather than compiled to regular expressions: thousands of inflected
forms would take most of a second to compile, and each would have to allow for every prefix.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, reduce
from itertools import chain, product
from operator import or_
from typing import NamedTuple

from citations import vocabulary
from citations.hebrew import fold

CITATION = "§"
STOPS = frozenset(";:?")
_KNOWN_WORDS = 1 << 16
_GAPS = {"..": 3, "...": 10}
_CONJUNCTION = ("ו", "ש", "וש", "כש", "וכש", "מש", "ומש")
_USUAL_ENDINGS = ("ה", "ת", "ו", "ים", "ות", "נו", "תי")
_END = "$"
_Tree = dict[str, "_Tree"]  # entries that begin alike share a branch
_PREPOSITION = ("ה", "ב", "ל", "מ", "כ", "מה", "כב", "שב", "של")


@dataclass(slots=True, eq=False)
class Word:
    text: str
    forms: frozenset[str]  # every way of taking off its prefixes; "-" marks those that may lose a preposition
    classes: frozenset[str]  # those of which it is a whole entry
    is_filler: bool
    is_break: bool  # it ends a clause


class Slot:
    """One position in a phrase: the word sequences that may fill it, by their first word."""

    def __init__(self, entries: Sequence[tuple[str, ...]]) -> None:
        self._tree: _Tree = {}
        for entry in entries:
            reduce(lambda node, form: node.setdefault(form, {}), (*entry, _END), self._tree)
        self._is_plain = all(len(entry) == 1 for entry in entries)
        self.firsts = frozenset(self._tree)
        self.telling = frozenset(max(entry, key=len) for entry in entries)

    def ends(self, words: Sequence[Word], at: int) -> Sequence[int]:
        """Where the entries that begin at a word end, the longest first. The word must be one of `firsts`."""
        if self._is_plain:
            return (at + 1,)
        ends: list[int] = []
        for form in self.firsts & words[at].forms:
            _descend(self._tree[form], words, at + 1, ends)
        return sorted(ends, reverse=True) if len(ends) > 1 else ends


def _descend(node: _Tree, words: Sequence[Word], at: int, ends: list[int]) -> None:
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
    after_object: bool


@dataclass(slots=True, eq=False)
class Phrase:
    label: str
    of_subject: bool = False
    of_object: bool = False
    steps: list[_Step] = field(default_factory=list)


_Opening = tuple[int, int, Phrase]  # its place in the book, the bits of the slots that it needs, and the phrase


class Found(NamedTuple):
    start: int
    end: int
    object_at: int  # where the phrase's object should begin
    phrase: Phrase


class Phrasebook:
    """Labelled phrases, indexed so that a sentence tries only those whose words it has."""

    def __init__(self, phrases: Mapping[str, str]) -> None:
        self._bits: dict[Slot, int] = {}
        self._tells: defaultdict[str, int] = defaultdict(int)
        self._opens: defaultdict[str, list[_Opening]] = defaultdict(list)
        parsed = [_parse(label, entry) for label, entries in phrases.items() for entry in _entries(entries)]
        for order, phrase in enumerate(parsed):
            needs = reduce(or_, (self._bit(step.slot) for step in phrase.steps if not step.optional))
            for form in phrase.steps[0].slot.firsts:
                self._opens[form].append((order, needs, phrase))
        self._look_up = lru_cache(_KNOWN_WORDS)(self._entry)

    def find(self, words: Sequence[Word]) -> list[Found]:
        """Every match, in the order of the text, and the longer first."""
        found, filled = [], 0
        # Backwards, so that `filled` holds only what the words from here on can fill.
        for at, entry in zip(range(len(words) - 1, -1, -1), map(self._look_up, reversed(words)), strict=True):
            if entry is None:
                continue
            filled |= entry[0]
            for _, needs, phrase in entry[1]:
                if needs & filled == needs and (match := _match(phrase.steps, 0, words, at, -1, -1)):
                    found.append(Found(at, match[0], match[0] if match[1] < 0 else match[1], phrase))
        return sorted(found, key=lambda match: (match.start, -match.end))

    def _bit(self, slot: Slot) -> int:
        if slot not in self._bits:
            self._bits[slot] = 1 << len(self._bits)
            for form in slot.telling:
                self._tells[form] |= self._bits[slot]
        return self._bits[slot]

    def _entry(self, each: Word) -> tuple[int, list[_Opening]] | None:
        """The slots that a word may help to fill, as bits, and the phrases that it may open."""
        tells, opens = 0, set()
        for form in each.forms:
            tells |= self._tells.get(form, 0)
            opens.update(self._opens.get(form, ()))
        return (tells, sorted(opens)) if tells or opens else None


def class_end(name: str, words: Sequence[Word], at: int) -> int:
    """Where the longest entry of a class that begins at a word ends, or 0."""
    wanted = _class_slot(name)
    if at >= len(words) or wanted.firsts.isdisjoint(words[at].forms):
        return 0
    return max(wanted.ends(words, at), default=0)


def has_class(name: str, words: Sequence[Word], start: int = 0, end: int | None = None) -> bool:
    """Whether an entry of a class begins at any word from `start` up to `end`."""
    wanted = _class_slot(name)
    is_other = wanted.firsts.isdisjoint
    return any(wanted.ends(words, at) for at, each in enumerate(words[start:end], start) if not is_other(each.forms))


@lru_cache(_KNOWN_WORDS)
def word(raw: str) -> Word:
    text = "," if raw[0].isspace() else _spell(raw)  # a dash between blanks reads as a comma
    bare = {text}
    if text.startswith(_CONJUNCTION):
        bare.update(text[n:] for n in range(1, min(4, len(text))) if text[:n] in _CONJUNCTION)
    if text.endswith(CITATION):
        bare.add(CITATION)
    nouns = [f"-{form[n:]}" for form in bare for n in (0, 1, 2) if not n or form[:n] in _PREPOSITION]
    forms = frozenset(bare.union(nouns))
    classes = frozenset(chain.from_iterable(filter(None, map(_single_word_classes().get, forms))))
    return Word(text, forms, classes, "filler" in classes, text in STOPS or "but" in classes)


@cache
def there_word() -> Word:
    """שם ("there") where it is a mention: both the plain word and a citation after "in"."""
    plain = word("שם")
    return replace(plain, forms=plain.forms | word(f"ב{CITATION}").forms)


def _match(steps: list[_Step], n: int, words: Sequence[Word], at: int, mark: int, gap: int) -> tuple[int, int] | None:
    """The end of the steps from the nth on, matched within `gap` words of a place, and where their object stands."""
    slot, _, optional, after_object = steps[n]
    is_last, left, reached = n + 1 == len(steps), gap, at if after_object else mark
    for place in range(at, len(words)):
        here = words[place]
        if not slot.firsts.isdisjoint(here.forms):
            for end in slot.ends(words, place):
                if match := (end, reached) if is_last else _match(steps, n + 1, words, end, reached, steps[n + 1].gap):
                    return match
        left -= not here.is_filler
        if left < 0 or (here.is_break and "ואילו" not in slot.firsts):  # "whereas" joins two clauses
            break
    if not optional:
        return None
    return (at, mark) if is_last else _match(steps, n + 1, words, at, mark, max(gap, steps[n + 1].gap))


def _spell(raw: str) -> str:
    return raw if raw in STOPS else fold(raw).replace("יי", "י").replace("וו", "ו")


def _entries(listed: str) -> list[str]:
    return [entry.strip() for entry in re.split("[;\n]", listed) if entry.strip()]


def _parse(label: str, entry: str) -> Phrase:
    phrase, gap, after_object = Phrase(label), 0, False
    for part in entry.split():
        if part == "<":
            phrase.of_subject = True
        elif part == ">":
            phrase.of_object = after_object = True
        elif part in _GAPS:
            gap = _GAPS[part]
        else:
            phrase.steps.append(_Step(_slot(part.rstrip("?")), gap, part.endswith("?"), after_object))
            gap, after_object = 0, False
    return phrase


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
    return tuple((_spell(stem + ending),) for ending in ("", *(_USUAL_ENDINGS if endings == ["*"] else endings)))


def _sequences(parts: list[str]) -> Iterator[tuple[str, ...]]:
    return (sum(choice, ()) for choice in product(*map(_expand, parts)))


def _classes() -> dict[str, str]:
    return vocabulary.load("word_classes")


@cache
def _single_word_classes() -> dict[str, list[str]]:
    known: dict[str, list[str]] = {}
    for name in _classes():
        for entry in _expand(f"@{name}"):
            if len(entry) == 1:
                known.setdefault(entry[0], []).append(name)
    return known
