"""What each word and phrase means to the matcher: its concept, its weight and its part in a denial."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, lru_cache

from citations import vocabulary
from citations.text import hebrew
from citations.text.empty_words import empty_stem, empty_words
from citations.text.roots import root

FREQUENCY = "frequency"  # the axis of "always" and "rarely"

_COMMONPLACE_WEIGHT = 1.5
FREQUENT_WEIGHT = 2.5
_LISTED_WEIGHT = 4.5  # the stem table's rulings say little about how rare a planning term is in its own field
_HEAVIEST = 5.5
_LEADS = ("", "ו", "ש", "וש", "כש", "וכש", "מש", "ומש")  # and, that, when, since
_LONG_STEM = 4
_SHORTEST_JOINED, _LONGEST_JOINED = 9, 24
_INNER_FINAL = re.compile("(?<=[א-ת])[ךםןףץ](?=[א-ת]{2})")


class Role(StrEnum):
    """The keys of polarity.toml's roles, and punctuation."""

    NONE = ""
    NEGATION = "negation"
    WITHOUT = "without"
    HINDRANCE = "hindrance"
    LACK = "lack"
    SEQUENCE = "sequence"
    EXCEPTION = "exception"
    LIMIT = "limit"
    CONDITION = "condition"
    CONCESSION = "concession"
    EVEN = "even"
    CLAUSE = "clause"
    UNASSERTED = "unasserted"
    IDIOM = "idiom"
    STOP = "stop"


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """A word or a phrase."""

    text: str
    concept: str = ""  # empty for a word that says nothing of the subject
    weight: float = 0.0
    key: str = ""  # by which a phrase holds it, whatever its prefix
    lead: str = ""  # an attached "and", "that" or "when"
    role: Role = Role.NONE
    axis: str = ""  # the pair of opposites that it belongs to
    affirms: bool = True  # its side of that pair


def entries(listed: str) -> list[str]:
    return [entry.strip() for entry in listed.split(",")]


@lru_cache(hebrew.CACHED_WORDS)
def look_up(text: str) -> Word:
    word = _plain(text)
    marker = markers().get(hebrew.spelling(text))
    if marker:
        word = replace(word, lead="")
    elif not (marker := markers().get(hebrew.spelling(text)[len(word.lead) :])):
        return word
    return replace(word, role=marker.role, axis=marker.axis, affirms=marker.affirms)


def is_listed(concept: str) -> bool:
    """Whether it is a line of synonyms.toml, and not the root of a word that the vocabulary lacks."""
    return concept.startswith("=")


def separate(text: str) -> list[str]:
    """The two words that an old ruling ran together at the end of a line, or else the one word."""
    if joint := _INNER_FINAL.search(text):
        return [text[: joint.end()], text[joint.end() :]]
    if _SHORTEST_JOINED <= len(text) <= _LONGEST_JOINED and _cost(text) is None:
        known = [
            (first + second, [text[:at], text[at:]])
            for at in range(2, len(text) - 1)
            if (first := _cost(text[:at])) and (second := _cost(text[at:]))
        ]
        return min(known)[1] if known else [text]
    return [text]


@lru_cache(hebrew.CACHED_WORDS)
def _cost(text: str) -> float | None:
    """How unusual a word is, or None when its stem is unknown."""
    reading = hebrew.likeliest_reading(text)
    if empty_stem(text) or hebrew.spelling(text) in _thesaurus()[0]:
        return 1 + reading.cost
    rarity = hebrew.rarity(reading.stem)
    return rarity + reading.cost if rarity < hebrew.RAREST else None


@cache
def markers() -> dict[str, Word]:
    """The entries of polarity.toml, by their spelling."""
    data = vocabulary.load("polarity")
    found = {
        hebrew.spelling(entry): Word(entry, role=Role(role))
        for role, listed in data["roles"].items()
        for entry in entries(listed)
    }
    for pair in data["opposites"]:
        axis = FREQUENCY if pair.get("is_frequency") else "±" + entries(pair["yes"])[0]
        for side in ("yes", "no"):
            for entry in entries(pair[side]):
                listed = found.get(hebrew.spelling(entry), Word(entry))
                found[hebrew.spelling(entry)] = replace(listed, axis=axis, affirms=side == "yes")
    return found


def synonyms() -> Iterator[tuple[str, str, float]]:
    """Each entry of synonyms.toml, with its concept and weight."""
    data = vocabulary.load("synonyms")
    for section, weight in (
        ("commonplace", _COMMONPLACE_WEIGHT),
        ("frequent", FREQUENT_WEIGHT),
        ("concepts", _LISTED_WEIGHT),
    ):
        for line in map(entries, data[section]):
            yield from ((entry, "=" + line[0], weight) for entry in line)
    for number, listed in data["numbers"].items():
        yield from ((entry, number, _LISTED_WEIGHT) for entry in entries(listed))


def _plain(text: str) -> Word:
    """A word, apart from what polarity.toml says of it."""
    spelled = hebrew.spelling(text)
    # A listed word is read whole: שאלה is "question", not "that" and "these".
    empty = empty_stem(spelled) if spelled in empty_words() or spelled not in _thesaurus()[0] else ""
    reading = hebrew.likeliest_reading(spelled)
    prefix = spelled.removesuffix(empty) if empty else reading.prefix
    lead = max((lead for lead in _LEADS if prefix.startswith(lead)), key=len)
    if empty:
        return Word(text, key=empty, lead=lead)
    concept, weight = _concept(spelled, reading)
    return Word(text, concept, weight, key=concept, lead=lead)


def _concept(spelled: str, likeliest: hebrew.WordReading) -> tuple[str, float]:
    by_spelling, by_root = _thesaurus()
    # A longer prefix than the likeliest one would read משפט ("law") as "from" and שפט.
    # The article is safe before a long stem.
    readings = [
        reading
        for reading in hebrew.readings(spelled)
        if len(reading.prefix) <= len(likeliest.prefix)
        or (reading.prefix == likeliest.prefix + "ה" and len(reading.stem) >= _LONG_STEM)
    ]
    # "That" is a rare prefix in the stem table, which would take שעלות ("that the cost") for a word of its own.
    after_that = spelled[1:] if spelled.startswith("ש") and spelled not in by_spelling else ""
    if len(after_that) >= _LONG_STEM and after_that in by_spelling:
        return by_spelling[after_that]
    for reading in sorted(readings, key=lambda reading: -len(reading.stem)):
        if reading.stem in by_spelling:
            return by_spelling[reading.stem]
    key = root(likeliest.stem)
    if len(key) >= _LONG_STEM and hebrew.rarity(likeliest.stem) == hebrew.RAREST:
        key = key.removeprefix("ש")
    with_ending = root(likeliest.stem + likeliest.ending)  # the last letter of ישלם ("will pay") is no ending
    return by_root.get(key) or by_root.get(with_ending) or (key, min(hebrew.rarity(likeliest.stem), _HEAVIEST))


@cache
def _thesaurus() -> tuple[dict[str, tuple[str, float]], dict[str, tuple[str, float]]]:
    """The single words of synonyms.toml, by spelling and by root. The first listed wins."""
    single = [(hebrew.spelling(entry), (concept, weight)) for entry, concept, weight in synonyms() if " " not in entry]
    by_spelling = dict(reversed(single))
    by_root: dict[str, tuple[str, float]] = {}
    for spelled, meaning in single:
        if not meaning[0].isdigit():
            stem = re.sub("(?<=...)(?:ה|ות|ימ|ת)$", "", spelled)
            by_spelling.setdefault(stem, meaning)
            by_root.setdefault(root(stem), meaning)
    return by_spelling, by_root
