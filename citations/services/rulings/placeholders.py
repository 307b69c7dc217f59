"""Rulings that are known by their citation alone, until their text arrives."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from citations.mentions import Mention
from citations.models import CaseLaw, Citation, Docket
from citations.parsing import level_of, split_key
from citations.resolution import Stored, resolve
from citations.services.graph.arrivals import settle_arrivals
from citations.services.intake.rows import dockets_of
from citations.services.rulings.journal import Journal
from citations.services.rulings.removal import take_out
from citations.services.search.indexing import index_ruling
from citations.terms import Resolution


@dataclass
class _Awaited:
    key: str
    venue: str
    cited_date: date | None
    parties: str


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
    cited = _Awaited(placeholder.key, placeholder.venue, placeholder.date, placeholder.parties)
    alike = [key for key in keys if split_key(key)[0] == split_key(cited.key)[0]]
    stored = [Stored(0, key, ruling.venue, ruling.level, ruling.date, ruling.party_names) for key in alike]
    return not ruling.is_draft and resolve(cited, stored)[0] == Resolution.RESOLVED


def drop_if_unused(placeholder: CaseLaw) -> set[int]:
    """Call under the library lock, once no halacha needs it. It stays while case history or a person's link does."""
    is_reviewed = placeholder.cited_by.filter(origin=Citation.Origin.HISTORY).exists()
    return set() if is_reviewed else drop_placeholder(placeholder)


def drop_placeholder(placeholder: CaseLaw) -> set[int]:
    """Call under the library lock, once its halachot have gone to the decision that it stood for.

    It stays if it reviewed a ruling or a person linked to it. Returns the rulings whose evidence may have changed.
    """
    is_linked = placeholder.cited_by.filter(origin=Citation.Origin.PERSON).exists()
    if is_linked or placeholder.citations.filter(retired=False).exists():
        return set()
    return take_out(placeholder, Journal())
