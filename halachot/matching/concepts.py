"""Read a text as a sequence of words and phrases, and as a bag of weighted concepts."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain

from citations import hebrew
from halachot.matching.lexicon import Role, Word, look_up, markers, separate, synonyms

Bag = dict[str, float]  # concept -> weight
# A word, under the two keys by which a phrase may hold it: its concept or spelling, and its exact spelling.
_Keyed = tuple[Word, str, str]
_Phrase = tuple[tuple[str, ...], bool, Word]  # its words' keys, whether they are exact, and its meaning

_PUNCTUATION = {mark: Word(mark, role=Role.CLAUSE) for mark in ",:()–—"} | {
    mark: Word(mark, role=Role.STOP) for mark in ".;?!"
}
_PIECES = re.compile(r"((?<!\d)[,.]|[,.](?!\d)|[:()–—;?!])")


def read(text: str) -> list[Word]:
    """The text's words and punctuation, with each known phrase as one word."""
    keyed = list(chain.from_iterable(map(_chunk, text.split())))
    phrases = _phrases()
    found, resume = [], 0
    for at, (word, loose, exact) in enumerate(keyed):
        if at < resume:
            continue
        if at + 1 < len(keyed):
            _, next_loose, next_exact = keyed[at + 1]
            for keys, is_exact, meaning in phrases.get((exact, next_exact)) or phrases.get((loose, next_loose), ()):
                parts = keyed[at : at + len(keys)]
                if len(keys) == 2 or keys == tuple(part[1 + is_exact] for part in parts):
                    word = _phrase(meaning, word.lead, " ".join([part[0].text for part in parts]))
                    resume = at + len(keys)
                    break
        found.append(word)
    return found


def bag(words: Iterable[Word]) -> Bag:
    return {word.concept: word.weight for word in words if word.concept}


def covered(concepts: Bag, other: Bag) -> float:
    """The share of a bag's weight that the other bag also holds."""
    return sum([concepts[concept] for concept in concepts.keys() & other]) / (sum(concepts.values()) or 1)


@lru_cache(hebrew.CACHED_WORDS)
def _phrase(meaning: Word, lead: str, text: str) -> Word:
    return replace(meaning, lead=lead, text=text)


@lru_cache(hebrew.CACHED_WORDS)
def _chunk(chunk: str) -> tuple[_Keyed, ...]:
    """The words of a run of text between blanks."""
    found: list[_Keyed] = []
    for piece in _PIECES.split(chunk):
        if piece in _PUNCTUATION:
            found.append((_PUNCTUATION[piece], piece, piece))
        else:
            piece = re.sub(r"(?<=\d),(?=\d{3})", "", piece)
            words = (look_up(part) for start, end, _ in hebrew.word_spans(piece) for part in separate(piece[start:end]))
            found += [(word, word.key, "'" + hebrew.spelling(word.text).removeprefix(word.lead)) for word in words]
    return tuple(found)


def _keys(entry: str, is_exact: bool) -> tuple[str, ...]:
    return tuple(keyed[1 + is_exact] for part in entry.split() for keyed in _chunk(part))


@cache
def _phrases() -> dict[tuple[str, ...], list[_Phrase]]:
    """The phrases of both vocabularies, longest first, by their first two words."""
    listed = [(entry, False, Word(entry, concept, weight)) for entry, concept, weight in synonyms() if " " in entry]
    meanings = {_keys(entry, is_exact=False): meaning for entry, _, meaning in listed}
    for marker in markers().values():
        if " " in marker.text:
            # A marker's phrase keeps what its weightiest word says of the subject.
            words = [word for part in marker.text.split() for word, _, _ in _chunk(part)]
            weightiest = Word("") if marker.role else max(words, key=lambda word: word.weight)
            main = meanings.get(_keys(marker.text, is_exact=False), weightiest)
            listed.append((marker.text, True, replace(marker, concept=main.concept, weight=main.weight)))
    phrases: dict[tuple[str, ...], list[_Phrase]] = {}
    for entry, is_exact, meaning in sorted(listed, key=lambda phrase: -phrase[0].count(" ")):
        keys = _keys(entry, is_exact)
        phrases.setdefault(keys[:2], []).append((keys, is_exact, meaning))
    return phrases
