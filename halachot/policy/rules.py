"""The two rules at the centre of the policy."""

from collections.abc import Iterable, Mapping
from typing import Any

from citations.terms import NEGATIVE, POSITIVE


def aggregate(links: Iterable[Mapping[str, Any]], min_cites: int = 2) -> dict[str, Any]:
    """Sum up links, each with a `source_id` and a `treatment`. A source that is not identified is not counted."""
    if min_cites < 1:
        raise ValueError("min_cites must be at least 1")
    links = list(links)
    sources = {link["source_id"] for link in links if link["treatment"] in POSITIVE} - {None, ""}
    has_negative = any(link["treatment"] in NEGATIVE for link in links)
    return {
        "positive_sources": len(sources),
        "has_negative": has_negative,
        "corroborated": len(sources) >= min_cites and not has_negative,
    }


def approval_action(agg: Mapping[str, Any], has_overruled: bool) -> str | None:
    if has_overruled:
        return "demote"
    return "approve" if agg["corroborated"] else None
