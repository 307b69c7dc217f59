"""The chair's decisions on a halacha, and taking one back."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.dateparse import parse_datetime

from citations.errors import InputError, gettext_noop
from halachot.models import Halacha, ReviewEvent
from halachot.policy import Result
from halachot.services.audit.events import event_for, snapshots
from halachot.services.card.actions import on_card
from halachot.services.evidence.dossiers import Dossier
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
}
DECIDED_AS: dict[str, Status] = {
    Action.APPROVE: Status.APPROVED,
    Action.REJECT: Status.REJECTED,
    Action.PUBLISH: Status.PUBLISHED,
}
RESTORED = ("review_status", "reviewer", "automatic", "hold", "answered", "role", "tags", "paragraph")


@dataclass(frozen=True)
class Draft:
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
    draft: Draft | None = None,
) -> ReviewEvent:
    """One decision, one event. With a draft it also edits, so that one undo takes back both.

    `version` is that of the card she saw; a changed card raises StaleCard.
    """
    if action == Action.REJECT and not (rejection in ReviewEvent.Rejection.values or reason.strip()):
        raise InputError(gettext_noop("A rejection needs a reason."))
    with on_card(halacha_id, actor, str(version)) as (dossier, shown):
        halacha = dossier.halacha
        if halacha.review_status not in ALLOWED_FROM.get(action, ()):
            raise InputError(gettext_noop("This cannot be done to a halacha in its present status."))
        before = _state_of(halacha)
        reworded = draft is not None and _apply(halacha, draft)
        if action == Action.EDIT and _state_of(halacha) == before:
            raise InputError(gettext_noop("Nothing was changed."))
        _move(halacha, action, actor, shown)
        values = {"reason": reason.strip(), "rejection": rejection if action == Action.REJECT else "", "before": before}
        return _record(dossier, shown, action, actor, before["review_status"], reworded, **values)


def last_decision(actor: User) -> ReviewEvent | None:
    """Her latest decision that she has not undone."""
    decisions = ReviewEvent.objects.filter(actor=actor, action__in=ReviewEvent.DECISIONS, undone_by=None)
    return decisions.select_related("halacha").defer("snapshot").order_by("pk").last()


def undo(event_id: int, actor: User) -> ReviewEvent:
    """Restores what the decision changed, as a new event. If the halacha is then pending, it waits for her."""
    event = ReviewEvent.objects.get(pk=event_id)
    with on_card(event.halacha_id, actor, None) as (dossier, shown):
        halacha, before = dossier.halacha, event.before
        standing = halacha.events.filter(undone_by=None).exclude(action__in=[Action.UNDO, Action.CORRECT, Action.MOVE])
        if event.action not in ReviewEvent.DECISIONS or standing.order_by("pk").last() != event:
            raise InputError(gettext_noop("This decision cannot be undone: the halacha has changed since."))
        old_status = halacha.review_status
        reworded = reword(halacha, before["rule_statement"], before["supporting_quote"])
        for name in RESTORED:
            setattr(halacha, name, before[name])
        halacha.reviewed_at = before["reviewed_at"] and parse_datetime(before["reviewed_at"])
        if halacha.review_status == Status.PENDING:
            halacha.hold = halacha.hold or Hold.UNDONE.value
        return _record(dossier, shown, Action.UNDO, actor, old_status, reworded, undoes=event)


def _state_of(halacha: Halacha) -> dict[str, Any]:
    state = {name: getattr(halacha, name) for name in (*RESTORED, "rule_statement", "supporting_quote")}
    return state | {"reviewed_at": halacha.reviewed_at and halacha.reviewed_at.isoformat()}


def _apply(halacha: Halacha, draft: Draft) -> bool:
    before = _state_of(halacha)
    # A browser sends line breaks as CRLF, which is no edit.
    reworded = reword(halacha, *(text.replace("\r\n", "\n").strip() for text in (draft.rule, draft.quote)))
    halacha.role = halacha.role if draft.role is None else draft.role
    halacha.tags = halacha.tags if draft.tags is None else draft.tags
    halacha.edited = halacha.edited or _state_of(halacha) != before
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
    elif halacha.review_status == Status.PENDING:
        halacha.hold = halacha.hold or Hold.EDITED.value


def _record(
    dossier: Dossier, shown: Result, action: str, actor: User, old_status: str, reworded: bool, **values: Any
) -> ReviewEvent:
    halacha = dossier.halacha
    halacha.save()
    index_halachot([halacha])
    values |= {"actor": actor, "actor_name": actor.get_username(), "snapshot": snapshots([shown])[0]}
    event = event_for(halacha, action, old_status, **values)
    event.save()
    if reworded:
        reassess([halacha.ruling_id], act=False)
    else:
        settle([dossier], act=True)
    return event
