"""The terms of a rule: the words that say what it is about and how far it reaches."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from citations import vocabulary
from citations.text import hebrew
from halachot.matching.concepts import read
from halachot.matching.lexicon import Word, entries

ART = "§"  # opens the concept of a term of art


class _TermOfArt(NamedTuple):
    concept: str
    needs: list[frozenset[str]]
    spelled_out: frozenset[str]


def with_terms_only(words: list[Word]) -> list[Word]:
    """The same words, of which only the terms keep a concept.

    "A legal question of public importance, beyond the parties" is one term, at the place of its first word.
    """
    held = {word.concept for word in words}
    arts = [art for art in _terms_of_art() if all(needed & held for needed in art.needs)]
    unplaced = {art.concept for art in arts}
    result = []
    for word in words:
        concept = word.concept or _telling().get(word.key, "")
        spelling_out = [art.concept for art in arts if concept in art.spelled_out]
        if spelling_out or concept in _manner():
            concept = next((art for art in spelling_out if art in unplaced), "")
            unplaced.discard(concept)
        result.append(word if concept == word.concept else replace(word, concept=concept))
    return result + [Word("", concept) for concept in sorted(unplaced)]


def _concepts(listed: str) -> frozenset[str]:
    return frozenset(word.concept for entry in entries(listed) for word in read(entry) if word.concept)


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
        _TermOfArt(ART + art["name"], list(map(_concepts, art["needs"])), _concepts(art["spelled_out"]))
        for art in vocabulary.load("families")["terms_of_art"]
    ]
