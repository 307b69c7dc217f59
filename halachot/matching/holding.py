"""Whether a ruling holds a passage of its own text, or only reports or rejects it."""

import re
from functools import lru_cache

from citations import vocabulary
from citations.terms import Voice
from citations.treatment import Structure
from halachot.matching import locate_quote
from halachot.matching.quotes import Span

_MOST_PLACES = 4
_LEAD = 90  # characters before a passage in which its ruling may disown it
_DISOWNS = re.compile(
    r"(?<![א-ת])[וש]?(?:{})[^.:;]{{0,45}}?(?:\sכי|\sש-?|לפי[הו])[\s:\"]*$".format(
        "|".join(vocabulary.load("holding")["disowning"])
    )
)
_structure = lru_cache(1)(Structure)  # a ruling's halachot are read one after another


def where_held(text: str, quote: str, first: Span) -> Span | None:
    """The first of a quote's places at which the majority says it in its own voice."""
    start, end = first
    for _ in range(_MOST_PLACES):
        is_own = _structure(text).voice_at((start + end) // 2) == Voice.COURT
        if is_own and not _DISOWNS.search(text, max(0, start - _LEAD), start):
            return start, end
        if (later := locate_quote(text[end:], quote)) is None:
            break
        start, end = end + later[0], end + later[1]
    return None
