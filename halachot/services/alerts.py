"""Raises alerts, once for each cause, and marks those whose cause has gone."""

from collections.abc import Iterator

from django.db.models import Q
from django.utils import timezone

from citations.models import Citation
from citations.terms import Resolution, Treatment
from halachot.models import Alert, Halacha, RebuildRun, ReviewEvent
from halachot.policy import Result, causes
from halachot.policy.alerts import DueAlert, for_reliance
from halachot.terms import RELIABLE, AlertKind, Hold, Status

Action = ReviewEvent.Action
Cause = tuple[int | None, str, str]  # the halacha, the kind, and what it is about


def raise_alerts(
    assessed: list[tuple[Halacha, Result]], events: list[ReviewEvent], run: RebuildRun | None
) -> list[Alert]:
    """`events` are the automatic transitions that were just made."""
    demotions = {event.halacha_id: event for event in events if event.action == Action.DEMOTE}
    results = {halacha.pk: result for halacha, result in assessed}
    due: dict[Cause, DueAlert] = {}
    for halacha, result in assessed:
        for alert in _due(halacha, result, demotions.get(halacha.pk)):
            due.setdefault((halacha.pk, alert.kind.value, alert.about), alert)
    raised = set()
    for stored in Alert.objects.filter(halacha__in=results).defer("reasons"):
        cause = stored.halacha_id, stored.kind, stored.about
        holds = cause in due or causes.still_holds(stored.kind, stored.about, results[stored.halacha_id or 0])
        if _follow_cause(stored, holds, is_due=cause in due):
            raised.add(cause)
    new = [
        Alert(
            halacha_id=halacha_id,
            kind=kind,
            about=about,
            citation_id=alert.weight.evidence.citation_id if alert.weight else alert.citation_id,
            reasons=results[halacha_id or 0].reasons,
            run=run,
        )
        for (halacha_id, kind, about), alert in due.items()
        if (halacha_id, kind, about) not in raised
    ]
    return Alert.objects.bulk_create(new)


def raise_untargeted(run: RebuildRun | None) -> int:
    """An overruling of no known ruling may be about any halacha. One alert a citing ruling and name is enough."""
    unknown = Q(resolution=Resolution.UNRESOLVED) | Q(possible_keys="")  # a party's name alone is only a guess
    overrulings = Citation.objects.in_text().filter(unknown, base_key="", treatment=Treatment.OVERRULED)
    due = {f"{citation.citing_id}:{citation.words}"[:200]: citation for citation in overrulings.order_by("-pk")}
    for stored in Alert.objects.filter(kind=AlertKind.NO_TARGET):
        _follow_cause(stored, holds=due.pop(stored.about, None) is not None, is_due=False)
    alerts = [Alert(kind=AlertKind.NO_TARGET.value, about=about, citation=one, run=run) for about, one in due.items()]
    return len(Alert.objects.bulk_create(alerts, ignore_conflicts=True))


def acknowledged_links(assessed: list[tuple[Halacha, Result]]) -> set[int]:
    """The links that she reviewed by acknowledging their alerts. Only an approval answers an overruling."""
    due = [
        ((halacha.pk, alert.kind.value, alert.about), alert.weight.evidence.link_id)
        for halacha, result in assessed
        for alert in result.alerts
        if alert.weight
    ]
    acknowledged = Alert.objects.filter(halacha__in={cause[0] for cause, _ in due}, acknowledged_at__isnull=False)
    seen = set(acknowledged.values_list("halacha", "kind", "about"))
    return {link_id for cause, link_id in due if cause in seen}


def _due(halacha: Halacha, result: Result, demotion: ReviewEvent | None) -> Iterator[DueAlert]:
    if result.action == "demote":  # it only waits for the rebuild, which will tell of it
        return
    yield from result.alerts
    if demotion:
        yield causes.for_demotion(result, demotion.pk)
    elif halacha.hold == Hold.DEFERRED and any(weight.overrules for weight in result.weights):
        deferral = _last(halacha, Action.DEFER)
        yield from causes.for_deferred(result, deferral.snapshot.get("links", []) if deferral else [])
    elif halacha.review_status == Status.REJECTED:
        relied = list(for_reliance(result.weights))
        if relied and has_fallen_by_rejection(halacha):
            yield from relied


def has_fallen_by_rejection(halacha: Halacha) -> bool:
    """She rejected what could be relied on, or what she found to be bad law. A duplicate's rule still stands."""
    rejection = _last(halacha, Action.REJECT) if halacha.review_status == Status.REJECTED else None
    if rejection is None or rejection.rejection == ReviewEvent.Rejection.DUPLICATE:
        return False
    was_reliable = halacha.events.filter(new_status__in=RELIABLE, undone_by=None).exists()
    return was_reliable or rejection.rejection == ReviewEvent.Rejection.BAD_LAW


def _last(halacha: Halacha, action: str) -> ReviewEvent | None:
    return halacha.events.filter(action=action, undone_by=None).order_by("pk").last()


def _follow_cause(alert: Alert, holds: bool, is_due: bool) -> bool:
    """Returns whether the alert still stands for its cause. One that she closed as gone does not, if it comes back."""
    row = Alert.objects.filter(pk=alert.pk)
    closed_as_gone = alert.cause_gone_at and alert.acknowledged_at and alert.acknowledged_at > alert.cause_gone_at
    if closed_as_gone:
        if is_due:
            row.update(about=f"{alert.about[:180]} (alert {alert.pk})")  # which leaves its place to a new one
        return not is_due
    if holds == bool(alert.cause_gone_at):
        row.update(cause_gone_at=None if holds else timezone.now())
    return True
