"""The one function that assesses a halacha. The queue, the rebuild and the audit all show its result."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from halachot.policy import alerts, amendments, answers, second_reader
from halachot.policy.facts import Caution, FallenOrigin, LinkEvidence, Subject, Thresholds
from halachot.policy.rules import aggregate, approval_action
from halachot.policy.weighing import Weight
from halachot.terms import AGAINST, AlertKind, Effect, Hold, State, Status

Reason = dict[str, Any]  # a `code`, and the values that its sentence needs
_FALL_CODES: dict[str, str] = {
    Effect.NEGATIVE: "origin_fell",
    Effect.UNCERTAIN: "origin_doubted",
    Effect.UNREAD: "origin_unread",
}


@dataclass(slots=True)
class Result:
    state: State
    sources: int
    weights: list[Weight]
    reasons: list[Reason]  # the most pressing first
    action: str | None  # the automatic transition that is due: "approve" or "demote"
    alerts: list[alerts.DueAlert]  # due if the status stays as it is
    shown: frozenset[str]  # what an approval of this card would answer
    comparison: dict[str, Any] | None = None  # as in Subject
    falls: tuple[FallenOrigin, ...] = ()
    cautions: tuple[Caution, ...] = ()


def assess(subject: Subject, evidence: Iterable[LinkEvidence], thresholds: Thresholds) -> Result:
    evidence = amendments.dated(evidence, subject)
    return conclude(subject, second_reader.weigh_with_opinions(evidence, subject.ruling, thresholds), thresholds)


def conclude(subject: Subject, weights: list[Weight], thresholds: Thresholds) -> Result:
    """A change of status or hold changes no weight, so the evidence need not be weighed again after one."""
    totals = aggregate(
        (
            {"source_id": weight.evidence.source.litigation, "treatment": weight.treatment}
            for weight in weights
            if weight.effect != Effect.NONE
        ),
        thresholds.min_cites,
    )
    sources = _sources_of_all_rules(subject, weights)
    is_partly_adopted = sources < min(totals["positive_sources"], thresholds.min_cites)
    totals["corroborated"] = totals["corroborated"] and not is_partly_adopted
    against = [weight for weight in weights if weight.against]
    state = _state(against, totals)
    faults = list(_wording_faults(subject))
    reasons = list(_reasons(subject, weights, faults, sources, thresholds))
    if is_partly_adopted:
        reasons.append({"code": "partly_adopted"})

    due = [*alerts.for_negatives(subject, against), *alerts.for_falls(subject), *amendments.alerts_for(subject)]
    set_aside = amendments.sources_set_aside(weights) if subject.cautions else 0
    if (
        subject.status == Status.APPROVED
        and subject.automatic
        and (faults or sources + set_aside < thresholds.min_cites)
    ):
        due.append(alerts.DueAlert(AlertKind.BASIS_LOST, " ".join([f"{sources}/{thresholds.min_cites}", *faults])))
    elif second_reader.has_lost_the_model(subject, weights, thresholds):
        due.append(alerts.DueAlert(AlertKind.BASIS_LOST, "model"))
    if state == State.OVERRULED:
        due += alerts.for_reliance(weights)

    is_unread = any(weight.effect == Effect.UNREAD for weight in against)
    action = approval_action(totals, has_overruled=any(alert.kind == AlertKind.OVERRULED for alert in due))
    may_approve = subject.status == Status.PENDING and not (
        subject.hold or faults or is_unread or subject.falls or subject.awaits_second_reader
    )
    allowed = may_approve if action == "approve" else subject.status == Status.APPROVED
    if not (allowed and thresholds.auto_approve):
        action = None
    shown = answers.shown(weights).union(*(fall.tokens for fall in subject.falls), (c.token for c in subject.cautions))
    return Result(
        state, sources, weights, reasons, action, due, shown, subject.comparison, subject.falls, subject.cautions
    )


def _sources_of_all_rules(subject: Subject, weights: list[Weight]) -> int:
    """A halacha that joins several rules has as many sources as the least adopted of them."""
    counted = [weight.evidence for weight in weights if weight.effect == Effect.COUNTS]
    return min(
        len({evidence.source.litigation for evidence in counted if evidence.adopts(number)})
        for number in range(1, subject.rule_count + 1)
    )


def _state(against: list[Weight], totals: dict[str, Any]) -> State:
    if any(weight.overrules for weight in against):
        return State.OVERRULED
    if totals["has_negative"]:
        return State.NEGATIVE if any(weight.effect == Effect.NEGATIVE for weight in against) else State.UNCERTAIN
    if any(weight.effect == Effect.UNREAD for weight in against):
        return State.UNREAD
    if totals["corroborated"]:
        return State.CORROBORATED
    return State.SHORT if totals["positive_sources"] else State.UNSUPPORTED


def _wording_faults(subject: Subject) -> Iterator[str]:
    """What is approved is the wording, so it must be the ruling's own."""
    if not subject.has_text:
        yield "no_text"
    elif not subject.quote_found:
        yield "quote_not_found"
    for fault in (subject.quote_fault, subject.wording_fault):
        if fault:
            yield f"rule_{fault}"
    if subject.ruling.is_draft:
        yield "ruling_is_draft"
    if subject.ruling.by_ocr and not subject.scan_confirmed:
        yield "ocr_unconfirmed"


def _reasons(
    subject: Subject, weights: list[Weight], faults: list[str], sources: int, thresholds: Thresholds
) -> Iterator[Reason]:
    pending = subject.status == Status.PENDING
    against = sorted((w for w in weights if w.against), key=lambda w: (not w.overrules, AGAINST.index(w.effect)))
    counts = {"sources": sources, "needed": thresholds.min_cites}
    if against:
        worst = against[0]
        yield {"code": _code_of(worst), "key": worst.evidence.source.key, "treatment": str(worst.treatment)}
    for fall in subject.falls:
        yield {"code": _FALL_CODES[fall.effect], "origin": fall.key, "key": fall.by, "treatment": "overruled"}
    yield from map(amendments.reason_of, subject.cautions)
    if subject.hold and not (subject.hold == Hold.DEMOTED and against and against[0].overrules):
        yield {"code": str(subject.hold)}
    for fault in faults:
        yield {"code": fault}
    if sources < thresholds.min_cites:
        yield {
            "code": "short" if any(weight.effect == Effect.COUNTS for weight in weights) else "unsupported",
            **counts,
        }
        return
    if pending and not (against or subject.falls or subject.hold or faults):
        waits = _why_it_waits(subject, thresholds)
        yield {"code": waits}
    yield {"code": "enough_sources", **counts}


def _code_of(worst: Weight) -> str:
    if worst.overrules:
        return "reversed" if worst.evidence.outcome else "overruled"
    return "unread_discussion" if worst.effect == Effect.UNREAD else worst.effect.value


def _why_it_waits(subject: Subject, thresholds: Thresholds) -> str:
    """Of a pending halacha that is corroborated, with nothing against it."""
    if subject.awaits_second_reader:
        return "awaits_second_reader"
    return "ready" if thresholds.auto_approve else "switch_off"
