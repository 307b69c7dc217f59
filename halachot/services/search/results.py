"""Finds halachot and rulings, for the search page, the exports, the card and assistants."""

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from enum import IntEnum
from functools import cached_property
from itertools import combinations
from typing import Any

from django.db.models import Case, F, Q, QuerySet, When

from citations.models import CaseLaw, Citation, RulingEntry
from citations.search.concepts import QueryWord
from citations.search.query import Query, parse
from citations.search.terms import code, tag_term
from citations.services.search.inverted_index import holders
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
    tiers_holding,
    window_size,
)
from citations.services.search.sought_docket import Sought, sought_docket
from citations.statutes import Section
from citations.text import hebrew
from halachot.models import Assessment, Halacha, HalachaEntry
from halachot.services.statutes.constructions import halachot_on
from halachot.terms import RELIABLE, State, Status, Tab

YEARS = range(1900, 2101)
UNRELIABLE = (Status.PENDING, Status.REJECTED)
HALACHA_LENGTH, RULING_LENGTH = 400, 5000  # of a usual entry's words
RELIABLE_WEIGHT, SOURCE_WEIGHT, MOST_FOR_SOURCES = 0.12, 0.03, 3  # authority adds at most a fifth to a score
LEVEL_WEIGHT = 0.05
MOST_NAMESAKES = 1000  # rulings: words that more have among their parties, as הוועדה המקומית, name none of them
TELLING_WORDS = 6  # of a rule, by which its like are sought


class Precedence(IntEnum):
    """The order in which matches are read."""

    RELIABLE = 0
    PENDING = 1
    REJECTED = 2


# An assessment's tab is a copy of its halacha's status, which spares a join for each of the matches.
LISTED_AS: dict[str, tuple[Precedence, list[Tab]]] = {
    Status.PUBLISHED: (Precedence.RELIABLE, [Tab.PUBLISHED]),
    Status.APPROVED: (Precedence.RELIABLE, [Tab.APPROVED]),
    Status.PENDING: (Precedence.PENDING, [Tab.PENDING, Tab.DEFERRED]),
    Status.REJECTED: (Precedence.REJECTED, [Tab.REJECTED]),
}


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
        return find(self._halacha_tiers(), self.loose_halachot.scores, page, _halacha_rank, _family_of)

    def all_halachot(self) -> list[int]:
        """Every match. The first of them come in the order of the page, and the rest tier by tier."""
        rows, size = list(matches(self._halacha_tiers(), HalachaEntry, self.query)), window_size(self.query)
        return ranked(rows[:size], self.loose_halachot.scores, _halacha_rank) + [pk for pk, *_ in rows[size:]]

    def narrow(self, rows: QuerySet[Assessment], as_typed: bool = False) -> QuerySet[Assessment]:
        """The rows that the text finds. `as_typed` leaves out loose matches, and those that need a synonym."""
        rows = self._of_docket(rows)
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
        groups = [self._of_docket(_with_status(statuses)) for statuses in (RELIABLE, UNRELIABLE)]
        return loose_matches(groups, HalachaEntry, self.query, HALACHA_LENGTH)

    @cached_property
    def loose_rulings(self) -> Loose:
        groups = [CaseLaw.objects.all()] if self.named is None else []
        return loose_matches(groups, RulingEntry, self.query, RULING_LENGTH)

    def rulings(self, page: slice) -> FoundIds:
        """For a citation: the rulings of its docket, and then those that cite it."""

        def rank(row: Row, relevance: float) -> tuple[bool, float]:
            pk, level = row
            return pk not in (self.named or ()), -relevance - LEVEL_WEIGHT * level

        return find(self._ruling_tiers(), self.loose_rulings.scores, page, rank)

    def rulings_called(self, most: int) -> list[int]:
        """The rulings whose docket or parties the text gives."""
        if self.named is not None:
            called = next(self._ruling_tiers())
        elif self.query.clauses:
            namesakes = holders(RulingEntry, in_head(self.query.clauses), MOST_NAMESAKES)
            if namesakes.number == MOST_NAMESAKES:
                return []
            called = self._ruling_rows().filter(namesakes.by_id)
        else:
            return []
        return [row[0] for row in matches([called], RulingEntry, self.query, most)]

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

    @property
    def _narrows_rulings(self) -> bool:
        return self.named is not None or bool(self._of_ruling(""))

    def _of_ruling(self, path: str) -> Q:
        conditions = {
            "level": self.level,
            "area": self.area or None,
            "date__gte": self.from_year and date(self.from_year, 1, 1),
            "date__lte": self.to_year and date(self.to_year, 12, 31),
        }
        return Q(**{path + name: value for name, value in conditions.items() if value is not None})

    def _of_docket(self, rows: QuerySet[Assessment]) -> QuerySet[Assessment]:
        return rows if self.named is None else rows.filter(halacha__ruling__in=self.named)

    def _halacha_tiers(self, asked: tuple[str, ...] = ()) -> Iterator[QuerySet[Any, Row]]:
        """Those with the words in their rule, then those with them anywhere, then the loose matches."""
        if self._asks_nothing:
            return
        asked = asked or self.statuses or tuple(Status)
        listed = self._of_docket(_with_status(asked)).filter(self._of_ruling("halacha__ruling__"))
        if self.sections:
            listed = listed.filter(pk__in=halachot_on(self.sections))
        if self.state:
            listed = listed.filter(state=self.state)
        if self.tag:
            listed = holding(listed, HalachaEntry, [{tag_term(self.tag)}])
        rows = listed.values_list("pk", "precedence", "state", "sources", "family")
        rows = rows.order_by("precedence", "-sources", "fold", "-pk")
        is_narrow = self._narrows_rulings or self.sections or self.state or self.tag
        in_order = [] if is_narrow else list(_tab_by_tab(rows, asked))
        if self.query.clauses:
            yield from tiers_holding(rows, in_order, HalachaEntry, self.query)
            yield rows.filter(pk__in=self.loose_halachot.ids)
        else:
            yield from in_order or [rows]

    def _ruling_rows(self) -> QuerySet[Any, Row]:
        rulings = CaseLaw.objects.none() if self._asks_nothing else CaseLaw.objects.filter(self._of_ruling(""))
        return rulings.order_by("-level", F("date").desc(nulls_last=True), "-pk").values_list("pk", "level")

    def _ruling_tiers(self) -> Iterator[QuerySet[Any, Row]]:
        rows, clauses = self._ruling_rows(), self.query.clauses
        if self.named is not None:
            citing = Citation.objects.filter(self._sought.citations, retired=False).values("citing")
            yield holding(rows.filter(pk__in=self.named), RulingEntry, clauses)
            yield holding(rows.filter(pk__in=citing), RulingEntry, clauses)
            return
        # The engines put an empty date at different ends of an index.
        by_authority = rows.order_by("-level", "-date", "-pk")
        in_order = [] if self._narrows_rulings else [by_authority.exclude(date=None), by_authority.filter(date=None)]
        if clauses:
            yield from tiers_holding(rows, in_order, RulingEntry, self.query)
            yield rows.filter(pk__in=self.loose_rulings.ids)
        else:
            yield from in_order or [rows]


def _with_status(statuses: Iterable[str]) -> QuerySet[Any]:
    """Assessments, with their `precedence`. Under a plain filter SQLite would read a whole tab to find a few ids."""
    listings = (LISTED_AS[status] for status in statuses)
    precedence = Case(*(When(tab__in=tabs, then=place.value) for place, tabs in listings))
    return Assessment.objects.annotate(precedence=precedence).filter(precedence__isnull=False)


def _tab_by_tab(rows: QuerySet[Any, Row], statuses: Collection[str]) -> Iterator[QuerySet[Any, Row]]:
    """In the order of the index `queue_by_sources`, so that the engine stops reading as soon as a page is full."""
    for status, (_, tabs) in LISTED_AS.items():
        for tab in tabs if status in statuses else []:
            yield rows.filter(tab=tab).order_by("fold", "outside", "-sources", "pk")


def _family_of(row: Row) -> int:
    return row[-1] or row[0]


def _halacha_rank(row: Row, relevance: float) -> tuple[bool, float]:
    """A rejected halacha comes last however well it matches."""
    _, precedence, state, sources, _ = row
    is_reliable = precedence == Precedence.RELIABLE and state != State.OVERRULED
    authority = RELIABLE_WEIGHT * is_reliable + SOURCE_WEIGHT * min(math.log1p(sources), MOST_FOR_SOURCES)
    return precedence == Precedence.REJECTED, -(1 + authority) * (relevance or 1)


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
