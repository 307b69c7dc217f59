"""The one Hebrew normaliser, serving the matcher and search.

Hebrew attaches prepositions and articles to the front of a word and inflects its end, and writers
differ on the vowel letters ו and י. `words` leaves all that in place; `forms` gives every stem that
a word may have, and `terms` the likeliest one.
"""

import re
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from citations import vocabulary

CACHED_WORDS = 1 << 17
RAREST = 9.0  # the rarity of a stem that the table does not hold

POINTS = "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"  # niqqud and cantillation
# The soft hyphen, zero-width characters and direction marks. Spelled out, so that `str.strip` can take them too.
INVISIBLE = "\xad\u061c\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
_QUOTES = "\"'`׳״‘’“”„"
_WORD = re.compile(rf"[^\W_]+(?:(?:[{POINTS}]|[{INVISIBLE}{_QUOTES}]{{1,3}}(?=[^\W_]))[^\W_]*)*")
_SILENT = re.compile(f"[{POINTS}{INVISIBLE}{_QUOTES}]")
FINALS = str.maketrans("ךםןףץ", "כמנפצ")
_DOUBLED = re.compile("(?<=ו)ו|(?<=י)י")
_VOWEL_LETTERS = str.maketrans("", "", "וי")
_PLANNING_RARITY = 4.5
_SHORTEST_STEM = 3
_LONGEST_AFFIX = 6
_UNKNOWN_LETTER_COST = 2.6  # makes a shorter unknown stem likelier than a longer one


class WordReading(NamedTuple):
    """One way to take a word apart."""

    prefix: str
    stem: str
    ending: str
    cost: float  # of the prefix and ending: the higher, the less usual


@lru_cache(CACHED_WORDS)
def fold(word: str) -> str:
    """A word without points, marks, quotes, final letters and capitals."""
    return _SILENT.sub("", word).translate(FINALS).lower()


def words(text: str) -> list[str]:
    return list(map(fold, _WORD.findall(text)))


def word_spans(text: str) -> list[tuple[int, int, str]]:
    """Each of `words(text)`, after its start and end in the text."""
    return [(found.start(), found.end(), fold(found[0])) for found in _WORD.finditer(text)]


def terms(text: str) -> list[str]:
    """The likeliest stem of each word."""
    return list(map(term, _WORD.findall(text)))


@lru_cache(CACHED_WORDS)
def term(word: str) -> str:
    return defective(likeliest_reading(word).stem)


@lru_cache(CACHED_WORDS)
def forms(word: str) -> frozenset[str]:
    """Every plausible stem of a word. Two words match when their forms intersect.

    The stem table plays no part, so that rebuilding it leaves a search index valid.
    """
    return frozenset(defective(reading.stem) for reading in readings(word))


def spelling(word: str) -> str:
    """A folded word with וו and יי written once."""
    folded = fold(word)
    return _DOUBLED.sub("", folded) if "וו" in folded or "יי" in folded else folded


def defective(stem: str) -> str:
    """A stem without its inner vowel letters, unless too little would be left."""
    bare = stem[:1] + stem[1:-1].translate(_VOWEL_LETTERS) + stem[1:][-1:]
    return bare if len(bare) >= _SHORTEST_STEM else stem


def readings(word: str) -> tuple[WordReading, ...]:
    """Every way to take a word apart, the whole word first."""
    return _readings(spelling(word))


@lru_cache(64)  # a new word is asked about several times in a row
def _readings(word: str) -> tuple[WordReading, ...]:
    found = [WordReading("", word, "", 0.0)]
    prefixes, endings, short = _affixes()
    ends = [end for end in range(len(word), max(0, len(word) - _LONGEST_AFFIX), -1) if word[end:] in endings]
    for start in range(min(len(word), _LONGEST_AFFIX)):
        if (prefix := word[:start]) in prefixes:
            for end in ends:
                stem, ending = word[start:end], word[end:]
                is_stem = len(stem) >= _SHORTEST_STEM or stem in short or stem.isdigit()
                if is_stem and stem != word and not (ending and stem[-1].isdigit()):
                    found.append(WordReading(prefix, stem, ending, prefixes[prefix] + endings[ending]))
    return tuple(found)


def likeliest_reading(word: str) -> WordReading:
    table = _rarities()

    def cost(reading: WordReading) -> float:
        return reading.cost + table.get(reading.stem, RAREST + _UNKNOWN_LETTER_COST * (len(reading.stem) - 2))

    return min(readings(word), key=cost)


def rarity(stem: str) -> float:
    """The negative logarithm of the share of sentences that hold a stem."""
    return _rarities().get(stem, RAREST)


@cache
def _rarities() -> dict[str, float]:
    table = {stem: float(weight) for weight, stems in vocabulary.load("stems").items() for stem in stems.split()}
    planning = map(spelling, vocabulary.load("hebrew")["stems"]["planning"].split())
    return table | {stem: min(table.get(stem, RAREST), _PLANNING_RARITY) for stem in planning}


@cache
def _affixes() -> tuple[dict[str, float], dict[str, float], frozenset[str]]:
    """The cost of each prefix and of each ending, and the two-letter stems."""
    data = vocabulary.load("hebrew")
    slots = [[("", 0.0), *slot.items()] for slot in data["prefixes"].values()]
    prefixes = {"".join(letters for letters, _ in parts): sum(cost for _, cost in parts) for parts in product(*slots)}
    endings = {fold(ending): float(cost) for cost, listed in data["endings"].items() for ending in listed.split()}
    return prefixes, endings | {"": 0.0}, frozenset(words(data["stems"]["short"]))
