"""The clauses of a text that could each be a rule, and which of a quote's rules a source adopts."""

from collections.abc import Sequence
from itertools import groupby

from halachot.matching.concepts import Bag, bag, count_weighty, covered
from halachot.matching.lexicon import Role, Word

_FEWEST_OWN = 4  # concepts that are not stock words, by which a clause is a rule and not a turn of its neighbour
_FEWEST_WITHOUT_COMMA = 6  # since a bare "and" mostly joins two nouns
_TOUCHED = 0.2  # the share of those that a text repeats when it speaks of that rule at all
_MOST_RULES = 9  # a link keeps their numbers as digits
_GOING_ON = ("ולא", "והוא", "והיא", "והם", "והן", "וזאת", "ואלה")  # "and not", "and it", "and this"
_ADDING = ("וכן", "וכי")  # "and also", "and that"


def clauses(words: Sequence[Word], at_any_and: bool = False) -> list[list[Word]]:
    """Parted at a stop or a semicolon, and at ", and". A proviso stays with its rule: ", and only if"."""
    found: list[list[Word]] = [[]]
    previous = Word("")
    for word in words:
        opens_statement = word.text in _ADDING or ((at_any_and or previous.text == ",") and _is_and(word))
        if opens_statement or (previous.role is Role.STOP and not _qualifies(word)):
            found.append([])
        found[-1].append(word)
        previous = word
    return [clause for clause in found if clause]


def sentences(words: Sequence[Word]) -> list[list[Word]]:
    return [list(group) for is_stop, group in groupby(words, key=lambda word: word.text == ".") if not is_stop]


def joined_rules(words: Sequence[Word]) -> list[Bag]:
    """The concepts that are particular to each rule of a text; one bag, or none, when it does not join rules.

    "The seller pays the levy, and a late appeal needs leave" has two. "The seller pays, and not the buyer" has one.
    """
    rules = _rules(clauses(words), _FEWEST_OWN)
    return rules if len(rules) > 1 else _rules(clauses(words, at_any_and=True), _FEWEST_WITHOUT_COMMA)


def _rules(parted: list[list[Word]], fewest: int) -> list[Bag]:
    rules: list[Bag] = []
    seen: Bag = {}
    for clause in parted:
        new = {concept: weight for concept, weight in bag(clause).items() if concept not in seen}
        seen |= new
        is_rule = count_weighty(new.values()) >= fewest and 2 * len(new) > len(bag(clause))
        if not rules or (is_rule and len(rules) < _MOST_RULES):
            rules.append(new)
        else:
            rules[-1] |= new
    return rules


def touches(said: Bag, rule: Bag) -> bool:
    return covered(rule, said) >= _TOUCHED and len(rule.keys() & said.keys()) >= 2


def _is_and(word: Word) -> bool:
    """Not "and therefore" or "and provided that", which go on with the same rule."""
    return word.lead == "ו" and word.role in (Role.NONE, Role.NEGATION, Role.EVEN) and word.text not in _GOING_ON


def _qualifies(word: Word) -> bool:
    return word.role is Role.EXCEPTION or word.text in ("או", "ובלבד")  # "or", "provided that"
