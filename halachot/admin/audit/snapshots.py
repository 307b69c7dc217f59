"""An event's snapshot, made readable: the thresholds, the assessment and the evidence of its moment."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from citations.models import RulingText
from citations.parsing import format_key
from halachot.models import ReviewEvent
from halachot.models.choices import CORRECTIONS
from halachot.models.reasons import LINK_REASONS, explain
from halachot.services.audit.events import links_of


@dataclass
class PastLink:
    citation_id: int
    ruling_id: int
    docket: str
    date: date | None
    own: bool
    shares_judge: bool
    effect: str
    treatment: str
    correction_label: str
    explanation: str
    cue: str
    offsets: list[int] | None
    second_opinion: dict[str, str] | None
    passage: str = ""


class Snapshot:
    """False for an event that has none, such as an import."""

    def __init__(self, event: ReviewEvent) -> None:
        kept = event.snapshot
        self.thresholds, self.versions = kept.get("thresholds"), kept.get("versions")
        self.state, self.sources = kept.get("state"), kept.get("sources")
        # "The next rebuild will approve it" reads wrongly on the event that did.
        said = [reason for reason in kept.get("reasons", ()) if not (event.automatic and reason["code"] == "ready")]
        self.explanations = [explain(reason) for reason in said]
        self.links = [_past_link(link) for link in links_of(kept)]
        self.left_out = kept.get("link_count", 0) - len(self.links)
        self.corrected_citation = kept.get("corrected_citation")
        self.comparison = kept.get("comparison")
        self.move = kept.get("move")

    def __bool__(self) -> bool:
        return self.thresholds is not None


def add_passages(links: list[PastLink]) -> None:
    """From the rulings' texts, which never change, and not from citations, which a newer reader may."""
    texts = dict(RulingText.objects.filter(ruling__in={link.ruling_id for link in links}).values_list("ruling", "text"))
    for link in links:
        if link.offsets:
            link.passage = texts.get(link.ruling_id, "")[slice(*link.offsets)]


def _past_link(link: dict[str, Any]) -> PastLink:
    return PastLink(
        citation_id=link["citation"],
        ruling_id=link["ruling"],
        docket=format_key(link["key"]),
        date=date.fromisoformat(link["date"]) if link["date"] else None,
        own=link["own"],
        shares_judge=link.get("same_judge", False),
        effect=link["effect"],
        treatment=link["treatment"],
        correction_label=CORRECTIONS.get(link["correction"], ""),
        explanation=str(LINK_REASONS.get(link["reason"], link["reason"])),
        cue=link["cue"],
        offsets=link["passage"],
        second_opinion=link.get("second_opinion"),
        passage=link.get("paragraph", ""),
    )
