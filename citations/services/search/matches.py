"""Reads a search's matches from the index, the best first, and no more of them than a page needs.

Matches come tier by tier, each in its order of authority, and are ranked by relevance a window at a time.
A word that most of the library holds therefore costs little more than a rare one.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter
from typing import Any

from django.db import connection
from django.db.models import BooleanField, F, Func, Q, QuerySet

from citations.models.search_entry import SearchEntry
from citations.parallel import chunked
from citations.search.query import Query
from citations.search.terms import HEAD
from citations.services.plain_rows import id_list
from citations.services.search.inverted_index import Clauses, containing, holders, tested_for
from citations.services.search.scores import Scores

WINDOW = 200
PHRASE_WINDOW = 60  # a phrase of common words is found only by reading many entries
MANY = 5000  # matches, from which it is quicker to pass records in order than to fetch them all and sort
CHECKED_AT_ONCE = 1000  # entries, for a phrase

Row = tuple[Any, ...]  # a record's id, then what its rank depends on
Parts = Callable[[], Iterable[QuerySet[Any, Row]]]  # gives some rows in parts, each small or in the order of an index
BY_ID = itemgetter(0)


@dataclass(slots=True)
class FoundIds:
    ids: list[int]  # of the page that was asked for
    count: int
    has_more: bool  # than `count`


def in_head(clauses: Clauses) -> Clauses:
    return [{HEAD + term for term in clause} for clause in clauses]


def among(ids: Collection[int]) -> Q | Func:
    """A few records are best fetched by id, and many hashed, as IS TRUE has PostgreSQL do."""
    condition = Q(pk__in=id_list(ids) if ids else [])
    if len(ids) <= MANY or connection.vendor == "sqlite":
        return condition
    return Func(condition, template="(%(expressions)s) IS TRUE", output_field=BooleanField())


def holding(records: QuerySet[Any], entries: type[SearchEntry], clauses: Clauses) -> QuerySet[Any]:
    return records.filter(among(holders(entries, clauses))) if clauses else records


def latest_holding(entries: type[SearchEntry], clauses: Clauses) -> Callable[[QuerySet[Any]], QuerySet[Any]]:
    """Narrows any records to those that satisfy the clauses, the latest first, for reading only a few."""
    found = holders(entries, clauses, MANY)
    if len(found) == MANY:
        return lambda records: records.filter(tested_for(entries, clauses)).order_by("-pk")
    # Ordered by the plain id, PostgreSQL would pass every record in search of these few.
    return lambda records: records.filter(among(found)).order_by(F("pk") * -1)


def tiers_holding(
    rows: QuerySet[Any, Row], in_order: Parts, entries: type[SearchEntry], query: Query
) -> Iterator[QuerySet[Any, Row]]:
    """The rows that hold the query in their head, and then those that hold it anywhere."""
    tails = [phrase.tail for phrase in query.phrases]
    for clauses in in_head(query.clauses), query.clauses:
        found = holders(entries, clauses, MANY)
        if len(found) == MANY:
            yield from (part.filter(tested_for(entries, clauses, tails)) for part in in_order())
        else:
            yield rows.filter(among(found))


def complete(entries: type[SearchEntry], query: Query, clauses: Clauses) -> list[int]:
    """Every entry that satisfies the clauses and holds the phrases, for a list with an order of its own."""
    found = holders(entries, clauses)
    if not query.phrases:
        return found
    likely = _likely_to_hold_phrases(entries._default_manager.filter(among(found)), query)
    return [pk for pk, words in likely.values_list("pk", "words").iterator() if query.has_phrases_in(words)]


def matches(
    tiers: Iterable[QuerySet[Any, Row]],
    entries: type[SearchEntry],
    query: Query,
    limit: int | None = None,
    group: Callable[[Row], int] = BY_ID,
) -> Iterator[Row]:
    """The tiers' rows that hold the query's phrases: the first of each `group`."""
    first_read = max(limit, 2 * PHRASE_WINDOW) if limit and query.phrases else limit

    def rows() -> Iterator[Row]:
        seen: set[int] = set()
        for tier in tiers:
            fresh = (row for row in _read(tier, first_read) if group(row) not in seen)
            for row in _with_phrases(fresh, entries, query) if query.phrases else fresh:
                if group(row) not in seen:
                    seen.add(group(row))
                    yield row

    return islice(rows(), limit)


def _read(tier: QuerySet[Any, Row], size: int | None) -> Iterator[Row]:
    """Reads `size` rows, and more only if they are asked for, as when one group has filled them."""
    if size is None:
        yield from tier
        return
    start = 0
    while size:
        rows = list(tier[start : start + size])
        yield from rows
        start, size = start + size, size * 10 if len(rows) == size else 0


def find(
    tiers: Iterable[QuerySet[Any, Row]],
    scores: Scores,
    page: slice,
    rank: Callable[[Row, float], Any],
    group: Callable[[Row], int] = BY_ID,
) -> FoundIds:
    """`rank` gives a sort key for a row and its relevance."""
    size = window_size(scores.query)
    first, last = page.start // size * size, -(-page.stop // size) * size
    rows = list(matches(tiers, scores.entries, scores.query, last + 1, group))
    ids = [pk for window in chunked(rows[first:last], size) for pk in ranked(window, scores, rank)]
    return FoundIds(ids[page.start - first : page.stop - first], min(len(rows), last), len(rows) > last)


def window_size(query: Query) -> int:
    return PHRASE_WINDOW if query.phrases else WINDOW


def ranked(window: Sequence[Row], scores: Scores, rank: Callable[[Row, float], Any]) -> list[int]:
    relevance = scores.of([row[0] for row in window]) if scores.query.clauses else {}
    score = {pk: one.score for pk, one in relevance.items()}
    return [row[0] for row in sorted(window, key=lambda row: rank(row, score.get(row[0], 0.0)))]


def _with_phrases(rows: Iterator[Row], entries: type[SearchEntry], query: Query) -> Iterator[Row]:
    size = 2 * PHRASE_WINDOW
    while group := list(islice(rows, size)):
        likely = _likely_to_hold_phrases(entries._default_manager.filter(pk__in=[row[0] for row in group]), query)
        words, size = dict(likely.values_list("pk", "words")), min(size * 2, CHECKED_AT_ONCE)
        yield from (row for row in group if query.has_phrases_in(words.get(row[0], "")))


def _likely_to_hold_phrases(entries: QuerySet[Any], query: Query) -> QuerySet[Any]:
    return entries.filter(*(containing(phrase.tail) for phrase in query.phrases))
