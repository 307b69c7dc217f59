"""Matches the vocabulary's phrases against words. word_classes.toml explains the notation.

Phrases are matched word by word rather than compiled to regular expressions: thousands of inflected
forms would take most of a second to compile, and each would have to allow for every prefix.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from citations import vocabulary
from citations.hebrew import fold

CITATION = "§"
STOPS = frozenset(";:?")
_GAPS = {"..": 3, "...": 10}
_CONJUNCTION = ("ו", "ש", "וש", "כש", "וכש", "מש", "ומש")
_PREPOSITION = ("ה", "ב", "ל", "מ", "כ", "מה", "כב", "שב", "של")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    forms: frozenset[str]  # every way of taking off its prefixes; "-" marks those that may lose a preposition
    classes: frozenset[str]  # those of which it is a whole entry
    is_filler: bool
    is_break: bool  # it ends a clause


class Slot:
    """One position in a phrase: the word sequences that may fill it, by their first word."""

    def __init__(self, entries: Sequence[tuple[str, ...]]) -> None:
        self.rests: dict[str, list[tuple[str, ...]]] = {}
        for entry in sorted(entries, key=len, reverse=True):
            self.rests.setdefault(entry[0], []).append(entry[1:])
        self.firsts = frozenset(self.rests)
        self.telling = frozenset(max(entry, key=len) for entry in entries)

    def ends(self, words: Sequence[Word], at: int) -> Iterator[int]:
        for form in sorted(self.firsts & words[at].forms):
            for rest in self.rests[form]:
                end = at + 1
                for wanted in rest:
                    while end < len(words) and wanted not in words[end].forms and words[end].is_filler:
                        end += 1
                    if end == len(words) or wanted not in words[end].forms:
                        break
                    end += 1
                else:
                    yield end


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
    needs: frozenset[Slot] = frozenset()


class Found(NamedTuple):
    start: int
    end: int
    object_at: int  # where the phrase's object should begin
    phrase: Phrase


class Phrasebook:
    """Labelled phrases, indexed so that a sentence tries only those whose words it has."""

    def __init__(self, phrases: Mapping[str, str]) -> None:
        parsed = [_parse(label, entry) for label, entries in phrases.items() for entry in _entries(entries)]
        self._order = {phrase: n for n, phrase in enumerate(parsed)}
        self._by_slot: dict[Slot, list[Phrase]] = {}
        self._by_form: dict[str, list[Slot]] = {}
        for phrase in parsed:
            # The slot with the longest words is the least often filled.
            rarest = max(phrase.needs, key=lambda slot: min(map(len, slot.telling)))
            self._by_slot.setdefault(rarest, []).append(phrase)
        for needed in {slot for phrase in parsed for slot in phrase.needs}:
            for form in needed.telling:
                self._by_form.setdefault(form, []).append(needed)
        self._forms = frozenset(self._by_form)

    def find(self, words: Sequence[Word], forms: frozenset[str]) -> list[Found]:
        """Every match, in the order of the text. `forms` holds the forms of all the words."""
        filled = {slot for form in forms & self._forms for slot in self._by_form[form]}
        phrases = [p for slot in filled & self._by_slot.keys() for p in self._by_slot[slot] if p.needs <= filled]
        found = []
        places: dict[Slot, list[int]] = {}
        for phrase in sorted(phrases, key=self._order.__getitem__):
            first = phrase.steps[0].slot
            if first not in places:
                places[first] = [at for at, each in enumerate(words) if not first.firsts.isdisjoint(each.forms)]
            for at in places[first]:
                if match := _match(phrase.steps, words, at, -1, True):
                    found.append(Found(at, match[0], match[0] if match[1] < 0 else match[1], phrase))
        return sorted(found, key=lambda match: (match.start, -match.end))


def class_end(name: str, words: Sequence[Word], at: int) -> int:
    """Where the longest entry of a class that begins at a word ends, or 0."""
    wanted = _slot(f"@{name}")
    if at >= len(words) or wanted.firsts.isdisjoint(words[at].forms):
        return 0
    return max(wanted.ends(words, at), default=0)


@lru_cache(1 << 17)
def word(raw: str) -> Word:
    text = _spell(raw)
    bare = {text, *(text[n:] for n in range(1, min(4, len(text))) if text[:n] in _CONJUNCTION)}
    if text.endswith(CITATION):
        bare.add(CITATION)
    nouns = {form[n:] for form in bare for n in (1, 2) if form[:n] in _PREPOSITION}
    forms = frozenset(bare | {f"-{form}" for form in bare | nouns})
    known = _single_word_classes()
    classes = frozenset(name for form in forms for name in known.get(form, ()))
    return Word(text, forms, classes, "filler" in classes, text in STOPS or "but" in classes)


@cache
def there_word() -> Word:
    """שם ("there") where it is a mention: both the plain word and a citation after "in"."""
    plain = word("שם")
    return replace(plain, forms=plain.forms | word(f"ב{CITATION}").forms)


def _match(steps: Sequence[_Step], words: Sequence[Word], at: int, mark: int, first: bool) -> tuple[int, int] | None:
    """The end of the steps when matched from a word on, and the place of the object among them."""
    if not steps:
        return at, mark
    step, place = steps[0], at
    gap = step.gap
    while place < len(words):
        here = words[place]
        if not step.slot.firsts.isdisjoint(here.forms):
            for end in step.slot.ends(words, place):
                if match := _match(steps[1:], words, end, at if step.after_object else mark, False):
                    return match
        gap -= not here.is_filler
        if first or gap < 0 or (here.is_break and "ואילו" not in step.slot.firsts):
            break
        place += 1
    if step.optional:
        rest = [steps[1]._replace(gap=max(step.gap, steps[1].gap)), *steps[2:]] if steps[1:] else []
        return _match(rest, words, at, mark, first)
    return None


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
    phrase.needs = frozenset(step.slot for step in phrase.steps if not step.optional)
    return phrase


@cache
def _slot(alternatives: str) -> Slot:
    return Slot(_expand(alternatives))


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
    return tuple((_spell(stem + ending),) for ending in ("", *endings))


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
