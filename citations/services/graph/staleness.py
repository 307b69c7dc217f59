"""Marks the rulings whose evidence has changed, which is all that an ordinary rebuild redoes."""

from collections.abc import Iterable

from citations.models import Candidate, CaseLaw, Citation, Recount, TallyMark
from citations.parallel import chunked

IN_LIST = 2000  # ids in one query, well under either engine's limit


def mark_stale(ruling_ids: Iterable[int]) -> None:
    for chunk in chunked(sorted(set(ruling_ids)), IN_LIST):
        CaseLaw.objects.filter(pk__in=chunk, needs_rebuild=False).update(needs_rebuild=True)


def with_those_cited(ruling_ids: Iterable[int]) -> set[int]:
    """A ruling's details bear on its own halachot and on those of every ruling that it cites."""
    ids = set(ruling_ids)
    for chunk in chunked(sorted(ids), IN_LIST):
        ids.update(Candidate.objects.filter(citation__citing__in=chunk).values_list("ruling", flat=True))
    return ids


def recount_cited_by(ruling_ids: Iterable[int]) -> None:
    """For the sums of the cases that they cite. A citation that no rebuild has seen yet needs no mark."""
    seen = Citation.objects.filter(pk__lte=TallyMark.objects.values("last_seen")[:1]).exclude(key="")
    for chunk in chunked(sorted(set(ruling_ids)), IN_LIST):
        cited = seen.filter(citing__in=chunk).values("key", "base_key", "citing_id").distinct()
        Recount.objects.bulk_create([Recount(**row) for row in cited], batch_size=IN_LIST)
