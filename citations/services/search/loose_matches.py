"""The entries that answer most of a query, for when few answer all of it.

No list of ids longer than `COMMON` is read, and only a shortlist of entries, so a question costs the same in a
library of any size.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from citations.models.search_entry import SearchEntry
from citations.search.query import Query
from citations.search.ranking import Ranking, weight_of
from citations.services.search.inverted_index import Clauses, some_matching
from citations.services.search.matches import entries_of, holding

ENOUGH = 50  # complete matches, beside which no loose one is offered
COMMON = 2000  # entries: a concept that so many hold is only looked for in the shortlist
LARGE = 10 * COMMON  # entries: a larger library changes no weight
CANDIDATES, SHORTLIST, MOST = 900, 60, 20  # the last two are of each group
LEAST_SHARE = 0.3  # of the query's weight
LEAST_OF_BEST = 0.4  # of the best match's score


class Loose(NamedTuple):
    ids: list[int]
    weights: list[float]  # of the query's concepts in this library; empty if no loose match was sought


def loose_matches(
    groups: Sequence[QuerySet[Any]], entries: type[SearchEntry], query: Query, usual_length: int
) -> Loose:
    """The best few of each group of records. They hold every phrase of the query, but are not complete."""
    if not query.concepts:
        return Loose([], [])
    complete = some_matching(entries, query.clauses, ENOUGH)
    if len(complete) == ENOUGH:
        return Loose([], [])

    clauses = [concept.loose_clauses for concept in query.concepts]
    holders = [some_matching(entries, of_concept, COMMON) for of_concept in clauses]
    size = entries._default_manager.all()[:LARGE].count()
    weights = [weight_of(len(ids), size) for ids in holders]
    by_rare: Counter[int] = Counter()
    common: list[frozenset[str]] = []
    for of_concept, ids, weight in zip(clauses, holders, weights, strict=True):
        if len(ids) == COMMON:
            common += of_concept
        else:
            by_rare.update(dict.fromkeys(ids, weight))
    candidates = sorted(by_rare, key=lambda pk: (-by_rare[pk], -pk))[:CANDIDATES]

    shortlists = [_shortlist(group, entries, candidates, common, query) for group in groups]
    read = entries_of(entries, {*complete, *(pk for shortlist in shortlists for pk in shortlist)})
    ranking = Ranking(query, usual_length, weights)
    relevance = {pk: ranking.of(entry) for pk, entry in read.items() if query.has_phrases_in(entry.words)}
    least_score = LEAST_OF_BEST * max((score for _, score in relevance.values()), default=0)
    strong = {pk for pk, (share, score) in relevance.items() if share >= LEAST_SHARE and score >= least_score}

    found = []
    for shortlist in shortlists:
        found += sorted(shortlist & strong - set(complete), key=lambda pk: (-relevance[pk].score, -pk))[:MOST]
    return Loose(found, weights)


def _shortlist(
    group: QuerySet[Any], entries: type[SearchEntry], candidates: list[int], common: Clauses, query: Query
) -> set[int]:
    """Those that hold the most of the rare concepts, filled up with the latest that hold all the common ones."""
    records = holding(group, entries, query.phrase_clauses).values_list("pk", flat=True)
    in_group = set(records.filter(pk__in=candidates))
    chosen = [pk for pk in candidates if pk in in_group][:SHORTLIST]
    if common and len(chosen) < SHORTLIST:
        chosen += holding(records, entries, common).order_by("-pk")[: SHORTLIST - len(chosen)]
    return set(chosen)
