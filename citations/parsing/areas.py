"""A ruling's practice area: planning law by its phrases, any other by the type of proceeding."""

from citations import vocabulary
from citations.parsing.keys import key_parts
from citations.terms import Area, Level

_PHRASES = {Area(area): phrases for area, phrases in vocabulary.load("areas").items()}
_CHARACTERS_PER_PHRASE = 8000  # rarer than this, a phrase is a passing remark


def read_area(body: str, key: str, level: Level) -> Area | None:
    counts = {area: sum(map(body.count, phrases)) for area, phrases in _PHRASES.items()}
    general = counts.pop(Area.PLANNING)
    particular = max(counts, key=counts.__getitem__)
    by_type = key_parts(key)[0].area
    floor = 1 if level is Level.COMMITTEE else 1 + len(body) // _CHARACTERS_PER_PHRASE
    if by_type is not Area.CRIMINAL and counts[particular] >= max(floor, general / 3):
        return particular
    return Area.PLANNING if general >= floor or level is Level.COMMITTEE else by_type
