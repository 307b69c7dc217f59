"""Finds the case that a key means: all its spellings, its joined dockets and its stored decisions."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from citations.models import CaseLaw, CitedKey, Docket
from citations.parsing import format_date, format_key, level_of, split_key
from halachot import policy
from halachot.cases import names
from halachot.cases.spellings import Fit, Spelling, fit, shared_number, written_numbers


@dataclass(eq=False)
class CitedCase:
    own: list[Spelling]  # the key that was asked for, or the dockets of its stored decisions
    known: list[Spelling]  # every spelling with one of its numbers, of this case or another
    rulings: list[CaseLaw]  # its stored decisions, the oldest first
    records: list[CitedKey] = field(default_factory=list)  # the most cited first
    _fits: dict[str, Fit] = field(default_factory=dict)

    def fit(self, key: str, parties: str = "") -> Fit:
        """A key that the last rebuild knew is judged by its usual parties, and a newer one by these."""
        if key not in self._fits:
            other = next((one for one in self.known if one.key == key), Spelling(key, parties))
            self._fits[key] = max(fit(own, other, self.known) for own in self.own)
        return self._fits[key]

    @property
    def key(self) -> str:
        return self.main.key if self.main else self.records[0].key if self.records else self.own[0].key

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys([self.key, *(one.key for one in self.own), *(one.key for one in self.records)]))

    @property
    def base_keys(self) -> set[str]:
        return {split_key(key)[0] for key in self.keys}

    @property
    def numbers(self) -> set[str]:
        return {number for key in self.keys for number in written_numbers(key)}

    @property
    def main(self) -> CaseLaw | None:
        """The stored decision that rulings cite, or else the latest."""
        cited_on = self.records[0].date if self.records else None
        return max(reversed(self.rulings), key=lambda one: (not one.is_draft, one.date == cited_on), default=None)

    @property
    def docket(self) -> str:
        return format_key(self.key)

    @property
    def parties(self) -> str:
        return next(filter(None, (one.parties for one in self._described_by)), "")

    @property
    def date(self) -> datetime.date | None:
        return next(filter(None, (one.date for one in self._described_by)), None)

    @property
    def name(self) -> str:
        return next(filter(None, (record.name for record in self.records)), "") or names.party_name(self.parties)

    @property
    def full_citation(self) -> str:
        dated = f"({format_date(self.date)})" if self.date else ""
        return " ".join(filter(None, (self.docket, self.parties, dated)))

    @property
    def has_text(self) -> bool:
        return any(not ruling.is_placeholder for ruling in self.rulings)

    @property
    def partly_stands(self) -> bool:
        return len({ruling.is_unsettled for ruling in self.rulings}) > 1

    @property
    def facts(self) -> policy.Ruling:
        """As the policy is told of a cited ruling. With several decisions, the earliest gives the date."""
        level = self.main.level if self.main else level_of(self.key)
        return policy.Ruling(0, self.key, level, self.rulings[0].date if self.rulings else self.date)

    def independent(self, followers: Iterable[str]) -> set[str]:
        """The litigations that are not its own."""
        return set(followers) - {"", *self.keys, *(ruling.litigation for ruling in self.rulings)}

    @property
    def _described_by(self) -> list[CaseLaw | CitedKey]:
        return [self.main, *self.records] if self.main else [*self.records]


def find_cases(keys: Iterable[str]) -> dict[str, CitedCase]:
    """In a fixed number of queries. A key of which the library has never heard is a case too."""
    keys = list(keys)
    numbers = {number for key in keys for number in written_numbers(key)}
    numbered = Docket.objects.filter(number__in=numbers).values("ruling")
    joined = Docket.objects.filter(key__in=Docket.objects.filter(ruling__in=numbered).values("key")).values("ruling")
    dockets = list(Docket.objects.filter(ruling__in=joined).select_related("ruling").order_by("pk"))
    shared = {shared_number(key) for key in (*keys, *(docket.key for docket in dockets))}
    records = CitedKey.objects.filter(number__in=shared).defer("tally", "name_words")
    register = _Register(dockets, records)
    return {key: register.case(key) for key in keys}


class _Register:
    """What the library holds under some numbers."""

    def __init__(self, dockets: list[Docket], records: Iterable[CitedKey]) -> None:
        self.spellings: dict[str, dict[str, Spelling]] = defaultdict(dict)  # by number, and then by key
        self.records: dict[str, list[CitedKey]] = defaultdict(list)  # by number
        self.rulings: dict[str, set[CaseLaw]] = defaultdict(set)  # by key
        self.dockets: dict[CaseLaw, list[Spelling]] = defaultdict(list)
        for record in records:
            self.records[record.number].append(record)
            self.spellings[record.number][record.key] = Spelling(record.key, record.parties)
        for docket in dockets:
            spelling = Spelling(docket.key, docket.ruling.party_names or docket.ruling.parties)
            self.spellings[shared_number(docket.key)][docket.key] = spelling
            self.rulings[docket.key].add(docket.ruling)
            self.dockets[docket.ruling].append(spelling)

    def case(self, key: str) -> CitedCase:
        same_number = self.spellings[shared_number(key)]
        asked = same_number.get(key) or _usual_spelling(key, list(same_number.values()))
        alike = [one.key for one in same_number.values() if fit(asked, one, same_number.values()) is Fit.SAME]
        stored = {ruling for one in alike for ruling in self.rulings[one]}
        stored |= {other for ruling in stored for one in self.dockets[ruling] for other in self.rulings[one.key]}
        rulings = sorted(stored, key=lambda ruling: (ruling.date or datetime.date.max, ruling.pk))
        own = [spelling for ruling in rulings for spelling in self.dockets[ruling]] or [asked]
        numbers = {shared_number(one.key) for one in own}
        case = CitedCase(own, [one for number in numbers for one in self.spellings[number].values()], rulings)
        records = (record for number in numbers for record in self.records[number] if case.fit(record.key) is Fit.SAME)
        case.records = sorted(records, key=lambda record: (-record.citing, record.key))
        return case


def _usual_spelling(key: str, known: list[Spelling]) -> Spelling:
    """For a key that no ruling has used."""
    return next((one for one in known if fit(Spelling(key), one, known) is Fit.SAME), Spelling(key))
