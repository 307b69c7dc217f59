"""The phrases of proposing.toml, as patterns."""

import re
from functools import cache

from citations import vocabulary
from citations.text.hebrew import fold, words
from citations.vocabulary import any_of

VOCABULARY = vocabulary.load("proposing")
_PREFIX = "ו?(?:כש|מש|ש)?"  # and; when, since, that


def spell(text: str) -> str:
    """The form of a text in which `pattern` searches."""
    return " ".join(words(text))


@cache
def pattern(*path: str) -> re.Pattern[str]:
    """Finds the phrases listed at this place of the vocabulary. Group 1 is the phrase without its prefix."""
    phrases = VOCABULARY
    for name in path:
        phrases = phrases[name]
    choices = any_of(" ".join(map(fold, phrase.split())) for phrase in phrases).replace(r"\*", r"\S*")
    return re.compile(rf"(?<!\S){_PREFIX}({choices})(?!\S)")


def as_written(*names: str) -> str:
    """A pattern for the phrases of these `wording` lists in unchanged text."""
    phrases = (phrase for name in names for phrase in VOCABULARY["wording"][name])
    choices = any_of(phrases).replace(r"\s", r"[\s\-־]+")
    return rf"(?:ו?{choices}(?![\w\"״]))"
