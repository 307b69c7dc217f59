"""Tell the words that say what a rule is about from those that only carry the sentence."""

from functools import cache, lru_cache
from itertools import islice

from citations import vocabulary
from citations.text import hebrew

_PREFIXES = [lead + letter for letter in ("", "ה", "ב", "ל") for lead in ("", "ו", "ש", "וש", "כש", "וכש", "מש", "ומש")]


@cache
def empty_words() -> frozenset[str]:
    listed = vocabulary.load("empty_words").values()
    return frozenset(hebrew.spelling(word) for words in listed for word in words.split())


def empty_stem(word: str) -> str:
    """The listed empty word that this one is, with or without a prefix, or "" when it has content."""
    return _stems().get(hebrew.spelling(word), "")


@cache
def _stems() -> dict[str, str]:
    """Where two prefixes give the same word, the one listed first wins."""
    return {prefix + stem: stem for prefix in reversed(_PREFIXES) for stem in empty_words()}


def has_content(text: str, fewest: int) -> bool:
    """Whether a text has at least so many words that are neither empty nor numbers."""
    return next(islice(filter(_is_content, text.split()), fewest - 1, None), None) is not None


@lru_cache(hebrew.CACHED_WORDS)
def _is_content(chunk: str) -> bool:
    return any(word.isalpha() and not empty_stem(word) for word in hebrew.words(chunk))
