"""Finds halachot and rulings, for the search page, the exports, the card and assistants."""

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from enum import IntEnum
from functools import cached_property
from itertools import combinations
from typing import Any

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, Value, When

from citations.models import CaseLaw, Citation, RulingEntry
from citations.search.concepts import QueryWord
from citations.search.query import Query, parse
from citations.search.terms import code, tag_term
from citations.services.plain_rows import id_list
from citations.services.search.inverted_index import holders
from citations.services.search.loose_matches import Loose, loose_matches
from citations.services.search.matches import (
    FoundIds,
    Parts,
    Row,
    among,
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
from citations.terms import Level
from citations.text import hebrew
from halachot.models import Assessment, Halacha, HalachaEntry
from halachot.services.statutes.constructions import halachot_on
from halachot.terms import RELIABLE, State, Status, Tab

YEARS = range(1900, 2101)
UNRELIABLE = (Status.PENDING, Status.REJECTED)
HALACHA_LENGTH, RULING_LENGTH = 400, 5000  # of a usual entry's words
RELIABLE_WEIGHT, SOURCE_WEIGHT, MOST_FOR_SOURCES = 0.12, 0.03, 3  # authority adds at most a fifth to a score
LEVEL_WEIGHT = 0.05
MANY_RULINGS = 2500  # that the filters leave: each match is then tested, and they are not listed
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
        return rows.filter(among(self._halachot_as_typed if as_typed else self._halachot_matching))

    @cached_property
    def _halachot_as_typed(self) -> list[int]:
        return complete(HalachaEntry, self.query, self.query.typed_clauses)

    @cached_property
    def _halachot_matching(self) -> list[int]:
        return complete(HalachaEntry, self.query, self.query.clauses) + self.loose_halachot.ids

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
            if len(namesakes) == MOST_NAMESAKES:
                return []
            called = self._ruling_rows().filter(among(namesakes))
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

    @cached_property
    def _ruling_filters(self) -> Q:
        conditions = {
            "level": self.level,
            "area": self.area or None,
            "date__gte": self.from_year and date(self.from_year, 1, 1),
            "date__lte": self.to_year and date(self.to_year, 12, 31),
        }
        return Q(**{name: value for name, value in conditions.items() if value is not None})

    @cached_property
    def _few_rulings(self) -> list[int] | None:
        """Those that the docket and the filters leave, unless they are many."""
        rulings = CaseLaw.with_removed.filter(self._ruling_filters).values_list("pk", flat=True)
        if self.named is not None:
            return list(rulings.filter(pk__in=self.named)) if self._ruling_filters else self.named
        if not self._ruling_filters:
            return None
        some = list(rulings[:MANY_RULINGS])
        return some if len(some) < MANY_RULINGS else None

    def _of_rulings(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """With a join to the rulings, an engine might start from them and go through every match for each."""
        if self._few_rulings is not None:
            return rows.filter(pk__in=Halacha.objects.filter(ruling__in=id_list(self._few_rulings)).values("pk"))
        if not self._ruling_filters:
            return rows
        ruling = CaseLaw.with_removed.filter(self._ruling_filters, halachot=OuterRef("pk"))
        return rows.filter(Subquery(ruling.values(fits=Value(True))))

    def _of_docket(self, rows: QuerySet[Assessment]) -> QuerySet[Assessment]:
        return rows if self.named is None else rows.filter(halacha__ruling__in=self.named)

    def _halacha_tiers(self, asked: tuple[str, ...] = ()) -> Iterator[QuerySet[Any, Row]]:
        if self._asks_nothing:
            return
        asked = asked or self.statuses or tuple(Status)
        listed = self._of_rulings(_with_status(asked))
        if self.sections:
            listed = listed.filter(pk__in=halachot_on(self.sections))
        if self.state:
            listed = listed.filter(state=self.state)
        if self.tag:
            listed = holding(listed, HalachaEntry, [{tag_term(self.tag)}])
        rows = listed.values_list("pk", "precedence", "state", "sources", "family")
        rows = rows.order_by("precedence", "-sources", "fold", "-pk")
        is_narrow = self._few_rulings is not None or self.sections or self.tag
        yield from _tiers(rows, lambda: [rows] if is_narrow else _tab_by_tab(rows, asked), self.loose_halachot)

    def _ruling_rows(self) -> QuerySet[Any, Row]:
        rulings = CaseLaw.objects.none() if self._asks_nothing else CaseLaw.objects.filter(self._ruling_filters)
        return rulings.order_by("-level", F("date").desc(nulls_last=True), "-pk").values_list("pk", "level")

    def _ruling_tiers(self) -> Iterator[QuerySet[Any, Row]]:
        rows, clauses = self._ruling_rows(), self.query.clauses
        if self.named is not None:
            citing = Citation.objects.filter(self._sought.citations, retired=False).values("citing")
            yield holding(rows.filter(pk__in=self.named), RulingEntry, clauses)
            yield holding(rows.filter(pk__in=citing), RulingEntry, clauses)
            return
        levels = [level for level in sorted(Level, reverse=True) if self.level in (None, level)]
        yield from _tiers(rows, lambda: _level_by_level(rows, levels), self.loose_rulings)


def _tiers(rows: QuerySet[Any, Row], in_order: Parts, loose: Loose) -> Iterator[QuerySet[Any, Row]]:
    """The complete matches and then the loose ones, or everything if no words were typed."""
    entries, query = loose.scores.entries, loose.scores.query
    if not query.clauses:
        yield from in_order()
        return
    if not loose.only_loose:
        yield from tiers_holding(rows, in_order, entries, query)
    yield rows.filter(pk__in=loose.ids)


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


def _level_by_level(rows: QuerySet[Any, Row], levels: list[Level]) -> Iterator[QuerySet[Any, Row]]:
    """In the order of the index of dates, at different ends of which the engines put an empty one."""
    for level in levels:
        for is_undated in False, True:
            yield rows.filter(level=level.value, date__isnull=is_undated).order_by("-date", "-pk")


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
