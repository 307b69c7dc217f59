"""What the small words of a rule do to it: whether it denies, confines, excepts or concedes."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from citations import vocabulary
from citations.text import hebrew
from halachot.families.terms import ART
from halachot.matching.lexicon import FREQUENCY, Role, Word, entries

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
    for word in words:
        if word.role in _DENYING:
            in_sentence += 1
        elif word.role is Role.EXCEPTION and in_sentence:
            in_sentence, is_confined = in_sentence - 1, True
        elif word.role is Role.EXCEPTION:
            excepts = True
        elif word.role is Role.STOP:
            denials, in_sentence = denials + in_sentence, 0
        is_rare = word.axis == FREQUENCY and not word.affirms
        is_confined |= word.role is Role.LIMIT or is_rare or _spelling(word) in _provisos()
        is_absolute |= word.axis == FREQUENCY and word.affirms and not in_sentence
    concedes = any(_concedes(word, following) for word, following in pairwise(words))
    scales = frozenset(place for word in words for place in _scales().get(_spelling(word), ()))
    return Reach(denials + in_sentence, is_confined, excepts, concedes, is_absolute, scales)


def sides_taken(words: list[Word]) -> set[tuple[str, bool]]:
    """Its side of each pair of opposites, such as liable | exempt."""
    return {(word.axis, word.affirms) for word in words if word.axis and word.axis != FREQUENCY}


def joined_by(words: list[Word]) -> tuple[set[str], set[str]]:
    """The terms that follow an "or", and those that follow an "and"."""
    alternatives, additions, is_alternative = set(), set(), False
    for word in words:
        is_alternative |= word.text == "או"
        if word.concept:
            if is_alternative:
                alternatives.add(word.concept)
            elif word.lead.startswith("ו"):
                additions.add(word.concept)
            is_alternative = False
    return alternatives - additions, additions - alternatives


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


@cache
def _provisos() -> frozenset[str]:
    """ "Provided that". The vocabulary's "but" mostly opens a sentence, and confines nothing."""
    return frozenset(map(hebrew.spelling, ("בתנאי", "ובלבד", "בלבד")))


@cache
def _scales() -> dict[str, list[tuple[int, int]]]:
    places: dict[str, list[tuple[int, int]]] = {}
    for scale, line in enumerate(vocabulary.load("polarity")["copies"]["scales"]):
        for place, listed in enumerate(line.split("|")):
            for entry in entries(listed):
                places.setdefault(hebrew.spelling(entry), []).append((scale, place))
    return places
