"""The alerts that follow from what happened to a halacha, and whether an alert's cause is still there."""

from collections.abc import Iterator
from typing import Any

from citations.terms import Treatment
from halachot.policy.alerts import DueAlert
from halachot.policy.assessment import Result
from halachot.terms import AlertKind, Effect, State

OF_AN_OVERRULING = (AlertKind.OVERRULED, AlertKind.REPORTED_AGAIN)


def for_demotion(result: Result, event_id: int) -> DueAlert:
    """Each demotion has an alert of its own, which shows the latest overruling."""
    overrulings = [weight for weight in result.weights if weight.overrules]
    return DueAlert(AlertKind.DEMOTED, str(event_id), overrulings[-1])


def for_deferred(result: Result, links_shown: list[dict[str, Any]]) -> Iterator[DueAlert]:
    """She put it aside, and is told of each overruling that its card did not show her then."""
    overruling = (Effect.NEGATIVE, Treatment.OVERRULED)
    known = {link["ruling"] for link in links_shown if (link["effect"], link["treatment"]) == overruling}
    for weight in result.weights:
        if weight.overrules and weight.evidence.source.id not in known:
            yield DueAlert(AlertKind.OVERRULED, f"{weight.evidence.source.id}:{weight.treatment}", weight)


def still_holds(kind: str, about: str, result: Result) -> bool:
    """For an alert that is no longer due. A negative that she has answered is no longer due, and has not gone."""
    if kind == AlertKind.DEMOTED:
        return result.state == State.OVERRULED
    if kind == AlertKind.BASIS_LOST:
        return any(alert.kind == kind for alert in result.alerts)
    if kind == AlertKind.ORIGIN_FELL:
        return any(fall.key == about and fall.is_certain for fall in result.falls)
    if kind == AlertKind.AMENDED:
        return any(str(caution.amendment_id) == about for caution in result.cautions)
    if kind == AlertKind.RELIANCE:
        return any((alert.kind, alert.about) == (kind, about) for alert in result.alerts)
    source, _, treatment = about.partition(":")
    against = [weight for weight in result.weights if weight.against and str(weight.evidence.source.id) == source]
    if kind in OF_AN_OVERRULING:
        return any(weight.overrules for weight in against)
    return any(treatment in ("", weight.treatment) for weight in against)
