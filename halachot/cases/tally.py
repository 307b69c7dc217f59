"""The sum of a case's citations. It can be stored, and taken up again with the citations that came since."""

from collections import Counter
from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

from halachot.cases import names
from halachot.cases.rules import CitedRules, terms_of

SPELLINGS_KEPT = 20  # of its parties, its names and its dates
SPELLINGS_SOUGHT = 3


class CountedCitation(NamedTuple):
    """One citation, in as few values as a page needs to count it and to put it in order."""

    citation: int
    ruling: int
    day: int  # the citing ruling's date as an ordinal, or 0
    passage: int  # where it starts
    follower: str  # the citing ruling's litigation, if the policy would count it as a source
    rule: int = 0


class Naming(NamedTuple):
    """How one citation gives the case."""

    parties: str
    cited_date: date | None
    short_form: str


class Tally:
    def __init__(self, stored: dict[str, Any] | None = None) -> None:
        stored = stored or {}
        self.uses = {row[0]: CountedCitation._make(row) for row in stored.get("uses", ())}
        self.rules = CitedRules(stored.get("rules"))
        self._parties: Counter[str] = Counter(dict(stored.get("parties", ())))
        self._names: Counter[str] = Counter(dict(stored.get("names", ())))
        self._days: Counter[int] = Counter(dict(stored.get("days", ())))

    def stored(self) -> dict[str, Any]:
        counters: dict[str, Counter[Any]] = {"parties": self._parties, "names": self._names, "days": self._days}
        kept = {name: counter.most_common(SPELLINGS_KEPT) for name, counter in counters.items()}
        return kept | {"uses": list(self.uses.values()), "rules": self.rules.stored()}

    def add(self, use: CountedCitation, naming: Naming) -> None:
        self.uses[use.citation] = use
        if naming.short_form:  # it only repeats the details of its full citation
            if name := names.called(naming.short_form):
                self._names[name] += 1
            return
        if naming.parties:
            self._parties[naming.parties] += 1
        if naming.cited_date:
            self._days[naming.cited_date.toordinal()] += 1

    def cited_for(self, citation: int, proposition: str) -> None:
        self.uses[citation] = CountedCitation._make(
            (*self.uses[citation][:-1], self.rules.place(terms_of(proposition)))
        )

    def forget(self, ruling_ids: Collection[int]) -> None:
        if ruling_ids:
            self.uses = {pk: use for pk, use in self.uses.items() if use.ruling not in ruling_ids}

    def absorb(self, other: "Tally") -> None:
        """Takes in the tally of another spelling of the case."""
        numbers = {number: self.rules.place(frozenset(terms)) for number, terms, _ in other.rules.stored()}
        self.uses |= {pk: use._replace(rule=numbers.get(use.rule, 0)) for pk, use in other.uses.items()}
        self._parties += other._parties
        self._names += other._names
        self._days += other._days

    @property
    def citing(self) -> int:
        return len({use.ruling for use in self.uses.values()})

    @property
    def followers(self) -> set[str]:
        return {use.follower for use in self.uses.values()} - {""}

    @property
    def parties(self) -> str:
        return max(self._parties, key=self._parties.__getitem__, default="")

    @property
    def date(self) -> date | None:
        return date.fromordinal(max(self._days, key=self._days.__getitem__)) if self._days else None

    @property
    def name(self) -> str:
        return max(self._names, key=self._names.__getitem__, default="") or names.party_name(self.parties)

    @property
    def name_words(self) -> str:
        parties = [" ".join(names.sides(parties)) for parties, _ in self._parties.most_common(SPELLINGS_SOUGHT)]
        return names.name_words([*(name for name, _ in self._names.most_common(SPELLINGS_SOUGHT)), *parties])
