"""What an amendment of its section does to an earlier halacha. It is a caution, and never changes a status."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from typing import Any

from halachot.policy.alerts import DueAlert
from halachot.policy.facts import Caution, LinkEvidence, Subject
from halachot.policy.weighing import Weight
from halachot.terms import RELIABLE, AlertKind, Effect


def is_before(decided: date | None, amended: date) -> bool:
    """A ruling of unknown date may be earlier, and doubt never counts for a halacha."""
    return decided is None or decided < amended


def dated(evidence: Iterable[LinkEvidence], subject: Subject) -> Iterable[LinkEvidence]:
    """With the sources marked that predate the latest amendment."""
    if not subject.cautions:
        return evidence
    latest = max(caution.date for caution in subject.cautions)
    return [replace(one, predates_amendment=is_before(one.source.date, latest)) for one in evidence]


def sources_set_aside(weights: list[Weight]) -> int:
    """The amendment's own alert tells of these, so their loss raises no second one."""
    counted = {weight.evidence.source.litigation for weight in weights if weight.effect == Effect.COUNTS}
    earlier = {weight.evidence.source.litigation for weight in weights if weight.reason == "before_amendment"}
    return len(earlier - counted)


def alerts_for(subject: Subject) -> Iterator[DueAlert]:
    """None for an amendment that the card showed her when she approved."""
    for caution in subject.cautions:
        if subject.status in RELIABLE and not caution.is_superseded and caution.token not in subject.answered:
            yield DueAlert(AlertKind.AMENDED, str(caution.amendment_id))


def reason_of(caution: Caution) -> dict[str, Any]:
    code = "superseded" if caution.is_superseded else "amended"
    return {"code": code, "section": caution.section, "amended_on": caution.date.isoformat()}
