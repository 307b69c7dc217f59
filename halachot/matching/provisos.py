"""The exceptions and conditions that a text spells out, which no paraphrase and no quotation may lose."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import dropwhile, groupby, takewhile

from citations import vocabulary
from citations.text import hebrew
from halachot.matching.concepts import Bag, bag, count_weighty, covered
from halachot.matching.copies import is_relative
from halachot.matching.lexicon import Role, Word, entries

_ECHOED = 0.25  # the share of a proviso that another wording of it repeats
_LIMITING = (Role.EXCEPTION, Role.CONDITION, Role.LIMIT, Role.WITHOUT, Role.LACK)
_CONDITIONS = ("אם", "כאשר", "בהיעדר", "בהעדר")  # "if", "when", "absent"
# "Even if" and "and not when" limit nothing, and an "if" that opens a later sentence limits only that one.
_BEFORE_NO_PROVISO = (Role.EVEN, Role.NEGATION, Role.STOP)


def has_own_proviso(words: Sequence[Word], other: Sequence[Word]) -> bool:
    """Whether a text has a proviso of which the other has neither the words nor any limit in its place.

    "Exempt, provided that the rent goes to charity" has one against "exempt", and none against "exempt only if
    the income is donated".
    """
    if _count_limits(other) >= max(1, _count_limits(words)):
        return False
    theirs = bag(other)
    return any(covered(proviso, theirs) < _ECHOED for proviso in _provisos(words))


def sheds_restriction(rule: Bag, quote: Sequence[Word]) -> bool:
    """Whether a statement that has no word of its own skips a clause that says to whom or when the quote applies.

    "A buyer gets no compensation" does so to "A buyer who came after the plan was approved gets no compensation".
    """
    theirs = bag(quote)
    if count_weighty(weight for concept, weight in rule.items() if concept not in theirs):
        return False
    runs = [list(run) for _, run in groupby(quote, key=lambda word: word.concept in rule)]
    for skipped in runs[1:-1]:
        if skipped[0].concept in rule or any(word.role in (Role.STOP, Role.CLAUSE) for word in skipped):
            continue
        clause = list(dropwhile(lambda word: not _restricts(word), skipped))
        fewest = 1 if clause and clause[0].role is Role.NEGATION else 2
        if count_weighty(bag(clause).values()) >= fewest:
            return True
    return False


def _count_limits(words: Sequence[Word]) -> int:
    """A run such as "only if" is one."""
    runs = groupby(words, key=lambda word: word.role in _LIMITING or word.lead.endswith("כש"))
    return sum(is_limit for is_limit, _ in runs)


def _restricts(word: Word) -> bool:
    return word.role in (Role.CONDITION, Role.SEQUENCE, Role.WITHOUT) or word.lead in ("ש", "כש") or is_relative(word)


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
        is_condition = word.text in _CONDITIONS and not (at and words[at - 1].role in _BEFORE_NO_PROVISO)
        if is_condition or (word.role and opens_proviso(words[at : at + 2])):
            clause = takewhile(lambda one: one.role is not Role.STOP and one.text != ",", words[at + 1 : at + 40])
            added = {concept: weight for concept, weight in bag(clause).items() if concept not in before}
            if count_weighty(added.values()):
                yield added
        before.add(word.concept)


@cache
def _openers() -> frozenset[str]:
    return frozenset(map(hebrew.spelling, entries(vocabulary.load("polarity")["copies"]["provisos"])))
