"""Whether a rule says what its quote says, and how alike two rules are."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations

from citations import vocabulary
from halachot.matching.concepts import bag, covered, read
from halachot.matching.lexicon import Word, entries
from halachot.matching.polarity import Stance, contradicts, read_stance

_LEAST_SUPPORT = 0.4  # the share of a rule's weight that its quote must hold
_SAME_SUBJECT = 0.2  # below this, a clash of words is chance


def wording_fault(rule: str, quote: str) -> str:
    """Empty when the rule is faithful to its quote, else "reverses" or "differs"."""
    rule_words, quote_words = read(rule), read(quote)
    support = covered(bag(rule_words), bag(quote_words))
    if support >= _SAME_SUBJECT and reverses(rule_words, quote_words):
        return "reverses"
    return "" if support >= _LEAST_SUPPORT else "differs"


def similarity(rule_a: str, rule_b: str) -> float:
    """From 0 for rules with no concept in common to 1 for the same concepts, whatever they say of them."""
    first, second = bag(read(rule_a)), bag(read(rule_b))
    return (covered(first, second) * covered(second, first)) ** 0.5


def reverses(rule: Sequence[Word], other: Sequence[Word], stance: Stance | None = None) -> bool:
    """Whether the other text denies the rule, or gives another number or party. `stance` is the rule's, if known."""
    return (
        contradicts(stance or read_stance(rule), read_stance(other))
        or _changes_number(rule, other)
        or _swaps_sides(rule, other)
    )


def _changes_number(rule: Sequence[Word], other: Sequence[Word]) -> bool:
    if not (ours := _quantities(rule)):
        return False
    theirs = _quantities(other)
    all_ours, all_theirs = set().union(*ours.values()), set().union(*theirs.values())
    return any(ours[unit] - all_theirs and theirs[unit] - all_ours for unit in ours.keys() & theirs)


def _quantities(words: Sequence[Word]) -> dict[str, set[str]]:
    """A text's numbers, by the concepts that stand beside them: "days", "square metres", "section"."""
    concepts = [word.concept for word in words if word.concept]
    found = defaultdict(set)
    for at, concept in enumerate(concepts):
        if concept[0].isdigit():
            for neighbour in concepts[max(0, at - 1) : at] + concepts[at + 1 : at + 2]:
                found[neighbour].add(concept)
    return found


def _swaps_sides(rule: Sequence[Word], other: Sequence[Word]) -> bool:
    ours, theirs = ([word.concept for word in words if word.concept] for words in (rule, other))
    for side in _rivals().keys() & ours:
        for rival in _rivals()[side].intersection(theirs):
            same_place = len(_company(ours, side) & _company(theirs, rival))
            if side not in theirs and rival not in ours:
                if same_place:
                    return True
            elif same_place > 1 + max(
                len(_company(ours, side) & _company(theirs, side)), len(_company(ours, rival) & _company(theirs, rival))
            ):
                return True
    return False


def _company(concepts: list[str], concept: str) -> set[tuple[bool, str]]:
    """The two concepts before and the two after each use of a concept."""
    return {
        (near > at, concepts[near])
        for at, found in enumerate(concepts)
        if found == concept
        for near in (at - 2, at - 1, at + 1, at + 2)
        if 0 <= near < len(concepts)
    }


@cache
def _rivals() -> dict[str, set[str]]:
    rivals = defaultdict(set)
    for line in vocabulary.load("polarity")["rivals"]["sides"]:
        for first, second in combinations({read(entry)[0].concept for entry in entries(line)}, 2):
            rivals[first].add(second)
            rivals[second].add(first)
    return dict(rivals)
