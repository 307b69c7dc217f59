"""Where a text answers a query."""

import re
from itertools import islice

from citations.search.query import Query
from citations.search.terms import skeleton
from citations.text import hebrew

BEFORE, AFTER = 120, 260  # characters of an excerpt
MOST_PLACES = 40  # of each word, in which to look for the best excerpt
LONGEST_READ = 300_000  # characters

_FINAL = {letter: f"[{letter}{final}]" for final, letter in zip("ךםןףץ", "כמנפצ", strict=True)}
_PASSED_OVER = "[וי\u0591-\u05c7\"'׳״]{0,5}"  # vowel letters, points and quotation marks


def highlights(text: str, query: Query) -> list[tuple[int, int]]:
    words = hebrew.word_spans(text)
    stems = {stem for concept in query.concepts for stem in concept.stems | concept.relatives}
    spans = [(start, end) for start, end, word in words if not stems.isdisjoint(hebrew.forms(word))]
    skeletons = [skeleton(word) for _, _, word in words] if query.phrases else []
    for phrase in query.phrases:
        for at, first in enumerate(skeletons):
            if first in phrase.openings and skeletons[at + 1 : at + len(phrase.words)] == phrase.rest:
                spans.append((words[at][0], words[at + len(phrase.rest)][1]))
    return spans


def excerpt(text: str, query: Query) -> str:
    """A few lines that hold as many of the query's words as any, or else the opening."""
    patterns = ["|".join(map(_loosely, sorted(concept.stems))) for concept in query.concepts]
    patterns += [r"\W{1,9}".join(_loosely(hebrew.spelling(word)) for word in phrase.words) for phrase in query.phrases]
    places = [
        [found.start() for found in islice(re.compile(pattern).finditer(text, 0, LONGEST_READ), MOST_PLACES)]
        for pattern in patterns
    ]

    def nearness(at: int) -> tuple[int, int]:
        gaps = [min((other - at for other in found if other >= at), default=AFTER) for found in places]
        return sum(min(gap, AFTER) for gap in gaps), at

    candidates = sorted({at for found in places for at in found}, key=nearness)
    cuts = (_around(text, at) for at in candidates[:10])
    return next((cut for cut in cuts if highlights(cut, query)), _around(text, 0))


def _loosely(stem: str) -> str:
    """Quick to search a long text for. It may also find other words."""
    letters = stem[0] + re.sub("[וי]", "", stem[1:-1]) + stem[1:][-1:]
    return _PASSED_OVER.join(_FINAL.get(letter) or re.escape(letter) for letter in letters)


def _around(text: str, at: int) -> str:
    start, end = max(at - BEFORE, 0), at + AFTER
    words = text[start:end].split()
    # The word at either edge may be cut short.
    first, last = int(start > 0), len(words) - int(end < len(text))
    return " ".join(["…"] * first + words[first:last] + ["…"] * (len(words) - last))
