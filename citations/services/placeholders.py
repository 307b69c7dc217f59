"""Rulings that are known by their citation alone, until their text arrives."""

from collections.abc import Collection

from citations.mentions import Mention
from citations.models import CaseLaw, Docket
from citations.parsing import level_of, split_key
from citations.resolution import Stored, fits
from citations.services.arrival import settle_arrivals
from citations.services.indexing import index_ruling
from citations.services.rows import dockets_of


def create_placeholder(cited: Mention) -> CaseLaw:
    """Call under the library lock."""
    ruling = CaseLaw.objects.create(
        key=cited.key,
        litigation=cited.key,
        level=int(level_of(cited.key)),
        venue=cited.venue,
        date=cited.cited_date,
        parties=cited.parties,
    )
    Docket.objects.bulk_create(dockets_of(ruling, [cited.key]))
    index_ruling(ruling)
    settle_arrivals([ruling.pk], {split_key(cited.key)[0]})
    return ruling


def stands_for(placeholder: CaseLaw, ruling: CaseLaw, keys: Collection[str]) -> bool:
    """Whether this ruling may be the one that the placeholder waits for."""
    if ruling.is_draft or (placeholder.date and ruling.date and placeholder.date != ruling.date):
        return False
    base_key = split_key(placeholder.key)[0]
    return any(
        split_key(key)[0] == base_key and fits(placeholder.key, Stored(0, key, ruling.venue, ruling.level))
        for key in keys
    )


def drop_placeholder(placeholder: CaseLaw) -> None:
    """Call under the library lock, once no halacha needs it. It stays if a person's work refers to it."""
    if placeholder.citations.exists() or placeholder.corrected or placeholder.cited_by.filter(origin="person").exists():
        return
    base_keys = set(placeholder.dockets.values_list("base_key", flat=True))
    placeholder.dockets.all().delete()
    settle_arrivals(CaseLaw.objects.filter(dockets__base_key__in=base_keys).values_list("pk", flat=True), base_keys)
    placeholder.delete()
