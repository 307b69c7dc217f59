"""Takes a ruling out of the library, and puts it back. Call under the library lock.

Its row and its text stay. With no dockets nothing resolves to it, and with its citations retired it says nothing.
"""

from django.db.models import Q

from citations.models import Candidate, CaseLaw, Citation, RulingEntry
from citations.services.graph.arrivals import match_again, settle_arrivals
from citations.services.graph.resolving import resolve_again
from citations.services.graph.staleness import mark_stale, with_those_cited
from citations.services.rulings.journal import Entry, Journal, unwind
from citations.services.search.indexing import index_ruling
from citations.terms import Resolution


def take_out(ruling: CaseLaw, journal: Journal, merged_into: CaseLaw | None = None) -> set[int]:
    """Returns the rulings whose evidence may have changed, as does `put_back`."""
    rulings = [ruling, merged_into] if merged_into else [ruling]
    neighbours, base_keys = _neighbours(rulings), _base_keys(rulings)
    added_by_people = ruling.citations.filter(origin=Citation.Origin.PERSON)
    journal.delete(Candidate.objects.filter(citation__in=added_by_people))
    journal.update(added_by_people, resolution=Resolution.UNRESOLVED.value, target_id=None)
    journal.update(ruling.citations.filter(retired=False), retired=True)
    journal.delete(ruling.dockets.all())
    row = CaseLaw.objects.filter(pk=ruling.pk)
    journal.update(row, removed=True, merged_into_id=merged_into.pk if merged_into else None)
    RulingEntry.objects.filter(ruling=ruling).delete()
    return _settle(rulings, neighbours, base_keys)


def put_back(ruling: CaseLaw, entries: list[Entry]) -> set[int]:
    rulings = [ruling, ruling.merged_into] if ruling.merged_into else [ruling]
    neighbours, base_keys = _neighbours(rulings), _base_keys(rulings)
    unwind(entries)
    for one in CaseLaw.objects.filter(pk__in=[one.pk for one in rulings]):
        index_ruling(one)
    match_again(list(Citation.objects.filter(citing__in=rulings).values_list("pk", flat=True)))
    return _settle(rulings, neighbours, base_keys | _base_keys(rulings))


def _base_keys(rulings: list[CaseLaw]) -> set[str]:
    return {base_key for ruling in rulings for base_key in ruling.dockets.values_list("base_key", flat=True)}


def _neighbours(rulings: list[CaseLaw]) -> set[int]:
    """These rulings, those that they cite, and the other stages of their litigations."""
    stages = CaseLaw.objects.filter(litigation__in=[ruling.litigation for ruling in rulings])
    return with_those_cited(ruling.pk for ruling in rulings) | set(stages.values_list("pk", flat=True))


def _settle(rulings: list[CaseLaw], neighbours: set[int], base_keys: set[str]) -> set[int]:
    candidacies = Candidate.objects.filter(ruling__in=rulings).values("citation")
    touching = Q(citing__in=rulings) | Q(pk__in=candidacies) | Q(history__earlier__in=rulings)
    affected = neighbours | resolve_again(Citation.objects.filter(touching))
    mark_stale(affected)
    return affected | settle_arrivals(affected, base_keys)
