"""Read a text as a sequence of words and phrases, and as a bag of weighted concepts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain, compress, count
from operator import not_
from typing import NamedTuple

from citations import vocabulary
from citations.text import hebrew
from halachot.matching.lexicon import FREQUENT_WEIGHT, Role, Word, entries, look_up, markers, separate, synonyms

Bag = dict[str, float]  # concept -> weight

_PIECES = re.compile(r"((?<!\d)[,.]|[,.](?!\d)|[:()–—;?!])")
_NONE: frozenset[str] = frozenset()
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")
_PUNCTUATION = {mark: Word(mark, key=mark, role=Role.STOP if mark in ".;?!" else Role.CLAUSE) for mark in ",:()–—.;?!"}


class _Phrase(NamedTuple):
    keys: tuple[str, ...]  # a synonym is held by its words' concepts, and a marker by their spelling
    meaning: Word


class _Token(NamedTuple):
    word: Word
    keys: tuple[str, str]
    phrases: dict[str, list[_Phrase]]  # those that it may open, by their second word
    seconds: frozenset[str]


def read(text: str) -> list[Word]:
    """The text's words and punctuation, with each known phrase as one word."""
    tokens = list(chain.from_iterable(map(_tokens, text.split())))
    if not tokens:
        return []
    singles, keys, _, seconds = zip(*tokens, strict=True)
    words: list[Word] = []
    resume = 0
    for at in compress(count(), map(not_, map(frozenset.isdisjoint, seconds, keys[1:]))):
        if at >= resume and (phrase := _phrase_at(tokens, at)):
            words += singles[resume:at]
            resume = at + len(phrase.keys)
            words.append(_as_written(phrase.meaning, singles[at:resume]))
    words += singles[resume:]
    return words


def bag(words: Iterable[Word]) -> Bag:
    return {word.concept: word.weight for word in words if word.concept}


def covered(concepts: Bag, other: Bag) -> float:
    """The share of a bag's weight that the other bag also holds."""
    return sum([weight for concept, weight in concepts.items() if concept in other]) / (sum(concepts.values()) or 1)


def count_weighty(weights: Iterable[float]) -> int:
    """How many of some concepts are more than stock words."""
    return sum([weight > FREQUENT_WEIGHT for weight in weights])


@cache
def objections() -> frozenset[str]:
    return frozenset(look_up(entry).concept for entry in entries(vocabulary.load("synonyms")["objections"]))


def possible_concepts(text: str) -> frozenset[str]:
    """Every concept that `read` could find in a text, and a few more, at a fraction of its cost."""
    return frozenset(chain.from_iterable(map(_possible, text.split())))


@lru_cache(hebrew.CACHED_WORDS)
def _possible(chunk: str) -> tuple[str, ...]:
    tokens = _tokens(chunk)
    opened = {phrase.meaning.concept for token in tokens for listed in token.phrases.values() for phrase in listed}
    return tuple(opened.union(token.word.concept for token in tokens))


def _phrase_at(tokens: list[_Token], at: int) -> _Phrase | None:
    for second in tokens[at + 1].keys:
        for phrase in tokens[at].phrases.get(second, ()):
            if len(phrase.keys) == 2:
                return phrase
            rest = tokens[at + 2 : at + len(phrase.keys)]
            if len(rest) == len(phrase.keys) - 2 and all(
                key in token.keys for key, token in zip(phrase.keys[2:], rest, strict=True)
            ):
                return phrase
    return None


@lru_cache(hebrew.CACHED_WORDS)
def _as_written(meaning: Word, words: tuple[Word, ...]) -> Word:
    return replace(meaning, lead=words[0].lead, text=" ".join(word.text for word in words))


@lru_cache(hebrew.CACHED_WORDS)
def _tokens(chunk: str) -> tuple[_Token, ...]:
    """The words of a run of text between blanks."""
    return tuple(map(_token, _words(chunk)))


@lru_cache(hebrew.CACHED_WORDS)
def _token(word: Word) -> _Token:
    keys = _keys(word)
    by_spelling, by_concept = _phrases().get(keys[0]), _phrases().get(keys[1], {})
    phrases = by_concept | by_spelling if by_spelling else by_concept
    return _Token(word, keys, phrases, frozenset(phrases) if phrases else _NONE)


def _words(text: str) -> Iterator[Word]:
    for piece in _PIECES.split(_THOUSANDS.sub("", text)):
        if piece in _PUNCTUATION:
            yield _PUNCTUATION[piece]
        elif piece.isalpha():
            yield from map(look_up, separate(piece))
        elif piece:
            for start, end, _ in hebrew.word_spans(piece):
                yield from map(look_up, separate(piece[start:end]))


def _keys(word: Word) -> tuple[str, str]:
    """A word's spelling, marked so as not to be taken for a concept, and its concept."""
    return "'" + hebrew.spelling(word.text).removeprefix(word.lead), word.key


@cache
def _phrases() -> dict[str, dict[str, list[_Phrase]]]:
    """The phrases of both vocabularies, longest first, by their first and second words."""
    meanings = {
        tuple(word.key for word in _words(entry)): Word(entry, concept, weight)
        for entry, concept, weight in synonyms()
        if " " in entry
    }
    for marker in markers().values():
        if len(words := list(_words(marker.text))) > 1:
            # One of a pair of opposites keeps what its weightiest word says of the subject.
            weightiest = Word("") if marker.role else max(words, key=lambda word: word.weight)
            main = meanings.get(tuple(word.key for word in words), weightiest)
            meaning = replace(marker, concept=main.concept, weight=main.weight)
            meanings[tuple(_keys(word)[0] for word in words)] = meaning
    phrases: dict[str, dict[str, list[_Phrase]]] = {}
    for keys in sorted(meanings, key=len, reverse=True):
        phrases.setdefault(keys[0], {}).setdefault(keys[1], []).append(_Phrase(keys, meanings[keys]))
    return phrases
