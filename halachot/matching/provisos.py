"""The exceptions and conditions that a text spells out, which no paraphrase and no quotation may lose."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile

from citations import vocabulary
from citations.text import hebrew
from halachot.matching.concepts import Bag, bag, count_weighty, covered
from halachot.matching.lexicon import Role, Word, entries

_ECHOED = 0.25  # the share of a proviso that another wording of it repeats
_LIMITING = (Role.EXCEPTION, Role.CONDITION, Role.LIMIT, Role.WITHOUT, Role.LACK)
_CONDITIONS = ("אם", "כאשר", "בהיעדר", "בהעדר")  # "if", "when", "absent"


def has_own_proviso(words: Sequence[Word], other: Sequence[Word]) -> bool:
    """Whether a text has a proviso of which the other has neither the words nor any limit in its place.

    "Exempt, provided that the rent goes to charity" has one against "exempt", and none against "exempt only if
    the income is donated".
    """
    if any(word.role in _LIMITING or word.lead.endswith("כש") for word in other):
        return False
    theirs = bag(other)
    return any(covered(proviso, theirs) < _ECHOED for proviso in _provisos(words))


def opens_proviso(words: Sequence[Word]) -> bool:
    """Whether some words begin with "provided that", "except", "unless" or "so long as"."""
    if not words:
        return False
    if words[0].text.removeprefix("ו") == "אלא":  # "unless" before a condition, and otherwise "but rather"
        return any(word.role is Role.CONDITION for word in words[1:2])
    spelled = hebrew.spelling(words[0].text)
    return spelled in _openers() or spelled.removeprefix("ו") in _openers()


def _provisos(words: Sequence[Word]) -> Iterator[Bag]:
    """The concepts that each adds to what came before it, up to the end of its clause."""
    before: set[str] = set()
    for at, word in enumerate(words):
        # "Even if" limits nothing, and an "if" that opens a later sentence limits only that one.
        is_condition = word.text in _CONDITIONS and not (at and words[at - 1].role in (Role.EVEN, Role.STOP))
        if is_condition or (word.role and opens_proviso(words[at : at + 2])):
            clause = takewhile(lambda one: one.role is not Role.STOP and one.text != ",", words[at + 1 : at + 40])
            added = {concept: weight for concept, weight in bag(clause).items() if concept not in before}
            if count_weighty(added.values()):
                yield added
        before.add(word.concept)


@cache
def _openers() -> frozenset[str]:
    return frozenset(map(hebrew.spelling, entries(vocabulary.load("polarity")["copies"]["provisos"])))
