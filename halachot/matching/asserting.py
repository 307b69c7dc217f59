"""Whether a sentence states a rule as law, or only speaks of it.

Nobody has read a verdict on the words beside a citation, so they count only in a shape that is known to assert.
"""

from collections.abc import Sequence
from functools import cache

from citations import vocabulary
from citations.text import hebrew
from halachot.matching.concepts import Bag
from halachot.matching.lexicon import FREQUENT_WEIGHT, Role, Word, entries

_THAT = ("כי", "לפיה", "לפיו", "שלפיה", "שלפיו", "האם")  # "that", "whereby", "whether"
_BUT = ("אך", "אולם", "ואולם", "אבל", "ברם")
_SUPPOSING = (Role.UNASSERTED, Role.CONCESSION)


def asserts(words: Sequence[Word], rule: Bag) -> bool:
    """True of "R" and "it was held that R". False of "some think that R", "whether R is open" and "R, but ..."."""
    places = [at for at, word in enumerate(words) if word.concept in rule and word.weight > FREQUENT_WEIGHT]
    if not places:
        return False
    lead_in, first, rest = words[: places[0]], words[places[0]], words[places[-1] + 1 :]
    if any(word.role in _SUPPOSING for word in lead_in) or any(word.text in _BUT for word in rest):
        return False
    spoken = [word for word in (*lead_in, first) if word.text[0].isalpha()]
    return all(
        _is_asserting(word) and not any(one.role is Role.NEGATION for one in spoken[:at])
        for at, word in enumerate(spoken[:-1])
        if _opens_report(spoken[at + 1], word, rule)
    )


def _opens_report(word: Word, previous: Word, rule: Bag) -> bool:
    """An attached ש ("that") or an "if" does so, unless it follows a word of the rule or another such opener."""
    if word.text in _THAT:
        return previous.text not in _THAT
    is_within_rule = previous.concept in rule or previous.role in (Role.CLAUSE, Role.LIMIT)
    is_attached = word.lead == "ש" and not _is_asserting(word)
    return (is_attached or word.text == "אם") and not is_within_rule


def _is_asserting(word: Word) -> bool:
    spelled = hebrew.spelling(word.text)
    return spelled in _asserting() or spelled.removeprefix(word.lead) in _asserting()


@cache
def _asserting() -> frozenset[str]:
    return frozenset(map(hebrew.spelling, entries(vocabulary.load("polarity")["copies"]["asserting"])))
