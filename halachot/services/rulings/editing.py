"""People's edits of rulings: details, case history, merges and withdrawals. Only the chair's may remove a negative."""

from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone

from citations.errors import InputError, gettext_noop
from citations.models import CaseHistory, CaseLaw
from citations.permissions import DECIDE, MAINTAIN, require
from citations.services.locking import library_lock
from citations.services.rulings.editing import correct_details, correct_history, details_of, stored_as
from citations.services.rulings.journal import Journal
from citations.services.rulings.placeholders import drop_if_unused
from citations.terms import UNSETTLING
from halachot.models import Edit
from halachot.services.evidence.settling import reassess
from halachot.services.rulings.merging import merge, unmerge
from halachot.services.rulings.negatives import relief_by
from halachot.services.rulings.withdrawing import holds_decisions, reinstate, withdraw
from halachot.services.search.indexing import follow_parties

Kind, State = Edit.Kind, Edit.State


def edit_details(ruling_id: int, values: dict[str, Any], actor: User) -> Edit | None:
    """`values` is as for `citations.services.rulings.editing.correct_details`. Returns None if nothing differs.

    A placeholder whose docket or date is corrected to a stored ruling's is merged into that ruling.
    """
    with library_lock():
        ruling = _in_library(ruling_id)
        current = details_of(ruling)
        changed = {name: value for name, value in values.items() if value != current[name]}
        is_renamed = ruling.is_placeholder and not changed.keys().isdisjoint({"dockets", "date"})
        if is_renamed and (stored := stored_as(ruling, current | changed)):
            return merge_rulings(ruling_id, stored.pk, actor)
        previous = {name: current[name] for name in changed}
        edit = Edit(ruling_id=ruling_id, kind=Kind.DETAILS, values=changed, previous=previous, author=actor)
        return _submit(edit) if changed else None


def edit_history(later_id: int, values: dict[str, Any], actor: User) -> Edit:
    """`values` is as for `citations.services.rulings.editing.correct_history`."""
    with library_lock():
        edit = Edit(ruling_id=later_id, kind=Kind.HISTORY, values=values, author=actor)
        if entry := CaseHistory.objects.filter(pk=values.get("id") or 0).first():
            edit.previous = {"earlier": str(entry.citation), "outcome": entry.outcome}
        return _submit(edit)


def merge_rulings(copy_id: int, kept_id: int, actor: User) -> Edit:
    with library_lock():
        values = {"into": kept_id, "citation": _in_library(kept_id).full_citation}
        return _submit(Edit(ruling_id=copy_id, kind=Kind.MERGE, values=values, author=actor))


def withdraw_ruling(ruling_id: int, reason: str, actor: User) -> Edit:
    if not reason.strip():
        raise InputError(gettext_noop("A withdrawal needs a reason."))
    with library_lock():
        return _submit(Edit(ruling_id=ruling_id, kind=Kind.WITHDRAW, values={"reason": reason.strip()}, author=actor))


def take_back(edit_id: int, actor: User) -> Edit:
    """Undoes a merge or a withdrawal, as an edit of its own."""
    with library_lock():
        ruling_id = Edit.objects.get(pk=edit_id).ruling_id
        return _submit(Edit(ruling_id=ruling_id, kind=Kind.TAKE_BACK, values={"edit": edit_id}, author=actor))


def removal_of(ruling: CaseLaw) -> Edit | None:
    """The merge or withdrawal by which it is now out of the library."""
    steps = ruling.edits.filter(kind__in=[Kind.MERGE, Kind.WITHDRAW, Kind.TAKE_BACK], state=State.APPLIED)
    last = max(steps, key=lambda step: step.decided_at or step.created_at, default=None)
    return last if last and ruling.removed and last.kind != Kind.TAKE_BACK else None


def decide_edit(edit_id: int, accept: bool, actor: User) -> Edit:
    require(actor, DECIDE)
    with library_lock():
        edit = Edit.objects.get(pk=edit_id)
        if edit.state != State.WAITING:
            raise InputError(gettext_noop("This edit has already been decided."))
        edit.state = State.APPLIED if accept else State.DECLINED
        edit.decided_by, edit.decided_at = actor, timezone.now()
        if accept:
            reassess(_apply(edit), act=True)
        edit.save()
        _drop_empty_stage(edit)
        return edit


def _submit(edit: Edit) -> Edit:
    require(edit.author, MAINTAIN)
    is_chairs = edit.author.has_perm(DECIDE)
    waiting = Edit.objects.filter(ruling=edit.ruling_id, kind=edit.kind, state=State.WAITING)
    if not is_chairs and (same := next((one for one in waiting if one.values == edit.values), None)):
        return same
    relief = relief_by(lambda: _apply(edit), _edited(edit))
    waits = not is_chairs and (relief.removes_any or _undoes_something(edit))
    edit.state, edit.journal = State.WAITING if waits else State.APPLIED, []
    if not waits:
        reassess(_apply(edit), act=True)
    edit.save()
    edit.relieves.set(relief.halacha_ids)
    _drop_empty_stage(edit)
    return edit


def _edited(edit: Edit) -> list[int]:
    """Its ruling, and the one that it is merged with or parted from."""
    other = edit.values.get("into") or CaseLaw.with_removed.get(pk=edit.ruling_id).merged_into_id
    return [edit.ruling_id, other] if other else [edit.ruling_id]


def _is_hers(edit: Edit) -> bool:
    return edit.decided_by_id is not None or edit.author.has_perm(DECIDE)


def _undoes_something(edit: Edit) -> bool:
    """Whether it changes what the chair set, or a reversal or remand that keeps a ruling from being a source."""
    if edit.kind == Kind.TAKE_BACK:
        return _is_hers(Edit.objects.get(pk=edit.values["edit"]))
    applied = Edit.objects.filter(ruling=edit.ruling_id, state=State.APPLIED).select_related("author")
    hers = [one for one in applied if _is_hers(one)]
    if edit.kind == Kind.WITHDRAW:
        return bool(hers) or holds_decisions(_in_library(edit.ruling_id))
    if edit.kind == Kind.MERGE:
        return any(one.kind == Kind.TAKE_BACK for one in hers)
    hers = [one for one in hers if one.kind == edit.kind]
    if edit.kind == Kind.DETAILS:
        return any(one.values.keys() & edit.values.keys() for one in hers)
    entry = CaseHistory.objects.filter(pk=edit.values.get("id") or 0).first()
    return entry is not None and (entry.outcome in UNSETTLING or (entry.corrected and bool(hers)))


def _apply(edit: Edit) -> set[int]:
    """Returns the rulings whose evidence it touched."""
    edited, actor, journal = _edited(edit), edit.decided_by or edit.author, Journal()
    if edit.kind == Kind.TAKE_BACK:
        affected = _take_back(edit, actor)
    elif edit.kind == Kind.MERGE:
        affected = merge(_in_library(edit.ruling_id), _in_library(edit.values["into"]), actor, journal)
    elif edit.kind == Kind.WITHDRAW:
        affected = withdraw(_in_library(edit.ruling_id), edit.values["reason"], actor, journal)
    elif edit.kind == Kind.HISTORY:
        affected = correct_history(_in_library(edit.ruling_id), edit.values)
    else:
        affected = correct_details(_in_library(edit.ruling_id), edit.values)
    edit.journal = journal.entries
    follow_parties(edited)
    return affected


def _take_back(edit: Edit, actor: User) -> set[int]:
    ruling = CaseLaw.with_removed.get(pk=edit.ruling_id)
    removal = removal_of(ruling)
    if removal is None or removal.pk != edit.values["edit"]:
        raise InputError(gettext_noop("This step is not in force, so there is nothing to take back."))
    if removal.kind == Kind.MERGE:
        return unmerge(ruling, actor, removal.journal)
    return reinstate(ruling, actor, removal.journal)


def _drop_empty_stage(edit: Edit) -> None:
    """A later ruling that was known only by an entry of case history goes when the entry does."""
    if edit.kind == Kind.HISTORY and edit.state != State.WAITING:
        for later in CaseLaw.objects.filter(pk=edit.ruling_id, fingerprint="", halachot=None):
            if not later.edits.filter(state=State.WAITING).exists():
                reassess(drop_if_unused(later), act=True)


def _in_library(ruling_id: int) -> CaseLaw:
    ruling = CaseLaw.with_removed.get(pk=ruling_id)
    if ruling.removed:
        raise InputError(gettext_noop("%(ruling)s has been merged or withdrawn."), ruling=ruling.full_citation)
    return ruling
