"""What follows when rulings arrive, or their dockets, details or case history change."""

from collections.abc import Collection, Iterable

from citations.models import Candidate, Docket
from citations.parallel import chunked
from citations.services.graph.litigation import update_litigations
from citations.services.graph.presuming import presume_stages
from citations.services.graph.resolving import resolve_keys
from citations.services.graph.staleness import IN_LIST, mark_stale, recount_cited_by, with_those_cited


def settle_arrivals(ruling_ids: Iterable[int], base_keys: Collection[str]) -> set[int]:
    """Call under the library lock. Returns the rulings whose evidence may have changed, now marked for a rebuild."""
    ids = set(ruling_ids)
    retargeted = resolve_keys(base_keys)
    # A sibling's halacha may belong to the decision that has just arrived.
    for chunk in chunked(base_keys, IN_LIST):
        retargeted.update(Docket.objects.filter(base_key__in=chunk).values_list("ruling", flat=True))
    retargeted |= presume_stages(ids | retargeted)
    regrouped = update_litigations(ids | retargeted)
    affected = with_those_cited(ids | regrouped) | retargeted
    mark_stale(affected)
    recount_cited_by(ids | regrouped)
    return affected


def match_again(citation_ids: Collection[int]) -> None:
    """For citations whose reading has changed."""
    candidates = Candidate.objects.filter(citation__in=citation_ids)
    mark_stale(candidates.values_list("ruling", flat=True))
    candidates.update(matched_as="")
