"""Builds review events, each with the wording, the evidence and the thresholds of its moment."""

from dataclasses import asdict
from typing import Any

from django.db.models.functions import Length

from citations.analysis import READER_VERSION
from citations.models import Citation
from citations.parallel import chunked
from citations.services.graph.staleness import IN_LIST
from halachot import matching, policy
from halachot.models import Halacha, ReviewEvent
from halachot.policy.second_reader import rests_on_model
from halachot.policy.weighing import Weight
from halachot.services.rebuilding.stamps import thresholds
from halachot.terms import Effect

# A snapshot has every negative, correction, source and decision of the model, but only this many other links.
IDLE_LINKS_KEPT = 20
RESTORED = ("review_status", "reviewer", "automatic", "hold", "answered", "role", "tags", "paragraph")


def state_of(halacha: Halacha) -> dict[str, Any]:
    """For an event's `before`: what an undo restores, and what tells a stale form which fields have changed."""
    state = {name: getattr(halacha, name) for name in (*RESTORED, "rule_statement", "supporting_quote", "confirmed_by")}
    return state | {"reviewed_at": halacha.reviewed_at and halacha.reviewed_at.isoformat()}


def event_for(halacha: Halacha, action: str, old_status: str, **values: Any) -> ReviewEvent:
    """Unsaved, from the halacha as it is after the change."""
    return ReviewEvent(
        halacha=halacha,
        action=action,
        old_status=old_status,
        new_status=halacha.review_status,
        rule_statement=halacha.rule_statement,
        supporting_quote=halacha.supporting_quote,
        **values,
    )


def snapshots(results: list[policy.Result]) -> list[dict[str, Any]]:
    """A passage is kept as its offsets, since a ruling's text never changes."""
    kept = [_kept(result.weights) for result in results]
    said: dict[int, dict[str, Any]] = {}
    for ids in chunked({weight.evidence.citation_id for weights in kept for weight in weights}, IN_LIST):
        rows = Citation.objects.filter(pk__in=ids).values_list("pk", "cue", "passage_start", Length("passage"))
        said |= {pk: {"cue": cue, "passage": None if at is None else [at, at + size]} for pk, cue, at, size in rows}
    return [
        {
            "thresholds": asdict(thresholds()),
            "versions": {"reader": READER_VERSION, "matcher": matching.VERSION, "policy": policy.VERSION},
            "state": str(result.state),
            "sources": result.sources,
            "reasons": result.reasons,
            "rests_on_model": rests_on_model(result.weights),
            "comparison": result.comparison,
            "link_count": len(result.weights),
            "links": [said[weight.evidence.citation_id] | _described(weight) for weight in weights],
        }
        for result, weights in zip(results, kept, strict=True)
    ]


def _kept(weights: list[Weight]) -> list[Weight]:
    def is_always_kept(weight: Weight) -> bool:
        return weight.against or bool(weight.evidence.correction) or weight.evidence.decided_by_model

    always = [weight for weight in weights if is_always_kept(weight)]
    rest = [weight for weight in weights if not is_always_kept(weight)]
    sources: dict[int, Weight] = {}
    for weight in rest:
        if weight.effect == Effect.COUNTS:
            sources.setdefault(weight.evidence.source.id, weight)
    return [*always, *sources.values(), *[weight for weight in rest if weight.effect == Effect.NONE][:IDLE_LINKS_KEPT]]


def _described(weight: Weight) -> dict[str, Any]:
    source, opinion = weight.evidence.source, weight.evidence.opinion
    described = {
        "citation": weight.evidence.citation_id,
        "ruling": source.id,
        "key": source.key,
        "date": source.date and source.date.isoformat(),
        "own": source.is_own,
        "same_judge": weight.evidence.shares_judge,
        "treatment": str(weight.treatment),
        "effect": str(weight.effect),
        "reason": str(weight.reason),
        "correction": weight.evidence.correction,
    }
    if opinion:
        described["second_opinion"] = {"model": opinion.model, "treatment": opinion.treatment, "quote": opinion.quote}
    if opinion and weight.evidence.decided_by_model:
        described["cue"] = opinion.quote
    return described
