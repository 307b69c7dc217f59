"""The terms of a rule: the words that say what it is about and how far it reaches."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from citations import vocabulary
from citations.text import hebrew
from halachot.matching.concepts import possible_concepts, read
from halachot.matching.lexicon import Word, entries, look_up

ART = "§"  # opens the concept of a term of art
_LONG_WORD = re.compile("[א-ת]{6,24}")


class _TermOfArt(NamedTuple):
    concept: str
    needs: list[list[frozenset[str]]]  # each way in which a statement may have it
    spelled_out: frozenset[str]
    forms: frozenset[str]
    confines: bool

    def is_begun_by(self, word: Word) -> bool:
        return any(word.concept in needed for way in self.needs for needed in way)

    def is_spelled_out_by(self, word: Word) -> bool:
        return _term(word) in self.spelled_out or hebrew.spelling(word.text).removeprefix("ו") in self.forms


def with_terms_only(words: list[Word]) -> list[Word]:
    """The same words, of which only the terms keep a concept.

    "A legal question of public importance, beyond the parties" is one term, at the first word that it needs.
    """
    arts = _arts_in(words)
    unplaced = {art.concept for art in arts}
    result = []
    for word in words:
        concept = _term(word)
        spelling_out = [art for art in arts if concept and art.is_spelled_out_by(word)]
        if spelling_out or concept in _manner():
            concept = next(
                (art.concept for art in spelling_out if art.concept in unplaced and art.is_begun_by(word)), ""
            )
            unplaced.discard(concept)
        result.append(word if concept == word.concept else replace(word, concept=concept))
    return result + [Word("", concept) for concept in sorted(unplaced)]


def is_threshold(word: Word) -> bool:
    """Whether it is a term of art that says "only" by itself."""
    return word.concept.startswith(ART) and any(art.confines for art in _terms_of_art() if art.concept == word.concept)


def without_stock_words(text: str) -> str:
    return _stock().sub(" ", text)


def unglued(text: str) -> str:
    """Parts the words that an old ruling ran together, if the text then has a term of art.

    Elsewhere a rare word may only look like two common ones, and parting it would lose a term.
    """
    concepts = possible_concepts(text)
    if all(way[0].isdisjoint(concepts) for art in _terms_of_art() for way in art.needs):
        return text
    parted = _LONG_WORD.sub(lambda found: _parted(found[0]), text)
    return parted if parted != text and _arts_in(read(parted)) else text


def _arts_in(words: list[Word]) -> list[_TermOfArt]:
    held = {word.concept for word in words}
    return [art for art in _terms_of_art() if any(all(needed & held for needed in way) for way in art.needs)]


@lru_cache(hebrew.CACHED_WORDS)
def _parted(text: str) -> str:
    if _is_familiar(text) or hebrew.rarity(hebrew.term(text)) < hebrew.RAREST:
        return text
    halves = [(text[:at], text[at:]) for at in range(2, len(text) - 1)]
    familiar = [pair for pair in halves if all(map(_is_familiar, pair))]
    # A "not" must not be lost: הבקשהאינה is הבקשה and אינה, and not הבקש and האינה.
    return " ".join(max(familiar, key=lambda pair: any(look_up(half).role for half in pair), default=[text]))


def _is_familiar(text: str) -> bool:
    word = look_up(text)
    return not word.concept or word.concept in _manner() or any(art.is_spelled_out_by(word) for art in _terms_of_art())


@cache
def _stock() -> re.Pattern[str]:
    listed = (entry for line in vocabulary.load("families")["stock"] for entry in entries(line["words"]))
    return re.compile(rf"\bו?(?:{'|'.join(map(re.escape, listed))})\b")


@lru_cache(hebrew.CACHED_WORDS)
def _term(word: Word) -> str:
    if not word.concept:
        return _telling().get(word.key, "")
    readings = [reading for part in word.text.split() for reading in hebrew.readings(hebrew.spelling(part))]
    stems = {reading.stem + ending for reading in readings for ending in ("", reading.ending)}
    return word.concept + "".join(sorted(stems & _apart()))


@cache
def _apart() -> frozenset[str]:
    listed = (entry for line in vocabulary.load("families")["apart"] for entry in entries(line["words"]))
    return frozenset(map(hebrew.spelling, listed))


def _concepts(listed: str) -> frozenset[str]:
    return frozenset(_term(word) for entry in entries(listed) for word in read(entry)) - {""}


@cache
def _manner() -> frozenset[str]:
    return frozenset().union(*(_concepts(line["words"]) for line in vocabulary.load("families")["manner"]))


@cache
def _telling() -> dict[str, str]:
    """By the key under which the lexicon holds an empty word."""
    keys = {word.key for entry in entries(vocabulary.load("families")["telling"]) for word in read(entry)}
    return {key: "'" + hebrew.term(key) for key in keys}


@cache
def _terms_of_art() -> list[_TermOfArt]:
    return [
        _TermOfArt(
            ART + art["name"],
            [list(map(_concepts, way)) for way in art["needs"]],
            _concepts(art["spelled_out"]),
            frozenset(map(hebrew.spelling, entries(art.get("forms", "")))),
            art.get("confines", False),
        )
        for art in vocabulary.load("families")["terms_of_art"]
    ]
