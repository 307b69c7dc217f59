"""The entries that answer most of a query, for when few answer all of it.

Only a shortlist of entries is read, so a question costs much the same in a library of any size.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from citations.models.search_entry import SearchEntry
from citations.search.concepts import Concept
from citations.search.query import Query
from citations.search.ranking import Ranking, weight_of
from citations.services.search.inverted_index import Clauses, holders
from citations.services.search.matches import among, latest_holding
from citations.services.search.scores import Scores

ENOUGH = 50  # complete matches, beside which no loose one is offered
COMMON = 2000  # entries: a concept that so many hold is only looked for in the shortlist
LARGE = 10 * COMMON  # entries: a larger library changes no weight
CANDIDATES, SHORTLIST, MOST = 900, 60, 20  # the last two are of each group
LEAST_SHARE = 0.3  # of the query's weight
LEAST_OF_BEST = 0.4  # of the best match's score


class Loose(NamedTuple):
    ids: list[int]
    scores: Scores  # for the whole search; if loose matches were sought, by the concepts' weights in this library
    only_loose: bool = False  # no entry is a complete match, so the index need not be asked again


def loose_matches(
    groups: Sequence[QuerySet[Any]], entries: type[SearchEntry], query: Query, usual_length: int
) -> Loose:
    """The best few of each group of records. They hold every phrase of the query, but are not complete."""
    none = Loose([], Scores(entries, Ranking(query, usual_length)))
    if not (query.concepts and groups):
        return none
    complete = holders(entries, query.clauses, ENOUGH)
    if len(complete) == ENOUGH:
        return none

    clauses, held_by = zip(*(_held(entries, concept) for concept in query.concepts), strict=True)
    size = groups[0].model._default_manager.all()[:LARGE].count()  # their rows are far smaller than the entries
    weights = [weight_of(len(ids), size) for ids in held_by]
    by_rare: Counter[int] = Counter()
    common: list[frozenset[str]] = []
    for of_concept, ids, weight in zip(clauses, held_by, weights, strict=True):
        if len(ids) == COMMON:
            common += of_concept
        else:
            by_rare.update(dict.fromkeys(ids, weight))
    candidates = sorted(by_rare, key=lambda pk: (-by_rare[pk], -pk))[:CANDIDATES]

    shortlists = _shortlists(groups, entries, candidates, common, query)
    scores = Scores(entries, Ranking(query, usual_length, weights))
    relevance = scores.of(set(complete).union(*shortlists))
    least_score = LEAST_OF_BEST * max((score for _, score in relevance.values()), default=0)
    strong = {pk for pk, (share, score) in relevance.items() if share >= LEAST_SHARE and score >= least_score}

    found = []
    for shortlist in shortlists:
        found += sorted(shortlist & strong - set(complete), key=lambda pk: (-relevance[pk].score, -pk))[:MOST]
    return Loose(found, scores, only_loose=not complete)


def _held(entries: type[SearchEntry], concept: Concept) -> tuple[Clauses, list[int]]:
    """How a concept is sought, and the entries that hold it so.

    One that is common in its own words is not sought by its dozens of relatives, which slow the index.
    """
    as_typed = holders(entries, concept.clauses, COMMON)
    if len(as_typed) == COMMON:
        return concept.clauses, as_typed
    return concept.loose_clauses, holders(entries, concept.loose_clauses, COMMON)


def _shortlists(
    groups: Sequence[QuerySet[Any]], entries: type[SearchEntry], candidates: list[int], common: Clauses, query: Query
) -> list[set[int]]:
    """Those that hold the most of the rare concepts, filled up with the latest that hold all the common ones."""
    if query.phrases:
        with_phrases = set(holders(entries, query.phrase_clauses))
        candidates = [pk for pk in candidates if pk in with_phrases]
    with_common, shortlists = None, []
    for group in groups:
        records = group.values_list("pk", flat=True)
        in_group = set(records.filter(among(candidates)))
        chosen = [pk for pk in candidates if pk in in_group][:SHORTLIST]
        if common and len(chosen) < SHORTLIST:
            with_common = with_common or latest_holding(entries, [*common, *query.phrase_clauses])
            chosen += with_common(records)[: SHORTLIST - len(chosen)]
        shortlists.append(set(chosen))
    return shortlists
