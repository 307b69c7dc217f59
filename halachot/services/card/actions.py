"""The frame around each of the chair's actions: her permission, the lock, fresh evidence, and the card's version."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.db.models import Q

from citations.errors import InputError, gettext_noop
from citations.models import CaseLaw
from citations.permissions import DECIDE, require
from citations.services.locking import library_lock, rulings_lock
from halachot.matching.linker import match_precedents
from halachot.models import Halacha
from halachot.policy import Result
from halachot.services.card.versions import StaleCard, changes_since, versions_of
from halachot.services.evidence import dossiers, linking
from halachot.services.evidence.dossiers import Dossier
from halachot.services.evidence.settling import settle
from halachot.services.families import upkeep


def refresh(halacha_id: int) -> None:
    """Links any evidence that has arrived since the last rebuild, so that a card shows it. No status changes."""
    if Halacha.objects.filter(pk=halacha_id, ruling__needs_rebuild=True).exists():
        with _fresh(halacha_id) as (dossier, _shown):
            ruling_id = dossier.halacha.ruling_id
        upkeep.after_action([ruling_id])


@contextmanager
def on_card(halacha_id: int, actor: User, version: str | None, wide: bool = False) -> Iterator[tuple[Dossier, Result]]:
    """Gives the halacha and what its card shows. `wide` locks the library, for an action that spans rulings."""
    require(actor, DECIDE)
    with _fresh(halacha_id, wide) as (dossier, result):
        changes = [] if version is None else changes_since(halacha_id, version)
        if not changes:
            yield dossier, result
    upkeep.after_action([dossier.halacha.ruling_id], corrects_evidence=wide)
    # Raised outside the transaction, which keeps the fresh evidence for the card that she will see next.
    if changes:
        raise StaleCard(changes)


@contextmanager
def on_unchanged(versions: dict[int, str], actor: User) -> Iterator[list[tuple[Dossier, Result]]]:
    """As `on_card`, for a few halachot under one lock. It gives only those whose cards are still as she saw them."""
    require(actor, DECIDE)
    halachot = Halacha.objects.filter(pk__in=versions)
    ruling_ids = set(halachot.values_list("ruling", flat=True))
    stale = CaseLaw.objects.filter(pk__in=ruling_ids, needs_rebuild=True).values_list("pk", flat=True)
    ready = match_precedents(linking.jobs_for(list(stale))) if stale else {}
    with rulings_lock(ruling_ids):
        if stale_ids := list(stale.all()):
            linking.relink(stale_ids, ready)
        cases = dossiers.load(
            Halacha.objects.filter(Q(pk__in=versions, ruling__in=ruling_ids) | Q(ruling__in=stale_ids))
        )
        results, current = settle(cases, act=False).results, versions_of(versions)
        unchanged = {pk for pk, version in versions.items() if current.get(pk) == version}
        yield [(case, results[case.halacha.pk]) for case in cases if case.halacha.pk in unchanged]
    upkeep.after_action(ruling_ids)


@contextmanager
def _fresh(halacha_id: int, wide: bool = False) -> Iterator[tuple[Dossier, Result]]:
    halacha = Halacha.objects.filter(pk=halacha_id)
    ruling_id, stale = halacha.values_list("ruling", "ruling__needs_rebuild").get()
    ready = match_precedents(linking.jobs_for([ruling_id])) if stale else {}
    with library_lock() if wide else rulings_lock([ruling_id]):
        locked_id, stale = halacha.values_list("ruling", "ruling__needs_rebuild").get()
        if locked_id != ruling_id:
            raise InputError(gettext_noop("The halacha has just been moved to another decision. Open it again."))
        if stale:
            linking.relink([ruling_id], ready)
        cases = dossiers.load(Halacha.objects.filter(ruling=ruling_id) if stale else halacha)
        settled = settle(cases, act=False)
        yield next(case for case in cases if case.halacha.pk == halacha_id), settled.results[halacha_id]
