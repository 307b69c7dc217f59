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
from citations.search.concepts import QueryWord
from citations.search.query import Query, parse
from citations.search.ranking import Ranking
from citations.search.terms import code, tag_term
from citations.services.search.loose_matches import Loose, loose_matches
from citations.services.search.matches import (
    FoundIds,
    Row,
    complete,
    find,
    holding,
    in_head,
    matches,
    ranked,
    window_size,
)
from citations.services.search.sought_docket import Sought, sought_docket
from citations.statutes import Section
from citations.text import hebrew
from halachot.models import Assessment, Halacha, HalachaEntry
from halachot.services.statutes.constructions import halachot_on
from halachot.terms import RELIABLE, State, Status

FAMILY = "assessment__family"
YEARS = range(1900, 2101)
UNRELIABLE = (Status.PENDING, Status.REJECTED)
HALACHA_LENGTH, RULING_LENGTH = 400, 5000  # of a usual entry's words
RELIABLE_WEIGHT, SOURCE_WEIGHT, MOST_FOR_SOURCES = 0.12, 0.03, 3  # authority adds at most a fifth to a score
LEVEL_WEIGHT = 0.05
TELLING_WORDS = 6  # of a rule, by which its like are sought


@dataclass(frozen=True)
class Search:
    """An empty filter leaves everything in. Statuses, the tag, the state and sections bear only on halachot."""

    text: str = ""
    statuses: tuple[str, ...] = RELIABLE
    level: int | None = None
    area: str = ""
    tag: str = ""
    from_year: int | None = None
    to_year: int | None = None
    state: str = ""
    sections: tuple[Section, ...] = ()

    def halachot(self, page: slice) -> FoundIds:
        """The best match first. Of two that match alike, the one that may be relied on. A family comes once."""
        return find(self._halacha_tiers(), HalachaEntry, self._halacha_ranking, page, _halacha_rank, _family_of)

    def all_halachot(self) -> list[int]:
        """Every match. The first of them come in the order of the page, and the rest tier by tier."""
        rows, size = list(matches(self._halacha_tiers(), HalachaEntry, self.query)), window_size(self.query)
        return ranked(rows[:size], HalachaEntry, self._halacha_ranking, _halacha_rank) + [pk for pk, *_ in rows[size:]]

    def narrow(self, rows: QuerySet[Assessment], as_typed: bool = False) -> QuerySet[Assessment]:
        """The rows that the text finds. `as_typed` leaves out loose matches, and those that need a synonym."""
        if self.named is not None:
            rows = rows.filter(halacha__ruling__in=self.named)
        if not self.query.clauses:
            return rows.none() if self._asks_nothing else rows
        if as_typed:
            return rows.filter(complete(HalachaEntry, self.query, self.query.typed_clauses))
        return rows.filter(complete(HalachaEntry, self.query, self.query.clauses) | Q(pk__in=self.loose_halachot.ids))

    def has_halachot(self, statuses: tuple[str, ...]) -> bool:
        """Whether the search would find any under these statuses."""
        return any(matches((tier.order_by() for tier in self._halacha_tiers(statuses)), HalachaEntry, self.query, 1))

    @cached_property
    def loose_halachot(self) -> Loose:
        """They depend on the text alone, so that every list agrees on them, and a filter only narrows."""
        halachot = Halacha.objects.all() if self.named is None else Halacha.objects.filter(ruling__in=self.named)
        groups = [halachot.filter(review_status__in=statuses) for statuses in (RELIABLE, UNRELIABLE)]
        return loose_matches(groups, HalachaEntry, self.query, HALACHA_LENGTH)

    @cached_property
    def loose_rulings(self) -> Loose:
        if self.named is not None:
            return Loose([], [])
        return loose_matches([CaseLaw.objects.all()], RulingEntry, self.query, RULING_LENGTH)

    @property
    def _halacha_ranking(self) -> Ranking:
        return Ranking(self.query, HALACHA_LENGTH, self.loose_halachot.weights)

    def rulings(self, page: slice) -> FoundIds:
        """For a citation: the rulings of its docket, and then those that cite it."""

        def rank(row: Row, relevance: float) -> tuple[bool, float]:
            pk, level = row
            return pk not in (self.named or ()), -relevance - LEVEL_WEIGHT * level

        ranking = Ranking(self.query, RULING_LENGTH, self.loose_rulings.weights)
        return find(self._ruling_tiers(), RulingEntry, ranking, page, rank)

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

    def _halacha_tiers(self, asked: tuple[str, ...] = ()) -> Iterator[QuerySet[Any, Row]]:
        halachot = Halacha.objects.none() if self._asks_nothing else Halacha.objects.filter(self._of_ruling("ruling__"))
        if self.sections:
            halachot = halachot.filter(pk__in=halachot_on(self.sections))
        if self.state:
            halachot = halachot.filter(assessment__state=self.state)
        if self.named is not None:
            halachot = halachot.filter(ruling__in=self.named)
        tagged = holding(halachot, HalachaEntry, [{tag_term(self.tag)}] if self.tag else [])
        asked = asked or self.statuses or tuple(Status)
        rows = tagged.values_list("pk", "review_status", "assessment__state", "assessment__sources", FAMILY)
        rows = rows.order_by("-assessment__sources", "assessment__fold", "-pk")
        clauses = self.query.clauses
        for sought in [in_head(clauses), clauses] if clauses else [[]]:
            for standing in (RELIABLE, *((status,) for status in UNRELIABLE)):
                if statuses := [status for status in standing if status in asked]:
                    yield holding(rows.filter(review_status__in=statuses), HalachaEntry, sought)
        yield rows.filter(review_status__in=asked, pk__in=self.loose_halachot.ids)

    def _ruling_tiers(self) -> Iterator[QuerySet[Any, Row]]:
        rulings = CaseLaw.objects.none() if self._asks_nothing else CaseLaw.objects.filter(self._of_ruling(""))
        rows = rulings.order_by("-level", F("date").desc(nulls_last=True), "-pk").values_list("pk", "level")
        clauses = self.query.clauses
        if self.named is None:
            yield holding(rows, RulingEntry, in_head(clauses))
            yield holding(rows, RulingEntry, clauses)
            yield rows.filter(pk__in=self.loose_rulings.ids)
        else:
            citing = Citation.objects.filter(self._sought.citations, retired=False).values("citing")
            yield holding(rows.filter(pk__in=self.named), RulingEntry, clauses)
            yield holding(rows.filter(pk__in=citing), RulingEntry, clauses)


def _family_of(row: Row) -> int:
    return row[-1] or row[0]


def _halacha_rank(row: Row, relevance: float) -> tuple[bool, float]:
    """A rejected halacha comes last however well it matches."""
    _, status, state, sources, _ = row
    is_reliable = status in RELIABLE and state != State.OVERRULED
    authority = RELIABLE_WEIGHT * is_reliable + SOURCE_WEIGHT * min(math.log1p(sources or 0), MOST_FOR_SOURCES)
    return status == Status.REJECTED, -(1 + authority) * (relevance or 1)


def similar_halachot(halacha: Halacha, limit: int = 25) -> dict[int, str]:
    """A shortlist, by id, of other rules that share this one's rarest words. Those that share more come first."""
    words = {hebrew.term(word): QueryWord(word) for word in hebrew.words(halacha.rule_statement)}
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
