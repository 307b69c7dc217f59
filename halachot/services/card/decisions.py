"""The chair's decisions on a halacha."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.utils import timezone

from citations.errors import InputError, gettext_noop
from halachot.models import Halacha, ReviewEvent
from halachot.policy import Result
from halachot.services.audit.events import snapshots, state_of
from halachot.services.card.actions import on_card, on_unchanged
from halachot.services.card.deeds import Deed
from halachot.services.evidence.settling import reassess, settle
from halachot.services.records.rewording import reword
from halachot.services.search.indexing import index_halachot
from halachot.terms import Hold, Status

Action = ReviewEvent.Action

ALLOWED_FROM: dict[str, set[Status]] = {
    Action.APPROVE: {Status.PENDING, Status.APPROVED},  # approving an approved one makes the approval hers
    Action.REJECT: {Status.PENDING, Status.APPROVED, Status.PUBLISHED},
    Action.PUBLISH: {Status.APPROVED},
    Action.REOPEN: {Status.APPROVED, Status.PUBLISHED, Status.REJECTED},
    Action.DEFER: {Status.PENDING},
    Action.EDIT: set(Status),
    Action.CONFIRM_WORDING: set(Status),
}
DECIDED_AS: dict[str, Status] = {
    Action.APPROVE: Status.APPROVED,
    Action.REJECT: Status.REJECTED,
    Action.PUBLISH: Status.PUBLISHED,
}
CONFIRMING = (Action.APPROVE, Action.PUBLISH, Action.CONFIRM_WORDING)


@dataclass(frozen=True)
class Rewording:
    """The chair's wording. A role or tags of `None` stay as they are."""

    rule: str
    quote: str
    role: str | None = None
    tags: list[str] | None = None


def decide(
    halacha_id: int,
    action: str,
    actor: User,
    version: str,
    *,
    reason: str = "",
    rejection: str = "",
    draft: Rewording | None = None,
    deed: Deed | None = None,
    in_bulk: bool = False,
) -> ReviewEvent:
    """One decision, one event. With a draft it also edits, so that one undo takes back both.

    `version` is that of the card she saw; a changed card raises StaleCard. Decisions that share a `deed`
    are one action. An approval or a publication confirms the wording that the card showed; `in_bulk` there was none.
    """
    if action == Action.REJECT and not (rejection in ReviewEvent.Rejection.values or reason.strip()):
        raise InputError(gettext_noop("A rejection needs a reason."))
    with on_card(halacha_id, actor, str(version)) as (dossier, shown):
        halacha = dossier.halacha
        if halacha.ruling.removed:  # No negative would reach it there.
            raise InputError(gettext_noop("Its ruling was withdrawn from the library. Take the withdrawal back first."))
        if halacha.review_status not in ALLOWED_FROM.get(action, ()):
            raise InputError(gettext_noop("This cannot be done to a halacha in its present status."))
        before = state_of(halacha)
        reworded = draft is not None and _apply(halacha, draft)
        if reworded or (action in CONFIRMING and not in_bulk):
            halacha.confirmed_by = halacha.confirmed_by or actor.get_username()
        if action in (Action.EDIT, Action.CONFIRM_WORDING) and state_of(halacha) == before:
            raise InputError(gettext_noop("Nothing was changed."))
        _move(halacha, action, actor, shown)
        halacha.save()
        index_halachot([halacha])
        values = {"reason": reason.strip(), "rejection": rejection if action == Action.REJECT else "", "before": before}
        deed = deed or Deed(actor)
        event = deed.record(halacha, action, before["review_status"], snapshot=snapshots([shown])[0], **values)
        if reworded:
            reassess([halacha.ruling_id], act=False)
        else:
            # A confirmation may free an automatic approval, which its undo must take back too.
            settle([dossier], act=True, part_of=deed.first if action == Action.CONFIRM_WORDING else None)
        return event


def decide_together(
    versions: dict[int, str], action: str, deed: Deed, reason: str = "", rejection: str = ""
) -> set[int]:
    """The same status or hold for a few halachot whose wording she was not shown, each with its own event.

    Returns those that were decided. One that has changed, or to which the action does not apply, is left as it is.
    """
    with on_unchanged(versions, deed.actor) as unchanged:
        allowed = [
            (dossier, shown)
            for dossier, shown in unchanged
            if dossier.halacha.review_status in ALLOWED_FROM[action] and not dossier.halacha.ruling.removed
        ]
        why = {"reason": reason.strip(), "rejection": rejection if action == Action.REJECT else ""}
        for (dossier, shown), snapshot in zip(allowed, snapshots([shown for _, shown in allowed]), strict=True):
            halacha, before = dossier.halacha, state_of(dossier.halacha)
            _move(halacha, action, deed.actor, shown)
            halacha.save()
            deed.record(halacha, action, before["review_status"], snapshot=snapshot, before=before, **why)
        settle([dossier for dossier, _ in allowed], act=True)
    return {dossier.halacha.pk for dossier, _ in allowed}


def _apply(halacha: Halacha, draft: Rewording) -> bool:
    before = state_of(halacha)
    # A browser sends line breaks as CRLF, which is no edit.
    reworded = reword(halacha, *(text.replace("\r\n", "\n").strip() for text in (draft.rule, draft.quote)))
    halacha.role = halacha.role if draft.role is None else draft.role
    halacha.tags = halacha.tags if draft.tags is None else draft.tags
    halacha.edited = halacha.edited or state_of(halacha) != before
    return reworded


def _move(halacha: Halacha, action: str, actor: User, shown: Result) -> None:
    if action in DECIDED_AS:
        halacha.review_status, halacha.hold, halacha.automatic = DECIDED_AS[action].value, "", False
        halacha.reviewer, halacha.reviewed_at = actor.get_username(), timezone.now()
        halacha.answered = [] if action == Action.REJECT else sorted({*halacha.answered, *shown.shown})
    elif action == Action.REOPEN:
        halacha.review_status, halacha.hold, halacha.automatic = Status.PENDING.value, Hold.REOPENED.value, False
        halacha.reviewer, halacha.reviewed_at, halacha.answered = "", None, []
    elif action == Action.DEFER:
        halacha.hold = Hold.DEFERRED.value
    elif action == Action.EDIT and halacha.review_status == Status.PENDING:
        halacha.hold = halacha.hold or Hold.EDITED.value
