"""What the chair must be told, because the policy may not act on it."""

from collections.abc import Iterator
from dataclasses import dataclass

from citations.terms import POSITIVE, Treatment
from halachot.policy import answers
from halachot.policy.facts import Subject
from halachot.policy.weighing import Weight, has_power
from halachot.terms import RELIABLE, AlertKind, Correction, Effect, Status


@dataclass(slots=True)
class DueAlert:
    kind: AlertKind
    about: str  # an alert is raised once for a halacha, a kind and this
    weight: Weight | None = None
    citation_id: int | None = None  # of one that is about no link


def for_negatives(subject: Subject, weights: list[Weight]) -> Iterator[DueAlert]:
    if subject.status not in RELIABLE:
        return
    for weight in weights:
        if not weight.against or answers.was_shown(weight, subject.answered):
            continue
        if weight.effect != Effect.UNREAD:
            yield DueAlert(_kind(weight, subject), f"{weight.evidence.source.id}:{weight.treatment}", weight)
        elif has_power(weight.evidence, subject.ruling) is not False:
            yield DueAlert(AlertKind.UNREAD, str(weight.evidence.source.id), weight)


def _kind(weight: Weight, subject: Subject) -> AlertKind:
    if weight.treatment != Treatment.OVERRULED:
        return AlertKind.NEGATIVE
    if not weight.overrules:
        return AlertKind.POSSIBLY_OVERRULED
    if subject.status == Status.APPROVED and answers.is_another_report(weight, subject.answered):
        return AlertKind.REPORTED_AGAIN
    return AlertKind.OVERRULED


def for_falls(subject: Subject) -> Iterator[DueAlert]:
    """One for each case, however many rulings tell of its overruling. A doubt is one alert for all its restatements."""
    for fall in subject.falls:
        if subject.status in RELIABLE and fall.is_certain and not fall.tokens <= subject.answered:
            yield DueAlert(AlertKind.ORIGIN_FELL, fall.key, citation_id=fall.citation_id)


def for_reliance(weights: list[Weight]) -> Iterator[DueAlert]:
    """The committee's own decisions that relied on a halacha that has been overruled."""
    for weight in [weight for weight in weights if weight.evidence.source.is_own]:
        evidence = weight.evidence
        relied = weight.treatment in POSITIVE and evidence.correction != Correction.DISMISSED
        if relied and not evidence.source.is_draft:
            yield DueAlert(AlertKind.RELIANCE, str(evidence.source.id), weight)
