"""Reads a search's matches from the index, the best first, and no more of them than a page needs.

Matches come tier by tier, each in its order of authority, and are ranked by relevance a window at a time.
A word that most of the library holds therefore costs little more than a rare one.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.db.models import QuerySet

from citations.models.search_entry import SearchEntry
from citations.parallel import chunked
from citations.search.query import Query
from citations.search.ranking import scorer
from citations.search.terms import HEAD
from citations.services.search.inverted_index import Clauses, containing, has_terms

WINDOW = 200
PHRASE_WINDOW = 60  # a phrase of common words is found only by reading many entries
CHECKED_AT_ONCE = 1000  # entries, for a phrase

Row = tuple[Any, ...]  # a record's id, then what its rank depends on


@dataclass(slots=True)
class Found:
    ids: list[int]  # of the page that was asked for
    count: int
    has_more: bool  # than `count`


def in_head(clauses: Clauses) -> Clauses:
    return [{HEAD + term for term in clause} for clause in clauses]


def holding(records: QuerySet[Any], entries: type[SearchEntry], clauses: Clauses) -> QuerySet[Any]:
    return records.filter(has_terms(entries, clauses)) if clauses else records


def matches(
    tiers: Iterable[QuerySet[Any, Row]], entries: type[SearchEntry], query: Query, limit: int | None = None
) -> Iterator[Row]:
    """The tiers' rows that hold the query's phrases, each once."""

    def rows() -> Iterator[Row]:
        seen: set[int] = set()
        for tier in tiers:
            fresh = [row for row in (tier if query.phrases else tier[:limit]) if row[0] not in seen]
            seen.update(row[0] for row in fresh)
            yield from _with_phrases(fresh, entries, query) if query.phrases else fresh

    return islice(rows(), limit)


def find(
    tiers: Iterable[QuerySet[Any, Row]],
    entries: type[SearchEntry],
    query: Query,
    page: slice,
    usual_length: int,
    rank: Callable[[Row, float], Any],
) -> Found:
    """`rank` gives a sort key for a row and its relevance."""
    size = PHRASE_WINDOW if query.phrases else WINDOW
    first, last = page.start // size * size, -(-page.stop // size) * size
    rows = list(matches(tiers, entries, query, last + 1))
    score, ranked = scorer(query, usual_length), []
    for window in chunked(rows[first:last], size):
        words = _words(entries._default_manager.filter(pk__in=[row[0] for row in window])) if query.clauses else {}
        ranked += sorted(window, key=lambda row: rank(row, score(words.get(row[0], ""))))
    ids = [row[0] for row in ranked[page.start - first : page.stop - first]]
    return Found(ids, min(len(rows), last), len(rows) > last)


def _with_phrases(rows: list[Row], entries: type[SearchEntry], query: Query) -> Iterator[Row]:
    rest, size = iter(rows), 2 * PHRASE_WINDOW
    while group := list(islice(rest, size)):
        likely = entries._default_manager.filter(pk__in=[row[0] for row in group])
        for phrase in query.phrases:
            likely = likely.filter(containing(phrase.tail))
        words, size = _words(likely), min(size * 2, CHECKED_AT_ONCE)
        yield from (row for row in group if all(phrase.is_in(words.get(row[0], "")) for phrase in query.phrases))


def _words(entries: QuerySet[Any]) -> dict[int, str]:
    return dict(entries.values_list("pk", "words"))
