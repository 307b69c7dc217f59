"""A text as the search index holds it.

Everything is written in small ASCII letters and digits. That halves its size, leaves nothing to an engine's
tokeniser or locale, and leaves a user's words no way to be read as query syntax.
"""

import hashlib
import sys
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from citations.text import hebrew

_SOURCES = ("text/hebrew.py", "vocabulary/hebrew.toml", "search/terms.py")
# Any change to the normaliser gives a new version, and the next rebuild indexes again.
VERSION = hashlib.sha256(
    "".join((files("citations") / name).read_text(encoding="utf-8") for name in _SOURCES).encode()
).hexdigest()[:12]

LONGEST_WORD = 40
HEAD, TAG, FOREIGN = "x", "y", "z"
BREAK = "|"  # between the parts of a record, so that no phrase spans two


class _Alphabet(dict[int, int | str]):
    def __missing__(self, letter: int) -> str:
        return f"{FOREIGN}{letter}{FOREIGN}"


_ALPHABET = _Alphabet(str.maketrans("אבגדהוזחטיכלמנסעפצקרשת0123456789", "abcdefghijklmnopqrstuv0123456789"))


class Indexed(NamedTuple):
    words: str  # in order, each between spaces: for phrases and ranking
    terms: str  # every stem that a word may have, once: for the inverted index


def index_text(text: str) -> Indexed:
    chunks = list(map(_chunk, text.split()))
    terms = dict.fromkeys(chain.from_iterable(map(itemgetter(1), chunks)))
    return Indexed(" " + "".join(map(itemgetter(0), chunks)), " ".join(terms))


def index_texts(texts: dict[int, str]) -> dict[int, Indexed]:
    return {pk: index_text(text) for pk, text in texts.items()}


def index_record(head: Iterable[str], body: Indexed, tags: Iterable[str] = ()) -> Indexed:
    """The head is what names a record. Its terms are held twice, so that a match there can be asked for."""
    parts = [index_text(part) for part in head]
    named = dict.fromkeys(term for part in parts for term in part.terms.split())
    terms = [*(HEAD + term for term in named), *named, *map(tag_term, tags), body.terms]
    return Indexed(BREAK.join(part.words for part in (*parts, body)), " ".join(terms))


def tag_term(tag: str) -> str:
    return TAG + hashlib.sha256(" ".join(hebrew.words(tag)).encode()).hexdigest()[:16]


def code(stem: str) -> str:
    return stem[:LONGEST_WORD].translate(_ALPHABET)


def skeleton(word: str) -> str:
    """A word as phrases compare it: whole, but in either spelling."""
    return code(hebrew.defective(hebrew.spelling(word)))


@lru_cache(hebrew.CACHED_WORDS)
def _chunk(chunk: str) -> tuple[str, tuple[str, ...]]:
    """The words and the terms of what stands between two spaces."""
    words = list(map(_word, hebrew.words(chunk)))
    if len(words) == 1:
        return words[0]
    return "".join(map(itemgetter(0), words)), tuple(chain.from_iterable(map(itemgetter(1), words)))


@lru_cache(hebrew.CACHED_WORDS)
def _word(word: str) -> tuple[str, tuple[str, ...]]:
    return f"{skeleton(word)} ", tuple(sorted([sys.intern(code(form)) for form in hebrew.forms(word)]))
