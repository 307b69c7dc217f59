"""Whether a rule says what its quote says."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from itertools import pairwise, product, takewhile

from citations import vocabulary
from halachot.matching.clauses import joined_rules, touches
from halachot.matching.concepts import bag, covered, read
from halachot.matching.copies import changes_reach, places_on_scales, turns_denial
from halachot.matching.lexicon import FREQUENT_WEIGHT, Role, Word, entries, is_listed, look_up
from halachot.matching.own_words import without_references
from halachot.matching.polarity import concedes_exception, contradicts
from halachot.matching.provisos import has_own_proviso, sheds_restriction
from halachot.matching.stance import Stance

_LEAST_SUPPORT = 0.4  # the share of a rule's weight that its quote must hold
CLOSE = 0.7  # the likeness of a close paraphrase
_FRAME = 3  # concepts that a copy keeps around what it changes
_SAME_SUBJECT = 0.2  # below this, a clash of words is chance


class Statement:
    """A rule, a quote or a proposition, read once."""

    def __init__(self, text: str | list[Word]) -> None:
        self.words = read(text) if isinstance(text, str) else text
        self.bag = bag(self.words)

    @cached_property
    def stance(self) -> Stance:
        return Stance(self.words)

    @cached_property
    def is_hedged(self) -> bool:
        """Whether it has a "not" or an "unless", other than one that only describes a noun."""
        return any(word.role in (Role.NEGATION, Role.EXCEPTION) and word.lead != "ש" for word in self.words)

    @cached_property
    def concepts(self) -> list[str]:
        return [word.concept for word in self.words if word.concept]

    @cached_property
    def quantities(self) -> dict[str, set[str]]:
        """Its numbers, by the concepts that stand beside them: "days", "square metres", "section"."""
        found = defaultdict(set)
        for at, concept in enumerate(self.concepts):
            if concept[0].isdigit():
                for neighbour in self.concepts[max(0, at - 1) : at] + self.concepts[at + 1 : at + 2]:
                    found[neighbour].add(concept)
        return found


# A rule and its quote are read for the wording check, and a moment later for matching.
@lru_cache(64)
def statement(text: str) -> Statement:
    return Statement(without_references(text))


@lru_cache(64)
def wording_fault(rule: str, quote: str) -> str:
    """Empty when the rule is faithful to its quote, else "reverses" or "differs"."""
    return _fault(statement(rule), statement(quote)) if rule != quote or not rule else ""


def _fault(rule: Statement, quote: Statement) -> str:
    support = covered(rule.bag, quote.bag)
    if support >= _SAME_SUBJECT and (plainly_reverses(rule, quote) or turns_denial(rule.words, quote.words)):
        return "reverses"
    differs = (
        support < _LEAST_SUPPORT
        or _changes_term(rule, quote)
        or changes_reach(rule.words, quote.words)
        or has_own_proviso(rule.words, quote.words)
        or has_own_proviso(quote.words, rule.words)
        or sheds_restriction(rule.bag, quote.words)
        or _adds_rule(rule, quote)
    )
    return "differs" if differs else ""


def reverses(rule: Statement, other: Statement) -> bool:
    """Whether the other text denies the rule, or gives another number or party."""
    return contradicts(rule.stance, other.stance) or plainly_reverses(rule, other)


def plainly_reverses(rule: Statement, other: Statement) -> bool:
    """Leniently: two free wordings that each deny or except something cannot be set against each other."""
    is_close = likeness(rule, other) >= CLOSE or rule.bag.keys() <= other.bag.keys()
    is_comparable = is_close or not (rule.is_hedged and other.is_hedged)
    is_denied = is_comparable and contradicts(rule.stance, other.stance)
    return is_denied or concedes_exception(rule.stance, other.stance) or changes_fact(rule, other)


def likeness(first: Statement, second: Statement) -> float:
    """The lesser of the shares that each has of the other."""
    return min(covered(first.bag, second.bag), covered(second.bag, first.bag))


def changes_fact(rule: Statement, other: Statement) -> bool:
    return _changes_number(rule, other) or _swaps_sides(rule, other)


def substitutes(said: Statement, quote: Statement, is_used_elsewhere: Callable[[str], bool]) -> bool:
    """Whether a text has the quote's words about another thing: "the cost of a shed" for "the cost of a lift".

    "Rights" is "building rights" in short. A word in mid-rule that is no known term is taken for a synonym,
    unless the cited ruling uses its concept elsewhere.
    """
    added, replaced = _substitution(said, quote)
    is_shortened = any(_shortens(new, old) or _shortens(old, new) for new, old in product(added, replaced))
    if not (added and replaced) or (is_shortened and len(replaced) == 1):
        return False
    subject_and_object = (*quote.concepts[:_FRAME], quote.concepts[-1])
    is_thing = any(word.concept in subject_and_object for word in replaced) and not _has_verb(quote, replaced)
    return is_thing or _changes_term(said, quote) or any(is_used_elsewhere(word.concept) for word in added)


def _changes_term(rule: Statement, quote: Statement) -> bool:
    """One word for another may be a synonym, unless the vocabulary knows both and they are no verbs."""
    added, replaced = _substitution(rule, quote)
    if not (added and replaced) or _has_verb(rule, added[-1:]) or _has_verb(quote, replaced[-1:]):
        return False
    terms = [word for word in added if not word.axis]  # a "may" or a "must" is no term
    return len(terms) > 1 or all(any(is_listed(word.concept) for word in words) for words in (added, replaced))


def _has_verb(text: Statement, words: list[Word]) -> bool:
    """Whether one of some words is an infinitive after "may" or "must"."""
    return any(modal.axis and word in words and word.text[0] == "ל" for modal, word in pairwise(text.words))


def _adds_rule(rule: Statement, quote: Statement) -> bool:
    """Whether the statement joins to the quote's rule another, of which the quote says nothing."""
    return not all(touches(quote.bag, joined) for joined in joined_rules(rule.words)[1:])


def _substitution(rule: Statement, quote: Statement) -> tuple[list[Word], list[Word]]:
    """The weighty words that a copy puts in at the place where it leaves the quote, and those that it takes out."""
    ours, theirs = rule.concepts, quote.concepts
    at = next((at for at, pair in enumerate(zip(ours, theirs, strict=False)) if pair[0] != pair[1]), None)
    if at is None:
        return [], []
    replaced = list(takewhile(lambda concept: concept not in rule.bag, theirs[at:]))
    added = list(takewhile(lambda concept: concept not in quote.bag, ours[at:]))
    rest = ours[at + len(added) :]
    if at + len(rest) < _FRAME or rest[:_FRAME] != theirs[at + len(replaced) :][:_FRAME]:
        return [], []
    put_in = [word for word in rule.words if word.concept in added and word.weight > FREQUENT_WEIGHT]
    taken_out = [word for word in quote.words if word.concept in replaced and word.weight > FREQUENT_WEIGHT]
    return _without_equals(put_in, taken_out), _without_equals(taken_out, put_in)


def _without_equals(words: list[Word], others: list[Word]) -> list[Word]:
    """A word of each concept, unless one of the others has its place on a scale, as "may" has for "is entitled"."""
    places = {place for other in others for place in places_on_scales(other)}
    return list({word.concept: word for word in words if places.isdisjoint(places_on_scales(word))}.values())


def _shortens(word: Word, phrase: Word) -> bool:
    return any(look_up(part).concept == word.concept for part in phrase.text.split())


def breaks_off(said: Statement, quote: Statement) -> bool:
    """Whether a text copies most of the quote, ends its clause there, and only then goes its own way."""
    clause = takewhile(lambda word: word.text not in (",", ".", ";"), said.words)
    copied = [word.concept for word in clause if word.concept]
    return len(copied) > max(_FRAME, len(quote.concepts) / 2) and copied == quote.concepts[: len(copied)]


def _changes_number(rule: Statement, other: Statement) -> bool:
    """Whether, beside one word such as "days", each text has a number that the other lacks."""
    return any(
        not rule.quantities[unit] <= other.bag.keys() and not other.quantities[unit] <= rule.bag.keys()
        for unit in rule.quantities.keys() & other.quantities.keys()
    )


def _swaps_sides(rule: Statement, other: Statement) -> bool:
    ours, theirs = rule.concepts, other.concepts
    for side in _rivals().keys() & ours:
        for rival in _rivals()[side].intersection(theirs):
            if side not in theirs and rival not in ours and _company(ours, side) & _company(theirs, rival):
                return True
            if _fits_swapped(ours, theirs, {side: rival, rival: side}):
                return True
    return False


def _fits_swapped(ours: list[str], theirs: list[str], swap: dict[str, str]) -> bool:
    """Whether the rule follows the other text more closely once its two sides change places."""
    pairs = set(pairwise(theirs))
    strays = len(set(pairwise(ours)) - pairs)
    swapped_strays = len(set(pairwise(swap.get(concept, concept) for concept in ours)) - pairs)
    return swapped_strays <= min(strays - 2, len(ours) // 4)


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
        sides = [{read(entry)[0].concept for entry in entries(side)} for side in line.split("|")]
        for first, second in product(*sides):
            rivals[first].add(second)
            rivals[second].add(first)
    return dict(rivals)
