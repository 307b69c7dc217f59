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
_LONGEST_TYPE = 5  # letters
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
    if _HEBREW_YEAR.fullmatch(stem):
        return None
    for cut in _prefix_lengths(word, stem):
        prefix, rest = word[:cut], stem[cut:]
        if (rest, word.endswith("'")) in _NOT_PROCEEDINGS:
            return None
        if rest in _TABLE and _is_meant(word, prefix, rest, unprefixed):
            return _TABLE[rest], cut
    if _ABBREVIATION.fullmatch(word):
        run_together = None if unprefixed else _run_together(stem)
        return run_together or _by_shape(word, stem, unprefixed)
    is_bare_initials = unprefixed and len(stem) <= 2 and word == stem  # תיק פ 1/20
    return (proceeding_of(stem), 0) if is_bare_initials else None


def _prefix_lengths(word: str, stem: str) -> list[int]:
    """Each way to take prepositions off the word: 0, 1 and 2 for ובע"א."""
    return [cut for cut in range(min(len(stem), 5)) if _PREFIX.fullmatch(word, 0, cut) and word[cut].isalpha()]


def _is_meant(word: str, prefix: str, rest: str, unprefixed: bool) -> bool:
    """Whether a type of the table is what the word means: בע"א is "in ע"א", unless it has its preposition already."""
    if rest in _MISTAKABLE:
        has_its_preposition = unprefixed or prefix.endswith(("ב", "ל"))
        if not has_its_preposition and word[1] != ".":
            return False
    is_marked = not word.isalpha()
    return is_marked or len(rest) > 2 or prefix in ("", "ב", "ו", "וב")


def as_of(proceeding: Proceeding, number: str) -> Proceeding:
    """The type that a docket of this year, with no venue, must have had: בר"ע 1/82 is "in ר"ע 1/82"."""
    entry = _MISREAD.get(proceeding.designator)
    if entry is None or number.count("-") + 1 != entry["groups"]:
        return proceeding
    first_year, last_year = entry["years"]
    return proceeding_of(entry["means"]) if first_year <= int(number[-2:]) <= last_year else proceeding


def _run_together(stem: str) -> tuple[Proceeding, int] | None:
    """Exports lose the space before a type. What is left over must be long enough to be a word."""
    for size in (4, 3, 2):
        word, ending = stem[:-size], stem[-size:]
        is_a_word = word in _SHORT_WORDS or (len(stem) > 5 and len(word) > 2)
        if is_a_word and ending in _TABLE and ending not in _MISTAKABLE:
            return _TABLE[ending], len(word)
    return None


def _by_shape(word: str, stem: str, unprefixed: bool) -> tuple[Proceeding, int] | None:
    """An abbreviation that the table lacks, without its preposition: בזט"ק gives זט"ק."""
    may_have_prefix = not unprefixed and word[1] != "."
    prefix = _SURE_PREFIX.match(stem) if may_have_prefix else None
    cut = prefix.end() if prefix else 0
    fewest_letters = 1 if word[-1] in "'." else 2
    if len(stem) - cut < fewest_letters:
        cut = 0
    return (proceeding_of(stem[cut:]), cut) if len(stem) - cut <= _LONGEST_TYPE else None
