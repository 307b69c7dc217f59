"""Venues: one name for each district or town, however it is abbreviated."""

import re
from functools import lru_cache

from citations import vocabulary
from citations.text.plain import letters
from citations.vocabulary import any_of

_WORDS = vocabulary.load("venues")
_SPELLINGS = {spelling: name for name, others in _WORDS["venues"].items() for spelling in (name, *others)}
_NAMES = {letters(spelling): name for spelling, name in _SPELLINGS.items()}
_FORUM_WORDS = frozenset(_WORDS["forum_words"])
_WORD = re.compile("[א-ת][א-ת\"'.]*")
_NOT_A_PLACE = re.compile(r"[^א-ת\"'.,\s-]|להלן|פורסם|הנ\"ל|לעיל|ראו|השופט|מאוחד")  # remarks that follow a type

PLACE = (
    any_of({re.sub("[ -]", " ", spelling) for spelling in _SPELLINGS} | {"תא", "חי", "ים"}).replace(
        r"\s", r"(?:\s?-\s?|\s)"
    )
    + "(?![א-ת])"
)


@lru_cache(maxsize=1024)
def known_venue(words: str) -> str:
    place = letters("".join(_place_words(words)))
    return _NAMES.get(place) or (_NAMES.get(place[1:], "") if place.startswith("ב") else "")


@lru_cache(maxsize=1024)
def read_venue(words: str) -> str:
    """For the brackets between a type and its number, where even a town that the table lacks is a venue."""
    if _NOT_A_PLACE.search(words):
        return ""
    return known_venue(words) or " ".join(_place_words(words))


def committee_district(venue: str) -> str:
    return str(_WORDS["committee_seats"].get(venue, venue))


def _place_words(words: str) -> list[str]:
    return [word for word in _WORD.findall(words) if word not in _FORUM_WORDS]
