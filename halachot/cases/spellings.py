"""Which keys are one case."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from citations.parsing import level_of, litigants, number_of, split_key
from citations.parsing.numbers import file_month_year
from citations.resolution import same_case
from citations.terms import Level


class Fit(IntEnum):
    OTHER = 0
    MAYBE = 1  # its negatives are doubt on this case, and nothing else of it is shown
    SAME = 2


@dataclass(frozen=True, slots=True)
class Spelling:
    key: str
    parties: str = ""


def shared_number(key: str) -> str:
    """The number that all the spellings of a case have: a committee's is without its month."""
    return number_of(split_key(key)[0])


def written_numbers(key: str) -> set[str]:
    """The numbers under which the case may be cited: ערר 9069/25 also as 9069-09-25."""
    number = shared_number(key)
    if level_of(key) != Level.COMMITTEE:
        return {number}
    serial, _, year = number.partition("-")
    return {number, number_of(key), *(f"{serial}-{month:02}-{year}" for month in range(1, 13))}


def fit(own: Spelling, other: Spelling, known: Iterable[Spelling]) -> Fit:
    """`known` are the library's spellings with that number."""
    if own.key == other.key:
        return Fit.SAME
    if not same_case(own.key, other.key):
        return Fit.OTHER
    agreement = litigants.agree(own.parties, other.parties)
    if split_key(own.key)[0] != split_key(other.key)[0]:
        return _under_another_type(own.key, agreement)
    # One of them lacks the district or the month, so it is this case only if no other case could be meant.
    fuller, barer = sorted((own.key, other.key), key=len, reverse=True)
    has_rival = any(same_case(barer, one.key) and not same_case(fuller, one.key) for one in known)
    return Fit.MAYBE if has_rival or agreement is False else Fit.SAME


def _under_another_type(key: str, parties_agree: bool | None) -> Fit:
    """ר"ע 103/82 is רע"א 103/82. But in those years each type had its own series, so the parties must say so."""
    if parties_agree is None:
        return Fit.SAME if file_month_year(number_of(key)) else Fit.MAYBE
    return Fit.SAME if parties_agree else Fit.OTHER
