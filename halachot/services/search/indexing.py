"""Keeps the halachot's search entries, and makes the whole index again."""

from collections.abc import Collection, Iterable

from django.db.models import F

from citations.models import CaseLaw, RulingEntry
from citations.parallel import chunked
from citations.search import terms
from citations.services.locking import library_lock
from citations.services.planner import refresh_statistics
from citations.services.search.indexing import outdated, reindex_rulings
from halachot.models import Halacha, HalachaEntry

GROUP = 500


def index_halachot(halachot: Iterable[Halacha]) -> None:
    """Call in the transaction that saves them."""
    HalachaEntry.objects.bulk_create(
        map(_entry, halachot),
        batch_size=GROUP,
        update_conflicts=True,
        unique_fields=["pk"],
        update_fields=["version", "words", "terms", "parties"],
    )


def follow_parties(ruling_ids: Collection[int]) -> None:
    """A halacha is found by its ruling's parties, which the ruling's text or a person may have changed."""
    halachot = Halacha.objects.filter(ruling__in=ruling_ids).select_related("ruling")
    index_halachot(halachot.exclude(search_entry__parties=F("ruling__parties")))


def is_outdated() -> bool:
    return RulingEntry.objects.filter(outdated()).exists() or HalachaEntry.objects.filter(outdated()).exists()


def refresh_index(processes: int = 1) -> None:
    """Indexes again what another version of the normaliser indexed."""
    reindex_rulings(sorted(RulingEntry.objects.filter(outdated()).values_list("pk", flat=True)), processes)
    _reindex_halachot(sorted(HalachaEntry.objects.filter(outdated()).values_list("pk", flat=True)))


def rebuild_index(processes: int = 1) -> None:
    """Indexes every ruling and halacha, whether or not it has an entry. Search works meanwhile."""
    reindex_rulings(sorted(CaseLaw.objects.values_list("pk", flat=True)), processes)
    _reindex_halachot(sorted(Halacha.objects.values_list("pk", flat=True)))
    refresh_statistics()


def _reindex_halachot(ids: list[int]) -> None:
    for group in chunked(ids, GROUP):
        with library_lock():
            index_halachot(Halacha.objects.filter(pk__in=group).select_related("ruling"))


def _entry(halacha: Halacha) -> HalachaEntry:
    parties = halacha.ruling.parties
    head = [halacha.rule_statement, parties, *halacha.tags]
    indexed = terms.index_record(head, terms.index_text(halacha.supporting_quote), halacha.tags)
    return HalachaEntry(halacha_id=halacha.pk, version=terms.VERSION, parties=parties, **indexed._asdict())
