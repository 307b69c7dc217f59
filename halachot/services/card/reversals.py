"""How each kind of event is taken back, and for how long it can be. A new kind of action adds a row to REVERSALS."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.dateparse import parse_datetime

from citations.models import Citation
from citations.services.graph.arrivals import match_again
from citations.services.graph.resolving import resolve_again
from halachot.models import Alert, Halacha, Link, ReviewEvent
from halachot.policy import Result
from halachot.services.audit.events import RESTORED
from halachot.services.card.tying import untie
from halachot.services.rebuilding.stamps import thresholds
from halachot.services.records.rewording import reword
from halachot.services.statutes.undoing import restore_answer, restore_section
from halachot.terms import Effect, Hold, Status

Action = ReviewEvent.Action
Events = QuerySet[ReviewEvent]

# After any of these, restoring an earlier event's status or wording would overwrite a later one's.
SUPERSEDING = (*ReviewEvent.DECISIONS, Action.AUTO_APPROVE, Action.DEMOTE, Action.REWORD, Action.WITHDRAW, Action.TAG)


class Reversal(NamedTuple):
    standing: Callable[[Events], Events]  # of these events, the ones that can still be taken back
    restore: Callable[[ReviewEvent, Halacha, Result], None]  # given the halacha as it stands; the caller saves it
    is_evidence: bool = False  # its action is taken back whole or not at all, and its rulings are linked again


def _not_superseded(events: Events, by: Collection[str] = SUPERSEDING) -> Events:
    later = ReviewEvent.objects.filter(halacha=OuterRef("halacha"), pk__gt=OuterRef("pk"), undone_by=None)
    return events.filter(~Exists(later.filter(action__in=by)))


def _restorable(events: Events) -> Events:
    """No negative would reach a halacha that came back to life in a withdrawn ruling."""
    return _not_superseded(events).filter(halacha__ruling__removed=False)


def _restore_state(event: ReviewEvent, halacha: Halacha, evidence: Result) -> None:
    before = event.before
    reword(halacha, before["rule_statement"], before["supporting_quote"])
    for name in RESTORED:
        setattr(halacha, name, before[name])
    halacha.confirmed_by = before.get("confirmed_by", "")  # which an event of version 0.1 lacks
    halacha.reviewed_at = _time(before["reviewed_at"])
    if halacha.automatic and _has_weakened(event.snapshot, evidence):
        halacha.review_status, halacha.automatic = Status.PENDING.value, False
        halacha.reviewer, halacha.reviewed_at = "", None
    _hold(halacha)


def _has_weakened(snapshot: dict[str, Any], evidence: Result) -> bool:
    """An approval that was the policy's does not come back on evidence that has worsened since it was set aside."""
    known = {link["citation"] for link in snapshot["links"] if link["effect"] not in (Effect.COUNTS, Effect.NONE)}
    has_new_negative = any(weight.against and weight.evidence.citation_id not in known for weight in evidence.weights)
    return has_new_negative or evidence.sources < min(snapshot["sources"], thresholds().min_cites)


def _links_untouched(events: Events) -> Events:
    """A correction that was logged without its links' earlier state cannot be taken back."""

    def is_untouched(event: ReviewEvent) -> bool:
        citations = [link["citation"] for link in event.before.get("links", ())]
        hers = Link.objects.filter(halacha=event.halacha_id, citation__in=citations)
        return bool(citations) and hers.filter(corrected_at=event.created_at).count() == len(citations)

    return events.filter(pk__in=[event.pk for event in events.defer("snapshot") if is_untouched(event)])


def _restore_links(event: ReviewEvent, halacha: Halacha, evidence: Result) -> None:
    for before in event.before["links"]:
        link = Link.objects.filter(halacha=halacha, citation=before["citation"])
        if before["existed"]:
            link.update(**before["columns"], corrected_at=_time(before["corrected_at"]))
        else:
            link.delete()
    citations = [before["citation"] for before in event.before["links"]]
    pasted = Citation.objects.filter(pk__in=citations, origin=Citation.Origin.PERSON, links=None)
    retired = Citation.objects.filter(pk__in=list(pasted.values_list("pk", flat=True)))
    if retired.update(retired=True):
        resolve_again(retired)
    match_again(citations)  # the matcher left these links alone for as long as they were corrected
    _hold(halacha)


def _reopen_alert(event: ReviewEvent, halacha: Halacha, evidence: Result) -> None:
    Alert.objects.filter(pk=event.before["alert"]).update(acknowledged_by=None, acknowledged_at=None, note="")


def _restore_subject(event: ReviewEvent, halacha: Halacha, evidence: Result) -> None:
    halacha.corrected_subject = event.before["corrected_subject"]


def _restore_tags(event: ReviewEvent, halacha: Halacha, evidence: Result) -> None:
    halacha.tags = event.before["tags"]


def _restore_answer(event: ReviewEvent, halacha: Halacha, evidence: Result) -> None:
    restore_answer(event)
    _hold(halacha)


def _restore_section(event: ReviewEvent, halacha: Halacha, evidence: Result) -> None:
    restore_section(event)
    _hold(halacha)


def _hold(halacha: Halacha) -> None:
    """What an undo leaves pending waits for her, so that no undo ends in an automatic approval."""
    if halacha.review_status == Status.PENDING:
        halacha.hold = halacha.hold or Hold.UNDONE.value


def _time(written: str | None) -> Any:
    return parse_datetime(written) if written else None


_OF_STATE = Reversal(_restorable, _restore_state)
_OF_LINKS = Reversal(_links_untouched, _restore_links, is_evidence=True)
_OF_TIE = Reversal(lambda events: events, lambda event, halacha, evidence: untie(event))
_OF_ANSWER = Reversal(lambda events: events, _restore_answer, is_evidence=True)
_OF_SECTION = Reversal(lambda events: events, _restore_section, is_evidence=True)
REVERSALS: dict[str, Reversal] = {
    **dict.fromkeys(ReviewEvent.DECISIONS, _OF_STATE),
    **dict.fromkeys(ReviewEvent.CORRECTIONS, _OF_LINKS),
    # These two are undone only as part of the correction that caused them.
    Action.AUTO_APPROVE: _OF_STATE,
    Action.DEMOTE: _OF_STATE,
    Action.ACKNOWLEDGE: Reversal(lambda events: events, _reopen_alert),
    Action.SET_SUBJECT: Reversal(partial(_not_superseded, by=[Action.SET_SUBJECT]), _restore_subject),
    Action.TAG: Reversal(partial(_not_superseded, by=[*ReviewEvent.DECISIONS, Action.TAG]), _restore_tags),
    Action.JOIN: _OF_TIE,
    Action.PART: _OF_TIE,
    Action.STILL_GOOD: _OF_ANSWER,
    Action.SUPERSEDED: _OF_ANSWER,
    Action.TIE_SECTION: _OF_SECTION,
    Action.UNTIE_SECTION: _OF_SECTION,
}
