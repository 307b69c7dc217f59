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
    dockets = list(Docket.objects.filter(ruling__in=numbered).select_related("ruling").order_by("pk"))
    shared = {shared_number(key) for key in (*keys, *(docket.key for docket in dockets))}
    records = list(CitedKey.objects.filter(number__in=shared).defer("tally", "name_words").order_by("-citing", "key"))
    known: dict[str, dict[str, Spelling]] = defaultdict(dict)
    for spelling in (*(Spelling(one.key, one.parties) for one in records), *map(_spelling, dockets)):
        known[shared_number(spelling.key)][spelling.key] = spelling
    return {key: _case(key, known, dockets, records) for key in keys}


def _case(key: str, known: dict[str, dict[str, Spelling]], dockets: list[Docket], records: list[CitedKey]) -> CitedCase:
    same_number = known[shared_number(key)]
    asked = same_number.get(key) or _usual_spelling(key, list(same_number.values()))
    alike = {one.key for one in same_number.values() if fit(asked, one, same_number.values()) is Fit.SAME}
    rulings = {docket.ruling for docket in dockets if docket.key in alike}
    own = [_spelling(docket) for docket in dockets if docket.ruling in rulings] or [asked]
    numbers = {shared_number(one.key) for one in own}
    oldest_first = sorted(rulings, key=lambda ruling: (ruling.date or datetime.date.max, ruling.pk))
    case = CitedCase(own, [one for number in numbers for one in known[number].values()], oldest_first)
    case.records = [record for record in records if record.number in numbers and case.fit(record.key) is Fit.SAME]
    return case


def _usual_spelling(key: str, known: list[Spelling]) -> Spelling:
    """For a key that no ruling has used."""
    return next((one for one in known if fit(Spelling(key), one, known) is Fit.SAME), Spelling(key))


def _spelling(docket: Docket) -> Spelling:
    return Spelling(docket.key, docket.ruling.party_names or docket.ruling.parties)
