"""Which stored ruling a citation means. The answer depends on what is stored, never on the order of arrival."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from citations.parsing import level_of, litigants, number_of, split_key
from citations.parsing.keys import months_differ
from citations.parsing.numbers import file_month_year
from citations.parsing.venues import committee_district
from citations.terms import Level, Resolution


class Resolvable(Protocol):
    key: str
    venue: str
    cited_date: datetime.date | None
    parties: str


@dataclass(frozen=True, slots=True)
class Stored:
    """A ruling under one of its dockets."""

    id: int
    key: str
    venue: str = ""
    level: int = Level.UNKNOWN
    date: datetime.date | None = None
    party_names: str = ""
    is_draft: bool = False
    fingerprint: str = ""  # empty for a placeholder


def resolve(cited: Resolvable, stored: Sequence[Stored]) -> tuple[Resolution, list[int]]:
    """The resolution and the candidates, given the rulings stored under the citation's base key."""
    fitting = [ruling for ruling in stored if fits(cited.key, ruling)]
    fitting = [ruling for ruling in fitting if not ruling.is_draft] or fitting
    if not fitting:
        return Resolution.MISSING, []
    tests: list[tuple[Callable[[Resolvable, Stored], bool | None], Resolution]] = [
        (_same_venue, Resolution.OTHER_DETAILS),
        (_same_parties, Resolution.OTHER_DETAILS),
        (_same_date, Resolution.OTHER_DATE),
    ]
    left = fitting
    for test, failure in tests:
        answers = [test(cited, ruling) for ruling in left]
        agreeing = [ruling for ruling, answer in zip(left, answers, strict=True) if answer]
        silent = [ruling for ruling, answer in zip(left, answers, strict=True) if answer is None]
        if not agreeing and not silent:
            return failure, _ids(left)
        # A date picks one decision. Parties and district pick a case, and a silent ruling may be of that case too.
        left = (agreeing or silent) if test is _same_date else agreeing + silent
    ids = _ids(left)
    return (Resolution.RESOLVED if len(ids) == 1 else Resolution.AMBIGUOUS), ids


def fits(key: str, ruling: Stored) -> bool:
    """A missing venue fits any, except that it is what tells the Supreme Court's ע"א from a district court's."""
    if key == ruling.key:
        return True
    if months_differ(key, ruling.key):
        return False
    venue, stored_venue = split_key(key)[1], split_key(ruling.key)[1]
    if venue and stored_venue:
        return venue == stored_venue
    if venue:
        return ruling.level != Level.SUPREME and ruling.venue in ("", venue)
    return level_of(key) != Level.SUPREME


def same_case(key: str, other: str) -> bool:
    """Whether two keys may be one case, though one lacks the venue or gives another proceeding type or none."""
    (base, venue), (other_base, other_venue) = split_key(key), split_key(other)
    same_number = number_of(key) == number_of(other) or (base == other_base and not months_differ(key, other))
    if not same_number or (venue and other_venue and venue != other_venue):
        return False
    levels = {level_of(key), level_of(other)}
    # The courts' file-month-year numbers run in one series for the country, and so do the Supreme Court's.
    if Level.COMMITTEE not in levels and file_month_year(number_of(key)):
        return True
    return levels == {Level.SUPREME} or (base == other_base and Level.SUPREME not in levels)


def lookalikes(cited: Resolvable, stored: Sequence[Stored]) -> list[int]:
    """Of the rulings stored under its number, those that a citation may mean by a slip in the proceeding type."""
    alike = [ruling for ruling in stored if same_case(cited.key, ruling.key)]
    return _ids([ruling for ruling in alike if litigants.share_a_word(cited.parties, ruling.party_names) is not False])


def may_be_under_review(cited: Resolvable, level: int, stored: Sequence[Stored]) -> list[int]:
    """Of the rulings of the cited date, those that an appeal to this level may mean, though it gives no docket.

    An heir or a neighbour may appeal, so where none has its parties, those of the district that it names remain.
    """
    lower = [ruling for ruling in stored if ruling.level < level or level in (Level.UNKNOWN, Level.SUPREME)]
    in_district = [ruling for ruling in lower if _same_district(cited, ruling)]
    of_its_parties = [ruling for ruling in in_district if _same_parties(cited, ruling) is not False]
    return _ids(of_its_parties or [ruling for ruling in in_district if cited.venue and ruling.venue])


def _same_district(cited: Resolvable, ruling: Stored) -> bool:
    return not cited.venue or not ruling.venue or committee_district(cited.venue) == committee_district(ruling.venue)


def _ids(rulings: list[Stored]) -> list[int]:
    return sorted({ruling.id for ruling in rulings})


def _same_venue(cited: Resolvable, ruling: Stored) -> bool | None:
    if not cited.venue or not ruling.venue or ruling.level == Level.SUPREME:
        return None
    return cited.venue == ruling.venue


def _same_date(cited: Resolvable, ruling: Stored) -> bool | None:
    return cited.cited_date == ruling.date if cited.cited_date and ruling.date else None


def _same_parties(cited: Resolvable, ruling: Stored) -> bool | None:
    return litigants.agree(cited.parties, ruling.party_names)
