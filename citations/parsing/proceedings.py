"""Proceeding types: those of the table, and others by their shape."""

import re
from dataclasses import dataclass
from functools import lru_cache

from citations import vocabulary
from citations.terms import Area, Level
from citations.text.plain import letters


@dataclass(frozen=True, slots=True)
class Proceeding:
    designator: str  # as it stands in a key
    spelling: str
    tier: str = "unknown"
    level: Level = Level.UNKNOWN
    area: Area | None = None

    @property
    def known(self) -> bool:
        return self.tier != "unknown"

    @property
    def heard_below(self) -> bool:
        """Whether lower courts use this type of the Supreme Court's too."""
        return self.spelling in HEARD_BELOW


def _designator(spelling: str) -> str:
    return re.sub("גצ$", "גץ", letters(spelling))  # only the High Court's types keep their final letter


_WORDS = vocabulary.load("proceedings")
_TABLE = {
    letters(spelling): Proceeding(
        _designator(spelling),
        spelling,
        group["tier"],
        Level[group.get("level", "unknown").upper()],
        Area(group["area"]) if "area" in group else None,
    )
    for group in _WORDS["group"]
    for spelling in group["types"]
}
_MISTAKABLE = {letters(spelling) for spelling in _WORDS["mistakable"]}
_NOT_PROCEEDINGS = {(letters(word), word.endswith("'")) for word in _WORDS["not_proceedings"]}
_MISREAD = {_designator(spelling): entry for spelling, entry in _WORDS["misread"].items()}
IN_WORDS = {phrase: _TABLE[letters(spelling)] for phrase, spelling in _WORDS["in_words"].items()}
HEARD_BELOW: dict[str, str] = _WORDS["heard_below"]
COMMITTEE_DESIGNATORS = [one.designator for one in _TABLE.values() if one.level is Level.COMMITTEE]
UNTYPED = Proceeding("", "", "admin")
LTD = "בעמ"  # the designator of a type, and also the end of a company's name

PREFIX = "ו?(?:כש|ש)?[בלמכה]?"  # and; when, that; in, to, from, as, the
_PREFIX = re.compile(PREFIX)
_SURE_PREFIX = re.compile("ו?ש?[בל]|ו")
_ABBREVIATION = re.compile(
    r"""[א-ת]+["']{1,2}[א-ת]|[א-ת]{1,3}(?:\.[א-ת]{1,2})+\.?|[א-ת]{1,3}'|ב?[א-ת]\.(?<![א-ה]\.)|[א-ת]{3,}\.[א-ת]\.?"""
)
_SHORT_WORDS = frozenset(map(letters, ("ראו", "ראה", "את", "גם", "של", "על", "כי", "וכן")))  # see, also, of, on...
_HEBREW_YEAR = re.compile("[בלמ]?ה?תש[א-צ]{1,2}")


def proceeding_of(designator: str) -> Proceeding:
    stem = letters(designator)
    if not stem:
        return UNTYPED
    return _TABLE.get(stem) or Proceeding(_designator(stem), f'{stem[:-1]}"{stem[-1]}' if len(stem) > 1 else f"{stem}'")


@lru_cache(maxsize=4096)
def read_type(word: str, unprefixed: bool) -> tuple[Proceeding, int] | None:
    """The type that ends this word, and where in the word it starts.

    `unprefixed` says that the words before it leave no room for an attached preposition.
    """
    stem = letters(word)
    marked = not word.isalpha()
    cuts = [cut for cut in range(min(len(stem), 5)) if _PREFIX.fullmatch(word, 0, cut) and word[cut].isalpha()]
    if _HEBREW_YEAR.fullmatch(stem):
        return None
    for cut in cuts:
        rest = stem[cut:]
        if (rest, word[-1] == "'") in _NOT_PROCEEDINGS:
            return None
        if rest in _MISTAKABLE and not (unprefixed or word[:cut].endswith(("ב", "ל")) or word[1] == "."):
            continue
        if rest in _TABLE and (marked or len(rest) > 2 or word[:cut] in ("", "ב", "ו", "וב")):
            return _TABLE[rest], cut
    if _ABBREVIATION.fullmatch(word):
        return (not unprefixed and _run_together(stem)) or _by_shape(word, stem, unprefixed)
    if unprefixed and len(stem) <= 2 and word == stem:
        return proceeding_of(stem), 0
    return None


def as_of(proceeding: Proceeding, number: str) -> Proceeding:
    """The type that a docket of this year, with no venue, must have had."""
    entry = _MISREAD.get(proceeding.designator)
    if (
        entry
        and number.count("-") + 1 == entry["groups"]
        and entry["years"][0] <= int(number[-2:]) <= entry["years"][1]
    ):
        return proceeding_of(entry["means"])
    return proceeding


def _run_together(stem: str) -> tuple[Proceeding, int] | None:
    """Exports lose the space before a type. What is left over must be long enough to be a word."""
    for size in (4, 3, 2):
        word, ending = stem[:-size], stem[-size:]
        if (
            ending in _TABLE
            and ending not in _MISTAKABLE
            and (word in _SHORT_WORDS or (len(stem) > 5 and len(word) > 2))
        ):
            return _TABLE[ending], len(word)
    return None


def _by_shape(word: str, stem: str, unprefixed: bool) -> tuple[Proceeding, int] | None:
    prefix = None if unprefixed or word[1] == "." else _SURE_PREFIX.match(stem)
    cut = prefix.end() if prefix else 0
    if len(stem) - cut < (1 if word[-1] in "'." else 2):
        cut = 0
    return (proceeding_of(stem[cut:]), cut) if len(stem) - cut <= 5 else None
