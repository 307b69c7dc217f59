"""Builds review events, each with the wording, the evidence and the thresholds of its moment."""

from dataclasses import asdict
from typing import Any

from django.db.models.functions import Length

from citations.analysis import READER_VERSION
from citations.models import Citation
from citations.services.plain_rows import id_list, plain_rows
from halachot import matching, policy
from halachot.models import Halacha, Link, ReviewEvent
from halachot.policy.second_reader import rests_on_model
from halachot.policy.weighing import Weight
from halachot.services.rebuilding.stamps import thresholds
from halachot.terms import Effect

# A snapshot has every negative, correction, source and decision of the model, but only this many other links.
IDLE_LINKS_KEPT = 20
# Sources past this many are kept as rows, which take a third of the room and the time. `links_of` reads both.
SOURCES_SPELLED_OUT = 100
SOURCE_COLUMNS = ("citation", "ruling", "key", "date", "same_judge", "treatment", "cue", "passage")
_OF_A_PLAIN_SOURCE = {"own": False, "effect": Effect.COUNTS.value, "reason": "adopts", "correction": ""}
RESTORED = ("review_status", "reviewer", "automatic", "hold", "answered", "role", "tags", "paragraph")

Said = tuple[str, list[int] | None]  # the deciding words, and the offsets of the passage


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
    ids = id_list({weight.evidence.citation_id for weights in kept for weight in weights})
    rows = Citation.objects.filter(pk__in=ids).values_list("pk", "cue", "passage_start", Length("passage"))
    said = {pk: (cue, None if at is None else [at, at + size]) for pk, cue, at, size in plain_rows(rows)}
    touched = [weight.evidence.link_id for weights in kept for weight in weights if weight.evidence.touched]
    paragraphs = dict(Link.objects.filter(pk__in=id_list(touched)).values_list("pk", "shared_words")) if touched else {}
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
            **_links(weights, said, paragraphs),
        }
        for result, weights in zip(results, kept, strict=True)
    ]


def links_of(snapshot: dict[str, Any]) -> list[dict[str, Any]]:
    further = (dict(zip(SOURCE_COLUMNS, row, strict=True)) for row in snapshot.get("further_sources", ()))
    return [*snapshot.get("links", ()), *(source | _OF_A_PLAIN_SOURCE for source in further)]


def _links(weights: list[Weight], said: dict[int, Said], paragraphs: dict[int, str]) -> dict[str, list[Any]]:
    """`paragraphs` are those of the touched links, whose citations speak of another rule."""
    links, further, plain_sources = [], [], 0
    for weight in weights:
        evidence, source = weight.evidence, weight.evidence.source
        cue, passage = said[evidence.citation_id]
        is_plain = weight.reason == "adopts" and not (evidence.correction or evidence.opinion)
        plain_sources += is_plain
        if is_plain and plain_sources > SOURCES_SPELLED_OUT:
            day = source.date and source.date.isoformat()
            read = evidence.shares_judge, str(weight.treatment), cue, passage
            further.append([evidence.citation_id, source.id, source.key, day, *read])
        elif evidence.touched:
            links.append({"cue": "", "passage": None, "paragraph": paragraphs[evidence.link_id]} | _described(weight))
        else:
            links.append({"cue": cue, "passage": passage} | _described(weight))
    return {"links": links, "further_sources": further} if further else {"links": links}


def _kept(weights: list[Weight]) -> list[Weight]:
    always, idle = [], []
    sources: dict[int, Weight] = {}
    for weight in weights:
        evidence = weight.evidence
        if weight.against or evidence.correction or evidence.decided_by_model:
            always.append(weight)
        elif weight.effect == Effect.COUNTS:
            sources.setdefault(evidence.source.id, weight)
        else:
            idle.append(weight)
    return [*always, *sources.values(), *idle[:IDLE_LINKS_KEPT]]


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
