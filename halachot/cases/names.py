"""The names by which rulings call a case, and the name that a search gives."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from citations.parsing import litigants
from citations.parsing.leads import ANY_LEAD
from citations.parsing.names import GENERIC, name_of
from citations.text.plain import Plain

LONGEST_NAME = 5  # words
LONGEST_WORD = 40  # letters
# "In the Dolev rule", "the judgment in the matter of": perhaps a preposition, and then one lead or two.
_LEAD = re.compile(rf'^[ובלמשכה]{{0,2}}(?:{ANY_LEAD}) (?:ב?(?:{ANY_LEAD}) )?"?')
_VERSUS = re.compile(r" (?:נ'|נ\.|נגד) ?")


class SoughtName(NamedTuple):
    text: str  # without its lead
    words: tuple[str, ...]  # folded
    has_lead: bool


@lru_cache(maxsize=4096)
def called(short_form: str) -> str:
    """הלכת "חניון חיפה" gives חניון חיפה, and שם (ibid.) gives nothing."""
    plain = Plain(short_form).text.strip()
    lead = _LEAD.match(plain)
    return plain[lead.end() :].strip('" ') if lead else ""


@lru_cache(maxsize=4096)
def sides(parties: str) -> tuple[str, ...]:
    return tuple(side for side in _VERSUS.split(Plain(parties).text) if _tells(name_of(side)))


@lru_cache(maxsize=4096)
def party_name(parties: str) -> str:
    """What a lawyer would call a case that no ruling has named: its first party that is no public body."""
    telling = set(litigants.own_names(parties))
    names = ([word for word in side.split() if word in telling] for side in sides(parties))
    return " ".join(next(filter(None, names), [])[:LONGEST_NAME])


def name_words(names: Iterable[str]) -> str:
    """Each name on a line, with a space on both sides of each word."""
    return "\n".join(dict.fromkeys(f" {' '.join(name_of(name))} " for name in names))


def telling_words(words: Iterable[str]) -> set[str]:
    """Those by which a name is looked up: of הוועדה המקומית חיפה ("the Haifa local committee"), only חיפה."""
    return {word[:LONGEST_WORD] for word in words if word not in GENERIC}


def sought_name(query: str) -> SoughtName | None:
    """None when the query is too long for a name, or has only words such as "the State of Israel"."""
    plain = Plain(query).text.strip('" ?')
    name = called(plain)
    text = name or plain
    words = tuple(word for side in sides(text) for word in name_of(side))
    return SoughtName(text, words, bool(name)) if 0 < len(words) <= LONGEST_NAME else None


def _tells(words: tuple[str, ...]) -> bool:
    return not GENERIC.issuperset(words)
