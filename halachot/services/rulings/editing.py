"""People's edits of a ruling's details and case history. Only the chair's may remove a negative."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from citations.errors import InputError, gettext_noop
from citations.models import CaseHistory, CaseLaw
from citations.permissions import DECIDE, MAINTAIN, require
from citations.services.locking import library_lock
from citations.services.rulings.editing import correct_details, correct_history, details_of
from citations.terms import UNSETTLING, Treatment
from halachot.models import Edit, Link
from halachot.services.evidence.settling import reassess
from halachot.services.search.indexing import follow_parties
from halachot.terms import AGAINST, Effect

CORRECT: dict[str, Callable[[CaseLaw, dict[str, Any]], set[int]]] = {
    Edit.Kind.DETAILS: correct_details,
    Edit.Kind.HISTORY: correct_history,
}


def edit_details(ruling_id: int, values: dict[str, Any], actor: User) -> Edit | None:
    """`values` is as for `citations.services.rulings.editing.correct_details`. Returns None if nothing differs."""
    with library_lock():
        current = details_of(CaseLaw.objects.get(pk=ruling_id))
        changed = {name: value for name, value in values.items() if value != current[name]}
        previous = {name: current[name] for name in changed}
        edit = Edit(ruling_id=ruling_id, kind=Edit.Kind.DETAILS, values=changed, previous=previous, author=actor)
        return _submit(edit) if changed else None


def edit_history(later_id: int, values: dict[str, Any], actor: User) -> Edit:
    """`values` is as for `citations.services.rulings.editing.correct_history`."""
    with library_lock():
        edit = Edit(ruling_id=later_id, kind=Edit.Kind.HISTORY, values=values, author=actor)
        if values.get("id"):
            entry = CaseHistory.objects.get(pk=values["id"], citation__citing=later_id)
            edit.previous = {"earlier": str(entry.citation), "outcome": entry.outcome}
        return _submit(edit)


def decide_edit(edit_id: int, accept: bool, actor: User) -> Edit:
    require(actor, DECIDE)
    with library_lock():
        edit = Edit.objects.get(pk=edit_id)
        if edit.state != Edit.State.WAITING:
            raise InputError(gettext_noop("This edit has already been decided."))
        edit.state = Edit.State.APPLIED if accept else Edit.State.DECLINED
        edit.decided_by, edit.decided_at = actor, timezone.now()
        edit.save()
        if accept:
            reassess(_apply(edit), act=True)
        return edit


def _submit(edit: Edit) -> Edit:
    require(edit.author, MAINTAIN)
    relieved = _relieved_by(edit)
    waits = not edit.author.has_perm(DECIDE) and (bool(relieved) or _undoes_something(edit))
    edit.state = Edit.State.WAITING if waits else Edit.State.APPLIED
    edit.save()
    edit.relieves.set(relieved)
    if not waits:
        reassess(_apply(edit), act=True)
    return edit


def _undoes_something(edit: Edit) -> bool:
    """Whether it changes what the chair set, or a reversal or remand that keeps a ruling from being a source."""
    applied = Edit.objects.filter(ruling=edit.ruling_id, kind=edit.kind, state=Edit.State.APPLIED)
    hers = [one for one in applied.select_related("author") if one.decided_by_id or one.author.has_perm(DECIDE)]
    if edit.kind == Edit.Kind.DETAILS:
        return any(one.values.keys() & edit.values.keys() for one in hers)
    entry = CaseHistory.objects.filter(pk=edit.values.get("id") or 0).first()
    return entry is not None and (entry.outcome in UNSETTLING or (entry.corrected and bool(hers)))


def _apply(edit: Edit) -> set[int]:
    affected = CORRECT[edit.kind](CaseLaw.objects.get(pk=edit.ruling_id), edit.values)
    follow_parties([edit.ruling_id])
    return affected


def _relieved_by(edit: Edit) -> set[int]:
    """The halachot from which the edit would remove a negative, or weaken one. Found by trying it."""
    with transaction.atomic():
        affected = _apply(edit)
        after = _negatives(affected)
        transaction.set_rollback(True)
    before = _negatives(affected)
    return {halacha for (halacha, citing), weight in before.items() if after.get((halacha, citing), -1) < weight}


def _negatives(ruling_ids: set[int]) -> dict[tuple[int, int], int]:
    """How heavily each citing ruling weighs against each halacha."""
    reassess(ruling_ids, act=False)
    weights: dict[tuple[int, int], int] = {}
    links = Link.objects.filter(halacha__ruling__in=ruling_ids, effect__in=AGAINST)
    for halacha, citing, treatment, effect in links.values_list("halacha", "citation__citing", "treatment", "effect"):
        weight = 2 * (treatment == Treatment.OVERRULED) + (effect == Effect.NEGATIVE)
        weights[halacha, citing] = max(weight, weights.get((halacha, citing), 0))
    return weights
