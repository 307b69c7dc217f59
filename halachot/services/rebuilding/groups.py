"""Cuts precedents into groups that are each settled in one transaction, and matches each before it is locked."""

from collections.abc import Iterator

from django.db.models import Count

from citations.models import Candidate
from citations.parallel import chunked, ordered_map
from halachot.matching.linker import Matched, match_precedents
from halachot.services.evidence import linking

# While a group is settled, the chair's decisions on its precedents wait.
GROUP_PRECEDENTS = 200
GROUP_CITATIONS = 2000
WORTH_A_POOL = 2000  # citations to match; fewer, of a few precedents, are done before a pool has started


def precedent_groups(ids: list[int]) -> Iterator[list[int]]:
    for chunk in chunked(ids, GROUP_PRECEDENTS):
        cited = dict(Candidate.objects.filter(ruling__in=chunk).values_list("ruling").annotate(Count("pk")))
        group, size = [], 0
        for pk in chunk:
            group.append(pk)
            size += cited.get(pk, 0)
            if size >= GROUP_CITATIONS:
                yield group
                group, size = [], 0
        if group:
            yield group


def matched_groups(ids: list[int], full: bool, processes: int) -> Iterator[tuple[list[int], dict[int, Matched]]]:
    """Each group with what `linking.relink` needs for it. Call under no lock."""
    groups = list(precedent_groups(ids))
    jobs = (linking.jobs_for(group, full) for group in groups)
    return zip(groups, ordered_map(match_precedents, jobs, processes if _is_much(ids) else 1), strict=True)


def _is_much(ids: list[int]) -> bool:
    if len(ids) > GROUP_PRECEDENTS:
        return True
    return Candidate.objects.filter(ruling__in=ids, matched_as="")[WORTH_A_POOL:].exists()
