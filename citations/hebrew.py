"""The one Hebrew normaliser, serving the matcher and search.

Hebrew attaches prepositions and articles to the front of a word and inflects its end, and writers
differ on the vowel letters ו and י. `words` leaves all that in place; `forms` gives every stem that
a word may have, and `terms` the likeliest one.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

_POINTS = "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"  # niqqud and cantillation
_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff"
_QUOTES = "\"'`׳״‘’“”„"
_WORD = re.compile(rf"[^\W_](?:[^\W_]|[{_POINTS}]|[{_INVISIBLE}{_QUOTES}]{{1,3}}(?=[^\W_]))*")
_SILENT = re.compile(f"[{_POINTS}{_INVISIBLE}{_QUOTES}]")
_FINALS = str.maketrans("ךםןףץ", "כמנפצ")

# and; that / when; in, as, to, from, the
_PREFIXES = frozenset(
    conjunction + relative + preposition
    for conjunction in ("", "ו")
    for relative in ("", "ש", "כש", "מש", "לכש")
    for preposition in ("", "ב", "כ", "ל", "מ", "ה", "מה")
)
# Gender, number and possessive endings, with final letters folded.
_SUFFIXES = frozenset(
    ["", "ה", "ת", "י", "ו", "ימ", "ות", "ית", "יה", "יו", "תו", "תה", "תמ", "תנ", "מ", "נ", "יות", "יימ", "יהמ", "יהנ"]
) | {"ותיו", "ותיה", "ותיהמ", "ותיהנ", "ותו", "ותה", "ותמ", "ותנ", "ויות", "נו", "ינו"}
_SHORTEST_STEM = 3
_CACHED_WORDS = 1 << 18


@lru_cache(_CACHED_WORDS)
def fold(word: str) -> str:
    """A word without points, marks, quotes, final letters and capitals."""
    return _SILENT.sub("", word).translate(_FINALS).lower()


def words(text: str) -> list[str]:
    return list(map(fold, _WORD.findall(text)))


def word_spans(text: str) -> Iterator[tuple[int, int, str]]:
    """Each of `words(text)`, after its start and end in the text."""
    return ((found.start(), found.end(), fold(found[0])) for found in _WORD.finditer(text))


def terms(text: str) -> list[str]:
    return list(map(term, words(text)))


@lru_cache(_CACHED_WORDS)
def term(word: str) -> str:
    """The likeliest stem of a word."""
    return min(forms(word), key=lambda stem: (max(len(stem), _SHORTEST_STEM), -len(stem), stem))


@lru_cache(_CACHED_WORDS)
def forms(word: str) -> frozenset[str]:
    """Every plausible stem of a word. Two words match when their forms intersect."""
    word = fold(word)
    if not "א" <= word[:1] <= "ת":
        return frozenset([word])
    stems = {
        word[start:end]
        for start in range(len(word))
        if word[:start] in _PREFIXES
        for end in range(start + _SHORTEST_STEM, len(word) + 1)
        if word[end:] in _SUFFIXES
    }
    return frozenset(map(_defective, stems | {word}))


def _defective(stem: str) -> str:
    bare = stem[0] + re.sub("[וי]", "", stem[1:-1]) + stem[-1]
    return bare if len(bare) >= _SHORTEST_STEM else stem
