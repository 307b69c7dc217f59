"""What the small words of a rule do to it: whether it denies, confines, excepts or concedes."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from citations import vocabulary
from citations.text import hebrew
from halachot.families.terms import ART, is_threshold
from halachot.matching.copies import scale_places
from halachot.matching.lexicon import FREQUENCY, Role, Word, entries

_GOVERNING = ("על", "את", "עם", "מפני", "בפני", "כלפי")  # on, the object's mark, with, before, towards
_DENYING = (Role.NEGATION, Role.WITHOUT, Role.LACK, Role.HINDRANCE, Role.UNASSERTED)


class Reach(NamedTuple):
    """Two statements of one rule have the same."""

    denials: int
    is_confined: bool  # "only if", which "not unless" and "rarely" also say
    excepts: bool  # "unless", after no denial
    concedes: bool  # "even if"
    is_absolute: bool  # "always"
    scales: frozenset[tuple[int, int]]  # its places on the scales of polarity.toml, such as before | after


def reach_of(words: list[Word]) -> Reach:
    denials, in_sentence, is_confined, excepts, is_absolute = 0, 0, False, False, False
    for previous, word in pairwise([Word(",", role=Role.CLAUSE), *words]):
        is_often = word.axis == FREQUENCY and word.affirms
        if word.role is Role.LIMIT and previous.role is Role.NEGATION:
            in_sentence -= 1  # "is not only" neither denies nor confines
            continue
        if word.role in _DENYING:
            in_sentence += 1
        elif (word.role is Role.EXCEPTION or is_often) and in_sentence:  # "not unless", "not as a routine"
            in_sentence, is_confined = in_sentence - 1, True
        elif word.role is Role.EXCEPTION:
            excepts = not is_confined
        elif is_often:
            is_absolute = True
        elif word.role is Role.STOP:
            denials, in_sentence = denials + in_sentence, 0
        is_rare = word.axis == FREQUENCY and not word.affirms
        is_confined |= word.role is Role.LIMIT or is_rare or _is_proviso(word, previous)
    is_confined |= not (denials or in_sentence) and any(map(is_threshold, words))
    concedes = any(_concedes(word, following) for word, following in pairwise(words))
    scales = frozenset(place for word in words if not word.axis for place in scale_places().get(_spelling(word), ()))
    return Reach(denials + in_sentence, is_confined, excepts, concedes, is_absolute, scales)


def sides_taken(words: list[Word]) -> set[tuple[str, bool]]:
    """Its side of each pair of opposites, such as liable | exempt."""
    return {(word.axis, word.affirms) for word in words if word.axis and word.axis != FREQUENCY}


def joined_by(words: list[Word]) -> tuple[set[str], set[str]]:
    """The terms that follow an "or", and those that follow an "and"."""
    alternatives: set[str] = set()
    additions: set[str] = set()
    conjunction = ""
    for word in words:
        if word.text in ("או", "וכן"):  # "or", "and also in"
            conjunction = "or"
        elif word.lead.startswith("ו") and not _is_of_degree(word):
            conjunction = "and"
        if word.concept and conjunction:
            (alternatives if conjunction == "or" else additions).add(word.concept)
            conjunction = ""
    return alternatives - additions, additions - alternatives


def _is_of_degree(word: Word) -> bool:
    """The "and" of "and only" joins no terms, nor does that of "in exceptional and rare cases"."""
    return word.role is Role.LIMIT or word.axis == FREQUENCY


def prepositions(words: list[Word]) -> dict[str, str]:
    """What governs each term where it first stands: an attached "to" or "from", a word such as "on", or nothing."""
    found: dict[str, str] = {}
    for previous, word in pairwise([Word(""), *words]):
        if word.concept and word.concept not in found:
            prefix = hebrew.likeliest_reading(hebrew.spelling(word.text.partition(" ")[0])).prefix
            attached = prefix.removeprefix(word.lead).rstrip("ה")
            found[word.concept] = attached or (previous.text if previous.text in _GOVERNING else "")
    return found


def provisos_of(words: list[Word]) -> set[str]:
    """The terms of its conditions and exceptions, each of which runs to the next comma."""
    terms, is_open = set(), False
    for word in words:
        if word.role in (Role.CONDITION, Role.EXCEPTION) or word.lead.endswith("כש"):
            is_open = True
        elif word.role is Role.STOP or word.text == ",":
            is_open = False
        if is_open and word.concept and not word.concept.startswith(ART):
            terms.add(word.concept)
    return terms


def _concedes(word: Word, following: Word) -> bool:
    is_condition = following.role is Role.CONDITION or following.lead.endswith("כש")
    return word.role is Role.CONCESSION or (word.role is Role.EVEN and is_condition)


def _spelling(word: Word) -> str:
    return hebrew.spelling(word.text).removeprefix(word.lead)


def _is_proviso(word: Word, previous: Word) -> bool:
    """Whether it is a "provided that", or an אך in mid-clause, where it means "only" and not "but"."""
    is_but = word.role is Role.CLAUSE and previous.role in (Role.CLAUSE, Role.STOP)
    return not is_but and not _provisos().isdisjoint((hebrew.spelling(word.text), _spelling(word)))


@cache
def _provisos() -> frozenset[str]:
    return frozenset(map(hebrew.spelling, entries(vocabulary.load("polarity")["copies"]["provided"])))
