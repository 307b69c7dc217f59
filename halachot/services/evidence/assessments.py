"""Stores the policy's results in the form that lists filter and sort on."""

from datetime import date
from typing import Any

from halachot.models import Assessment, Halacha
from halachot.policy import Result, answers
from halachot.services.alerts import acknowledged_links
from halachot.services.desk import ordering, scope
from halachot.services.rebuilding.stamps import assessment_stamp, digest, thresholds
from halachot.terms import Effect, Hold, State, Status, Tab

NOT_THE_POLICYS = ("halacha", "family", "fold", "arranged", "family_worth", "outside")
FIELDS = [field.name for field in Assessment._meta.concrete_fields if field.name not in NOT_THE_POLICYS]


def unassessed(halacha: Halacha) -> Assessment:
    values = {"state": State.UNASSESSED.value, "needed": thresholds().min_cites, "reasons": [{"code": "unassessed"}]}
    subject = ordering.shown_subject(halacha).subject or halacha.ruling.area
    return Assessment(halacha=halacha, subject=subject, **values, **_listing(halacha))


def save_assessments(assessed: list[tuple[Halacha, Result]], citers: dict[int, ordering.Citers]) -> None:
    """`citers` are by ruling."""
    shared = {"stamp": assessment_stamp(), "needed": thresholds().min_cites}
    acknowledged = acknowledged_links(assessed)
    fresh = {one.pk: _values(one, result, acknowledged, citers[one.ruling_id]) | shared for one, result in assessed}
    rows = Assessment.objects.filter(pk__in=fresh)
    stored = {row.pop("pk"): row for row in rows.values("pk", "family_worth", *FIELDS)}
    for pk, row in stored.items():
        fresh[pk]["need"] += row.pop("family_worth")
    changed = [Assessment(halacha_id=pk, **values) for pk, values in fresh.items() if values != stored.get(pk)]
    written = [*FIELDS, "arranged"]  # a change may change what its family shows
    Assessment.objects.bulk_create(changed, update_conflicts=True, update_fields=written, unique_fields=["halacha"])
    if changed:
        scope.mark_outside(rows)


def _values(halacha: Halacha, result: Result, acknowledged: set[int], citers: ordering.Citers) -> dict[str, Any]:
    against = [weight for weight in result.weights if weight.against]
    answered = frozenset(halacha.answered)
    unacknowledged = [weight for weight in against if weight.evidence.link_id not in acknowledged]
    has_new_fall = any(not fall.tokens <= answered for fall in result.falls)
    is_unreviewed = has_new_fall or not all(answers.was_shown(weight, answered) for weight in unacknowledged)
    return {
        "state": result.state.value,
        "sources": result.sources,
        "negatives": len({weight.evidence.source.id for weight in against if weight.effect != Effect.UNREAD}),
        "has_unreviewed_negative": is_unreviewed or any(one.token not in answered for one in result.cautions),
        "amended": bool(result.cautions),
        "reasons": result.reasons,
        "negatives_digest": digest(sorted(result.shown)) if result.shown else "",
        **_listing(halacha),
        **ordering.place_of(halacha, result, citers, is_unreviewed),
    }


def _listing(halacha: Halacha) -> dict[str, Any]:
    waiting = Tab.DEFERRED if halacha.hold == Hold.DEFERRED else Tab.PENDING
    tab = waiting if halacha.review_status == Status.PENDING else Tab(halacha.review_status)
    return {"tab": tab.value, "date": halacha.ruling.date or date.min}
