"""Tells the chair that a case which approved halachot restate may have been overruled: once, however many they are."""

from collections import defaultdict

from django.db.models import QuerySet
from django.utils import timezone

from citations.models import Citation
from citations.parallel import chunked
from citations.services.graph.staleness import IN_LIST
from citations.services.locking import library_lock
from halachot.models import Alert, Fall, Halacha, RebuildRun
from halachot.policy.facts import doubt_token
from halachot.terms import RELIABLE, AlertKind, Effect


def raise_doubts(run: RebuildRun | None) -> int:
    """One alert for each case, on all the passages that no alert has yet told of. Returns how many it raised."""
    with library_lock():
        standing, untold = _doubts()
        fallen = set(Fall.objects.filter(effect=Effect.NEGATIVE).values_list("key", flat=True).distinct())
        for alert in Alert.objects.filter(kind=AlertKind.ORIGIN_DOUBTED):
            passages = {reason["citation"] for reason in alert.reasons}
            closed_as_gone = (
                alert.cause_gone_at and alert.acknowledged_at and alert.acknowledged_at > alert.cause_gone_at
            )
            if closed_as_gone:
                continue
            holds = not passages.isdisjoint(standing[alert.about]) or alert.about in fallen
            if holds == bool(alert.cause_gone_at):
                Alert.objects.filter(pk=alert.pk).update(cause_gone_at=None if holds else timezone.now())
            untold[alert.about] = [pk for pk in untold[alert.about] if pk not in passages]
        return len(Alert.objects.bulk_create(_alert(case, ids, run) for case, ids in sorted(untold.items()) if ids))


def restatements_under(alert: Alert) -> QuerySet[Halacha]:
    """The approved and published halachot for which an alert on a case stands."""
    return Halacha.objects.with_marks().filter(falls__key=alert.about, review_status__in=RELIABLE).order_by("pk")


def under_open_alerts(halacha_ids: list[int]) -> set[int]:
    cases = Alert.objects.filter(kind=AlertKind.ORIGIN_DOUBTED, acknowledged_at=None).values("about")
    falls = Fall.objects.filter(halacha__in=halacha_ids, halacha__review_status__in=RELIABLE, key__in=cases)
    return set(falls.values_list("halacha", flat=True))


def _doubts() -> tuple[dict[str, set[int]], dict[str, list[int]]]:
    """By case: the passages that put a restatement in doubt, and of them those that no approval has answered."""
    standing: dict[str, set[int]] = defaultdict(set)
    unanswered: dict[str, dict[int, None]] = defaultdict(dict)
    falls = Fall.objects.exclude(effect=Effect.NEGATIVE).order_by("effect", "pk")  # "uncertain" before "unread"
    for case, doubts, status, answered in falls.values_list(
        "key", "doubts", "halacha__review_status", "halacha__answered"
    ):
        standing[case].update(doubts)
        if status in RELIABLE:
            unanswered[case] |= dict.fromkeys(pk for pk in doubts if doubt_token(pk) not in answered)
    return standing, defaultdict(list, {case: list(ids) for case, ids in unanswered.items()})


def _alert(case: str, citation_ids: list[int], run: RebuildRun | None) -> Alert:
    citing: dict[int, str] = {}
    for ids in chunked(citation_ids, IN_LIST):
        citing |= dict(Citation.objects.filter(pk__in=ids).values_list("pk", "citing__key"))
    reasons = [
        {"code": "origin_doubted", "origin": case, "key": citing[pk], "treatment": "overruled", "citation": pk}
        for pk in citation_ids
    ]
    return Alert(kind=AlertKind.ORIGIN_DOUBTED.value, about=case, citation_id=citation_ids[0], reasons=reasons, run=run)
