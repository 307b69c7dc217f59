"""Stores the policy's results in the form that lists filter and sort on."""

from datetime import date
from typing import Any

from halachot.models import Assessment, Halacha
from halachot.policy import Result, answers
from halachot.services.alerts import acknowledged_links
from halachot.services.rebuilding.stamps import assessment_stamp, digest, thresholds
from halachot.terms import Effect, Hold, State, Status, Tab

NOT_THE_POLICYS = ("halacha", "family", "fold", "arranged")
FIELDS = [field.name for field in Assessment._meta.concrete_fields if field.name not in NOT_THE_POLICYS]
PLACE = 10**6  # more than any count in `need`


def unassessed(halacha: Halacha) -> Assessment:
    values = {"state": State.UNASSESSED.value, "needed": thresholds().min_cites, "reasons": [{"code": "unassessed"}]}
    return Assessment(halacha=halacha, **values, **_listing(halacha))


def save_assessments(assessed: list[tuple[Halacha, Result]]) -> None:
    shared = {"stamp": assessment_stamp(), "needed": thresholds().min_cites}
    acknowledged = acknowledged_links(assessed)
    fresh = {halacha.pk: _values(halacha, result, acknowledged) | shared for halacha, result in assessed}
    stored = {row.pop("pk"): row for row in Assessment.objects.filter(pk__in=fresh).values("pk", *FIELDS)}
    changed = [Assessment(halacha_id=pk, **values) for pk, values in fresh.items() if values != stored.get(pk)]
    written = [*FIELDS, "arranged"]  # a change may change what its family shows
    Assessment.objects.bulk_create(changed, update_conflicts=True, update_fields=written, unique_fields=["halacha"])


def _values(halacha: Halacha, result: Result, acknowledged: set[int]) -> dict[str, Any]:
    against = [weight for weight in result.weights if weight.against]
    cited = len({weight.evidence.source.id for weight in result.weights})
    urgency = 2 if halacha.hold == Hold.DEMOTED else 1 if against or result.falls else 0
    nearness = min(result.sources, thresholds().min_cites, PLACE - 1)
    answered = frozenset(halacha.answered)
    unacknowledged = [weight for weight in against if weight.evidence.link_id not in acknowledged]
    has_new_fall = any(fall.token not in answered for fall in result.falls)
    return {
        "state": result.state.value,
        "sources": result.sources,
        "negatives": len({weight.evidence.source.id for weight in against if weight.effect != Effect.UNREAD}),
        "cited": cited,
        "has_unreviewed_negative": has_new_fall
        or not all(answers.was_shown(weight, answered) for weight in unacknowledged),
        "reasons": result.reasons,
        "need": (urgency * PLACE + nearness) * PLACE + min(cited, PLACE - 1),
        "negatives_digest": digest(sorted(result.shown)) if result.shown else "",
        **_listing(halacha),
    }


def _listing(halacha: Halacha) -> dict[str, Any]:
    waiting = Tab.DEFERRED if halacha.hold == Hold.DEFERRED else Tab.PENDING
    tab = waiting if halacha.review_status == Status.PENDING else Tab(halacha.review_status)
    return {"tab": tab.value, "date": halacha.ruling.date or date.min}
