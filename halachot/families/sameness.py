"""Whether two halachot state one rule. In doubt they do not: she can join them with one key."""

import re
from itertools import combinations

from halachot.families.reach import joined_by, prepositions, provisos_of, sides_taken
from halachot.families.rule import Rule
from halachot.families.terms import ART
from halachot.matching.wording import reverses

FEWEST_TERMS = 3  # with fewer, only the very same words are one rule
MOST_STRAYS = 2  # terms that one statement has and the other lacks
SHARED_TO_A_STRAY = 3
LONGEST_ORDERED = 60  # terms; a longer rule must keep its order exactly
# A future tense or a passive infinitive, perhaps after "and" or "that": ישולם, תיגבה, להיבחן.
_VERB = re.compile(r"ו?ש?(?:י|ת[יו]|לה)\w{3,}(?<!ות)(?<!ים)(?<!ית)(?<!י)")


def same_rule(first: Rule, second: Rule) -> bool:
    if first.terms != second.terms and not _differ_only_in_verbs(first, second):
        return False
    if first.spelled == second.spelled:
        return True
    has_art = any(term.startswith(ART) for term in first.terms)
    if len(first.terms) < FEWEST_TERMS and not has_art:
        return False
    if first.reach != second.reach or _take_opposite_sides(first, second) or _changes_and_to_or(first, second):
        return False
    if all(term.startswith(ART) for term in first.terms) and not first.reach.denials:
        return True  # nothing is left to change places
    return not (
        _changes_places(first, second)
        or _changes_direction(first, second)
        or reverses(first.statement, second.statement)
        or reverses(second.statement, first.statement)
    )


def _differ_only_in_verbs(first: Rule, second: Rule) -> bool:
    """Two statements that rest on one case may word its rule with other verbs: "is paid", "is collected".

    A noun or an adjective that one of them lacks narrows the rule, and so does any word of a condition.
    """
    strays = first.terms ^ second.terms
    if len(strays) > 2 * MOST_STRAYS or set(first.cases).isdisjoint(second.cases):
        return False
    for own, other in ((first, second), (second, first)):
        own_strays = own.terms - other.terms
        if len(own_strays) > min(MOST_STRAYS, len(own.terms & other.terms) // SHARED_TO_A_STRAY):
            return False
        if own_strays & provisos_of(own.words):
            return False
        if not all(_VERB.fullmatch(word.text) for word in own.words if word.concept in own_strays):
            return False
    return not _replaces_a_verb_in_a_copy(first, second)


def _replaces_a_verb_in_a_copy(first: Rule, second: Rule) -> bool:
    """Whoever keeps all the other terms in their order, and replaces one, may mean something else by it."""
    strays = first.terms ^ second.terms
    ours, theirs = (["" if term in strays else term for term in rule.order] for rule in (first, second))
    return ours == theirs


def _take_opposite_sides(first: Rule, second: Rule) -> bool:
    ours, theirs = sides_taken(first.words), sides_taken(second.words)
    return any((axis, not affirms) in theirs for axis, affirms in ours - theirs) or any(
        (axis, not affirms) in ours for axis, affirms in theirs - ours
    )


def _changes_places(first: Rule, second: Rule) -> bool:
    """Whether two terms are exchanged, as in "A prevails over B" and "B prevails over A". A clause may move."""
    ours = [term for term in first.order if term in second.terms and not term.startswith(ART)]
    theirs = [term for term in second.order if term in first.terms and not term.startswith(ART)]
    if ours == theirs:
        return False
    moved = sum(our != their for our, their in zip(ours, theirs, strict=True))
    if moved == 2 or len(ours) > LONGEST_ORDERED:
        return True
    our_marks, their_marks = prepositions(first.words), prepositions(second.words)
    keep_their_parts = all(our_marks[term] == their_marks[term] for term in ours)
    if keep_their_parts and (our_marks[ours[0]] or their_marks[theirs[0]]):
        return False  # "at the permit is paid the levy"
    places = [theirs.index(term) for term in ours]
    return any(left > middle > right for left, middle, right in combinations(places, 3))


def _changes_direction(first: Rule, second: Rule) -> bool:
    """Whether something goes "to" in one where it comes "from" in the other."""
    ours, theirs = prepositions(first.words), prepositions(second.words)
    return any({ours[term], theirs[term]} == {"ל", "מ"} for term in ours.keys() & theirs.keys())


def _changes_and_to_or(first: Rule, second: Rule) -> bool:
    (our_ors, our_ands), (their_ors, their_ands) = joined_by(first.words), joined_by(second.words)
    return bool(our_ors & their_ands or their_ors & our_ands)
