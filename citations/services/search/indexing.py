"""Keeps the rulings' search entries. Write one in the transaction that changes its ruling."""

from collections.abc import Iterable

from django.db.models import Q

from citations.models import CaseLaw, RulingEntry, RulingText
from citations.parallel import chunked, ordered_map
from citations.search import terms
from citations.services.locking import library_lock

GROUP = 100


def index_rulings(rulings: Iterable[tuple[CaseLaw, terms.Indexed]]) -> None:
    """Each saved ruling, with `index_text` of its text."""
    entries = [
        RulingEntry(
            ruling_id=ruling.pk,
            version=terms.VERSION,
            **terms.index_record([ruling.parties, ruling.party_names], text)._asdict(),
        )
        for ruling, text in rulings
    ]
    RulingEntry.objects.bulk_create(
        entries, update_conflicts=True, unique_fields=["pk"], update_fields=["version", "words", "terms"]
    )


def index_ruling(ruling: CaseLaw) -> None:
    index_rulings([(ruling, terms.index_text(ruling.text))])


def outdated() -> Q:
    """Entries that another normaliser made. Two ranges can use the index, where "not equal" reads the table."""
    return Q(version__lt=terms.VERSION) | Q(version__gt=terms.VERSION)


def reindex_rulings(ids: list[int], processes: int) -> None:
    jobs = (_texts(group) for group in chunked(ids, GROUP))
    for indexed in ordered_map(terms.index_texts, jobs, processes):
        with library_lock():
            # A placeholder may have gained its text, and its entry, meanwhile.
            rulings = CaseLaw.objects.filter(pk__in=indexed)
            index_rulings((r, indexed[r.pk]) for r in rulings if indexed[r.pk].terms or r.is_placeholder)


def _texts(ids: list[int]) -> dict[int, str]:
    return dict.fromkeys(ids, "") | dict(RulingText.objects.filter(pk__in=ids).values_list("pk", "text"))
