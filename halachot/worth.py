"""What a halacha is worth to the chair, as one number by which the queue is ordered."""

from typing import NamedTuple

from citations.subjects import LONGEST, WEIGHTS
from citations.text.plain import Plain
from halachot.generality.signs import Signs

VERSION = 2


class Worth(NamedTuple):
    """Each decides only where all before it are level."""

    is_demoted: bool = False
    own_citing: int = 0  # the committee's decisions that cite this rule
    own_cite_ruling: bool = False
    citing: int = 0  # rulings that cite it or restate it
    has_against: bool = False
    sources: int = 0  # up to the number needed
    is_sound: bool = False  # its quote was found, and reads as a general rule
    is_clear: bool = False  # see `is_clear`
    names_subject: bool = False  # in a term of art, and not only in an everyday word
    has_authority: bool = False  # its ruling gives it as the rule of an earlier case, which a remark seldom is
    citing_ruling: int = 0
    binds: bool = False
    subject_score: int = 0

    def __int__(self) -> int:
        number = 0
        for value, most in zip(self, _MOST, strict=True):
            number = number * (most + 1) + min(value, most)
        return number


# The two counts to which a family adds have room for twice what it may add.
_OWN, _CITING = 4_999, 499_999
_MOST = (1, 2 * _OWN + 1, 1, 2 * _CITING + 1, 1, 9, 1, 1, 1, 1, 999, 1, 3)
DEMOTED = int(Worth(is_demoted=True))


def of_family(own_citing: int, citing: int, members: int) -> int:
    """What the other members add to the one that the queue lists. Each restatement counts as a citing ruling."""
    return int(Worth(own_citing=min(own_citing, _OWN), citing=min(citing + members, _CITING)))


def is_clear(rule: str, subject_score: int) -> bool:
    """Whether it names its subject, and says what may or must be done, or when, or that this is the law.

    "A court may stay a demolition order" does. "Unlawful building has become a plague" is only a remark on one.
    """
    if subject_score < WEIGHTS["terms"]:
        return False
    signs = Signs(Plain(rule[:LONGEST]).text)
    is_bounded = signs.has("condition", "only") and signs.has_predicate()
    return signs.has("settled") or signs.has_norm() or is_bounded
