"""Whether a rule that nearly copies its quote changes how far it reaches.

A free paraphrase adds and drops words harmlessly, so only a near copy is held to the quote's words.
"""

from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from citations import vocabulary
from citations.text import hebrew
from halachot.matching.concepts import Bag, bag, count_weighty
from halachot.matching.lexicon import Role, Word, entries, look_up

_LEAST_COPIED = 4  # concepts
_COPIED_TO_A_STRAY = 5  # concepts copied for each that is not, apart from the change in question
_LONGEST_RULE = 400  # words; aligning two texts takes time that grows with the square of their length
_PROVISOS = (Role.EXCEPTION, Role.CONDITION)
_DENIALS = (Role.NEGATION, Role.WITHOUT)
_OF_POLARITY = (*_DENIALS, Role.EXCEPTION, Role.LIMIT, Role.HINDRANCE, Role.LACK)


class _Change(NamedTuple):
    added: list[Word]
    dropped: list[Word]
    opens: bool  # it stands before all that was copied
    closes: bool
    is_sole: bool = False  # no other change touches a concept


def changes_reach(rule: list[Word], quote: list[Word]) -> bool:
    ours, theirs = bag(rule), bag(quote)
    if len(ours.keys() & theirs.keys()) < _LEAST_COPIED:
        return False
    if len(rule) > _LONGEST_RULE:  # it cannot be checked, so only the quote itself passes
        return list(map(_key, _sentence_words(rule))) != list(map(_key, _sentence_words(quote)))
    return any(
        (_adds_clause(change, theirs) and not _restates_limit(change, quote))
        or _drops_restriction(change, ours)
        or _changes_scale(change)
        or (_limits(change.added) and not _is_limited(quote) and not any(map(_narrows, change.dropped)))
        or (_limits(change.dropped) and not _is_limited(rule))
        for change in _changes_to_copy(rule, quote)
    )


def turns_denial(rule: list[Word], quote: list[Word]) -> bool:
    """Whether a copy leaves out a "not", or puts one in, and no other change of it could make up for that."""
    if len(rule) > _LONGEST_RULE:
        return False
    changed = [change.added + change.dropped for change in _changes_to_copy(rule, quote)]
    of_polarity = [words for words in changed if any(word.role in _OF_POLARITY or word.axis for word in words)]
    return len(of_polarity) == 1 and [word.role for word in of_polarity[0]] == [Role.NEGATION]


def _changes_to_copy(rule: list[Word], quote: list[Word]) -> list[_Change]:
    """The places where the texts part, each only if the rest of the rule follows the quote."""
    rule, quote = _sentence_words(rule), _sentence_words(quote)
    edits = SequenceMatcher(None, list(map(_key, rule)), list(map(_key, quote)), autojunk=False).get_opcodes()
    changes = [
        _change(rule[start:end], quote[quote_start:quote_end], at == 0, at == len(edits) - 1)
        for at, (tag, start, end, quote_start, quote_end) in enumerate(edits)
        if tag != "equal"
    ]
    copied = _count_concepts(rule) - sum(_count_concepts(change.added) for change in changes)
    strays = sum(map(_strays, changes))
    return [
        change._replace(is_sole=_strays(change) == strays)
        for change in changes
        if copied >= _LEAST_COPIED and strays - _strays(change) <= copied // _COPIED_TO_A_STRAY
    ]


def _change(added: list[Word], dropped: list[Word], opens: bool, closes: bool) -> _Change:
    stops = [at for at, word in enumerate(dropped) if word.role is Role.STOP]
    if stops and (opens or closes):  # the quote's other sentences
        dropped = dropped[stops[-1] + 1 :] if opens else dropped[: stops[0]]
    return _Change(added, dropped, opens, closes)


def _strays(change: _Change) -> int:
    """By how many concepts it leaves the quote. What the quote says before and after the copy does not count."""
    return max(_count_concepts(change.added), 0 if change.opens or change.closes else _count_concepts(change.dropped))


def _sentence_words(words: list[Word]) -> list[Word]:
    """Without commas and the final stop, which a copy puts in or leaves out at will."""
    kept = [word for word in words if word.role is not Role.CLAUSE or word.text[0].isalpha()]
    return kept[:-1] if kept and kept[-1].role is Role.STOP else kept


def _key(word: Word) -> str:
    return _spelling(word) if word.role or places_on_scales(word) else word.concept or word.key


def _spelling(word: Word) -> str:
    return hebrew.spelling(word.text).removeprefix(word.lead)


def _count_concepts(words: list[Word]) -> int:
    return sum(bool(word.concept) for word in words)


def _adds_clause(change: _Change, quote: Bag) -> bool:
    """Whether the rule has an exception, a condition or a further consequence with nothing in its place."""
    if not change.added or (_count_concepts(change.dropped) and not (change.opens or change.closes)):
        return False
    if any(map(_narrows, change.dropped[:1])):
        return False
    for at, word in enumerate(change.added):
        if _is_listed(word, "reasons"):
            break
        goes_on = word.lead == "ו" and (word.role in _DENIALS or (change.closes and not change.dropped and at == 0))
        if (goes_on or _narrows(word) or _is_listed(word, "widening")) and _is_new(change.added[at:], quote):
            return True
    return False


def _restates_limit(change: _Change, quote: list[Word]) -> bool:
    """Whether "and not when" spells out a case that the quote's "only" leaves out already."""
    denial, *rest = change.added
    return denial.role is Role.NEGATION and any(map(_narrows, rest[:1])) and _says_only(quote)


def _drops_restriction(change: _Change, rule: Bag) -> bool:
    if not change.dropped or any(map(_narrows, change.added)) or _count_concepts(change.added):
        return False
    words = change.dropped[1:] if change.dropped[0].role is Role.LIMIT else change.dropped
    if change.opens:
        return any(word.role in _PROVISOS for word in words[:1]) and _is_new(words, rule)
    # A rule that condenses its quote sheds relative clauses that only describe.
    is_restrictive = change.is_sole and not (change.closes or change.added) and any(map(is_relative, words[:1]))
    return (is_restrictive or any(map(_narrows, words[:1]))) and _is_new(words, rule)


def is_relative(word: Word) -> bool:
    has_that = word.text.startswith("ש") and (word.lead == "ש" or look_up(word.text[1:]).concept == word.concept != "")
    return has_that or _is_listed(word, "relative")


def _narrows(word: Word) -> bool:
    return word.role in _PROVISOS or word.lead.endswith("כש") or _is_listed(word, "narrowing")


def _is_new(words: list[Word], other: Bag) -> bool:
    """Whether some words bring more than stock words, and the other text lacks most of what they say."""
    own = bag(words)
    new = [weight for concept, weight in own.items() if concept not in other]
    return (count_weighty(new) > 0 or len(new) > 1) and 2 * sum(new) > sum(own.values())


def _limits(words: list[Word]) -> bool:
    """Whether a change is an "only" and no more."""
    return any(word.role is Role.LIMIT for word in words) and not _count_concepts(words[1:])


def _is_limited(words: list[Word]) -> bool:
    """Whether a text says "only" in any way, as "not before" and "provided that" do."""
    return _says_only(words) or any(word.role in (Role.EXCEPTION, Role.NEGATION) for word in words)


def _says_only(words: list[Word]) -> bool:
    return any(word.role is Role.LIMIT or _is_listed(word, "provided") for word in words)


def _changes_scale(change: _Change) -> bool:
    """Whether "before" stands for "at", or the like. A "not" turns a scale round, and is left to the polarity."""
    if any(word.role in _DENIALS for word in change.added + change.dropped):
        return False
    ours, theirs = (
        {place for word in words for place in places_on_scales(word)} for words in (change.added, change.dropped)
    )
    return ours.isdisjoint(theirs) and bool({scale for scale, _ in ours} & {scale for scale, _ in theirs})


def _is_listed(word: Word, name: str) -> bool:
    return not _listed(name).isdisjoint((hebrew.spelling(word.text), _spelling(word)))


def places_on_scales(word: Word) -> list[tuple[int, int]]:
    return scale_places().get(_spelling(word).partition(" ")[0], [])


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(map(hebrew.spelling, entries(vocabulary.load("polarity")["copies"][name])))


@cache
def scale_places() -> dict[str, list[tuple[int, int]]]:
    """Each word's scales, with its place on them."""
    places: dict[str, list[tuple[int, int]]] = {}
    for scale, line in enumerate(vocabulary.load("polarity")["copies"]["scales"]):
        for place, listed in enumerate(line.split("|")):
            for entry in entries(listed):
                places.setdefault(hebrew.spelling(entry), []).append((scale, place))
    return places
