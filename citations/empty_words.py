"""Tell the words that say what a rule is about from those that only carry the sentence."""

from functools import cache, lru_cache
from itertools import islice

from citations import hebrew, vocabulary

_PREFIXES = [lead + letter for letter in ("", "ה", "ב", "ל") for lead in ("", "ו", "ש", "וש", "כש", "וכש", "מש", "ומש")]


@cache
def empty_words() -> frozenset[str]:
    listed = vocabulary.load("empty_words").values()
    return frozenset(hebrew.spelling(word) for words in listed for word in words.split())


@lru_cache(hebrew.CACHED_WORDS)
def empty_stem(word: str) -> str:
    """The listed empty word that this one is, with or without a prefix, or "" when it has content."""
    spelled = hebrew.spelling(word)
    stems = (spelled.removeprefix(prefix) for prefix in _PREFIXES if spelled.startswith(prefix))
    return next((stem for stem in stems if stem in empty_words()), "")


def has_content(text: str, fewest: int) -> bool:
    """Whether a text has at least so many words that are neither empty nor numbers."""
    return next(islice(filter(_is_content, text.split()), fewest - 1, None), None) is not None


@lru_cache(hebrew.CACHED_WORDS)
def _is_content(chunk: str) -> bool:
    return any(word.isalpha() and not empty_stem(word) for word in hebrew.words(chunk))
