"""Whether two lists of parties are those of one case. Only words that tell litigants apart count."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import fuzz

from citations import vocabulary
from citations.parsing.venues import known_venue
from citations.text import hebrew

Words = tuple[str, ...]

_SAME_WORD = 80  # of 100: allows one letter in five, as between full and defective spelling
_SHORTEST_LOOSE_WORD = 4  # letters; a shorter word must be spelled the same
_LONGEST_KEY = 120  # characters
_BETWEEN_PARTIES = re.compile(r"""[;\n]|\sנ['׳’.]\s?|\sנגד\s""")  # "versus"


def _listed(name: str) -> re.Pattern[str]:
    words = hebrew.words(" ".join(vocabulary.load("parties")[name]))
    return re.compile(rf"[ולה]{{0,2}}(?:{'|'.join(words)})")


_GENERIC = _listed("generic")
_COMMON = _listed("common")
_LOCAL_BODY = _listed("local_bodies")


@dataclass(frozen=True, slots=True)
class _Parties:
    names: tuple[Words, ...]  # of each person or company
    words: Words  # those, and the words that many cases share, such as a local committee's town
    towns: frozenset[str]  # of the local committees, where the table of venues has them


def agree(cited: str, stored: str) -> bool | None:
    """None when either side has no telling word, as in פלוני נ' מדינת ישראל ("Anonymous v. the State").

    One local committee is a party to thousands of cases, so where both sides name a person or a company, one of
    these must be the same: שושני נ' הוועדה המקומית חיפה is not דולב נ' הוועדה המקומית חיפה.
    """
    one, other = _read(cited), _read(stored)
    if not one.names or not other.names:
        return share_a_word(cited, stored)
    if one.towns and other.towns and one.towns.isdisjoint(other.towns):
        return False
    return any(_same_name(name, theirs) for name in one.names for theirs in other.names)


def share_a_word(cited: str, stored: str) -> bool | None:
    """The looser test, for what may be a negative: a town is enough."""
    words, theirs = _read(cited).words, _read(stored).words
    if not words or not theirs:
        return None
    return any(_is_among(word, theirs) for word in words)


def bears_name(party_names: str, name: str) -> bool:
    """Whether the X of עניין X ("the matter of X") is among these parties."""
    sought = _read(name).words
    return bool(sought) and set(sought) <= set(_read(party_names).words)


def name_keys(party_names: str) -> list[str]:
    """One spelling of each person or company, to look it up by: אבנר דולב and דולב אבנר give the same."""
    return [" ".join(sorted(name))[:_LONGEST_KEY] for name in _read(party_names).names]


def first_litigant(party_names: str) -> str:
    return next(iter(name_keys(party_names)), "")


def same_opponent(party_names: str, others: str) -> bool:
    """Whether two cases that share their first litigant may have the same other side, and not two towns' committees."""
    one, other = _read(party_names), _read(others)
    shared = {word for name in one.names[:1] for word in name}
    words, theirs = set(one.words) - shared, set(other.words) - shared
    return not words or not theirs or any(_is_among(word, tuple(theirs)) for word in words)


def own_names(party_names: str) -> list[str]:
    """The words that name a person or a company, as they are written; or a town, if no other word tells."""
    parties = _read(party_names)
    telling = {word for name in parties.names for word in name} or set(parties.words)
    return [word for word in party_names.replace(";", " ").split() if telling.intersection(hebrew.words(word))]


@lru_cache(maxsize=20_000)
def _read(parties: str) -> _Parties:
    names, words, towns = [], [], set()
    for party in _BETWEEN_PARTIES.split(parties):
        written = hebrew.words(party)
        body_at = next((at for at, word in enumerate(written) if _LOCAL_BODY.fullmatch(word)), len(written))
        name, place = _telling(written[:body_at]), _telling(written[body_at:])
        names.append(tuple(word for word in name if not _COMMON.fullmatch(word)))
        words += name + place
        if "מקומית" in party:
            towns.add(known_venue(" ".join(place)))
    return _Parties(tuple(filter(None, names)), tuple(words), frozenset(towns - {""}))


def _telling(words: list[str]) -> list[str]:
    return [word for word in words if len(word) > 1 and not word.isdigit() and not _GENERIC.fullmatch(word)]


def _same_name(name: Words, theirs: Words) -> bool:
    """דולב is אבנר דולב, but אבנר שושני is not: a given name alone is not enough."""
    shared = [word for word in name if _is_among(word, theirs)]
    shorter = min(len(name), len(theirs))
    is_spaced_otherwise = "".join(name) == "".join(theirs)
    same_surname = name[-1] in shared or _same_word(name[0], theirs[-1])  # a cited name may run on into prose
    return len(shared) >= min(shorter, 2) or same_surname or is_spaced_otherwise


def _is_among(word: str, words: Words) -> bool:
    return any(_same_word(word, other) for other in words)


def _same_word(word: str, other: str) -> bool:
    shorter, longer = sorted((word, other), key=len)
    if longer in (shorter, f"ו{shorter}", f"ה{shorter}"):  # with "and" or "the"
        return True
    is_run_together = len(shorter) >= _SHORTEST_LOOSE_WORD and shorter in longer  # exports lose spaces
    return is_run_together or (len(longer) >= _SHORTEST_LOOSE_WORD and fuzz.ratio(word, other) >= _SAME_WORD)
