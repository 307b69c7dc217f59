"""Finds halachot and rulings, for the search page, the exports, the card and assistants."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import combinations
from typing import Any

from django.db.models import F, Q, QuerySet

from citations.models import CaseLaw, Citation, RulingEntry
from citations.search.query import Query, Word, parse
from citations.search.terms import code, tag_term
from citations.services.search.matches import Found, Row, find, holding, in_head, matches
from citations.services.search.sought_docket import Sought, sought_docket
from citations.text import hebrew
from halachot.models import Halacha, HalachaEntry
from halachot.terms import RELIABLE, State, Status

YEARS = range(1900, 2101)
UNRELIABLE = (Status.PENDING, Status.REJECTED)
HALACHA_LENGTH, RULING_LENGTH = 400, 5000  # of a usual entry's words
SOURCE_WEIGHT, LEVEL_WEIGHT = 0.25, 0.1
TELLING_WORDS = 6  # of a rule, by which its like are sought


@dataclass(frozen=True)
class Search:
    """An empty filter leaves everything in. Statuses, the tag and the state bear only on halachot."""

    text: str = ""
    statuses: tuple[str, ...] = RELIABLE
    level: int | None = None
    area: str = ""
    tag: str = ""
    from_year: int | None = None
    to_year: int | None = None
    state: str = ""

    def halachot(self, page: slice) -> Found:
        """Those that may be relied on come first; among them, the overruled last."""

        def rank(row: Row, relevance: float) -> tuple[int, bool, float]:
            _, status, state, sources = row
            standing = 0 if status in RELIABLE else 1 + UNRELIABLE.index(status)
            return standing, state == State.OVERRULED, -relevance - SOURCE_WEIGHT * math.log1p(sources)

        return find(self._halacha_tiers(), HalachaEntry, self.query, page, HALACHA_LENGTH, rank)

    def all_halachot(self) -> list[int]:
        """Every match, tier by tier."""
        return [row[0] for row in matches(self._halacha_tiers(), HalachaEntry, self.query)]

    def has_halachot(self) -> bool:
        return any(matches((tier.order_by() for tier in self._halacha_tiers()), HalachaEntry, self.query, 1))

    def rulings(self, page: slice) -> Found:
        """For a citation: the rulings of its docket, and then those that cite it."""

        def rank(row: Row, relevance: float) -> tuple[bool, float]:
            pk, level = row
            return pk not in (self.named or ()), -relevance - LEVEL_WEIGHT * level

        return find(self._ruling_tiers(), RulingEntry, self.query, page, RULING_LENGTH, rank)

    def rulings_called(self, most: int) -> list[int]:
        """The rulings whose docket or parties the text gives."""
        if self.named is None and not self.query.clauses:
            return []
        return [row[0] for row in matches([next(self._ruling_tiers())], RulingEntry, self.query, most)]

    @cached_property
    def query(self) -> Query:
        return parse(self._sought.rest)

    @property
    def named(self) -> list[int] | None:
        """The stored rulings of the docket that the text cites, if it cites one."""
        return self._sought.rulings

    @cached_property
    def _sought(self) -> Sought:
        return sought_docket(self.text)

    @property
    def _asks_nothing(self) -> bool:
        """Signs alone, which must not be taken for an empty box."""
        return bool(self.text.strip()) and self.named is None and not self.query.clauses

    def _of_ruling(self, path: str) -> Q:
        conditions = {
            "level": self.level,
            "area": self.area or None,
            "date__gte": self.from_year and date(self.from_year, 1, 1),
            "date__lte": self.to_year and date(self.to_year, 12, 31),
        }
        return Q(**{path + name: value for name, value in conditions.items() if value is not None})

    def _halacha_tiers(self) -> Iterator[QuerySet[Any, Row]]:
        halachot = Halacha.objects.none() if self._asks_nothing else Halacha.objects.filter(self._of_ruling("ruling__"))
        if self.state:
            halachot = halachot.filter(assessment__state=self.state)
        if self.named is not None:
            halachot = halachot.filter(ruling__in=self.named)
        clauses, tagged = self.query.clauses, [{tag_term(self.tag)}] if self.tag else []
        for standing in (RELIABLE, *((status,) for status in UNRELIABLE)):
            if statuses := [status for status in standing if status in (self.statuses or Status)]:
                for sought in [in_head(clauses), clauses] if clauses else [[]]:
                    tier = holding(halachot.filter(review_status__in=statuses), HalachaEntry, [*sought, *tagged])
                    rows = tier.values_list("pk", "review_status", "assessment__state", "assessment__sources")
                    yield rows.order_by("-assessment__sources", "-pk")

    def _ruling_tiers(self) -> Iterator[QuerySet[Any, Row]]:
        rulings = CaseLaw.objects.none() if self._asks_nothing else CaseLaw.objects.filter(self._of_ruling(""))
        rulings = rulings.order_by("-level", F("date").desc(nulls_last=True), "-pk")
        clauses = self.query.clauses
        if self.named is None:
            tiers = (holding(rulings, RulingEntry, sought) for sought in (in_head(clauses), clauses))
        else:
            citing = Citation.objects.filter(self._sought.citations, retired=False).values("citing")
            cited_then_citing = [rulings.filter(pk__in=self.named), rulings.filter(pk__in=citing)]
            tiers = (holding(tier, RulingEntry, clauses) for tier in cited_then_citing)
        return (tier.values_list("pk", "level") for tier in tiers)


def similar_halachot(halacha: Halacha, limit: int = 25) -> dict[int, str]:
    """A shortlist, by id, of other rules that share this one's rarest words. Those that share more come first."""
    words = {hebrew.term(word): Word(word) for word in hebrew.words(halacha.rule_statement)}
    telling = sorted(words, key=lambda stem: (-words[stem].rarity, -len(stem), stem))[:TELLING_WORDS]
    terms = list(map(code, telling))
    found: dict[int, str] = {}
    others = Halacha.objects.exclude(pk=halacha.pk).order_by("-pk").values_list("pk", "rule_statement")
    # A rewording changes some of the words, so parts of the set are tried too.
    pairs = [terms[0:2], terms[2:4], terms[4:6]]
    for shared in [terms, *(a + b for a, b in combinations(pairs, 2)), terms[0::2], terms[1::2]]:
        if shared and len(found) < limit:
            found |= dict(holding(others, HalachaEntry, in_head([{term} for term in shared]))[:limit])
    return dict(list(found.items())[:limit])
