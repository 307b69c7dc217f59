"""What only the review card draws."""

from typing import Any

from django import template

from citations.models.choices import TREATMENTS
from citations.terms import Treatment
from halachot.admin.card.evidence import Year

register = template.Library()

COLUMN, TALLEST, TALLEST_UNIT, BASELINE = 36, 22, 9, 24  # in the timeline's own units


@register.simple_tag
def verdicts() -> list[tuple[str, str]]:
    """What she may say of an unread discussion, in the order of the number keys."""
    return [(treatment, label) for treatment, label in TREATMENTS.items() if treatment != Treatment.EXPLAINED]


@register.inclusion_tag("halachot/card/timeline.html")
def timeline(years: list[Year]) -> dict[str, Any]:
    """A column a year, with the oldest on the left in either language."""
    unit = min(TALLEST_UNIT, TALLEST / max((one.against + one.counted + one.other for one in years), default=1))
    columns = []
    for place, one in enumerate(years):
        bars, top = [], float(BASELINE)
        for kind, count in (("counted", one.counted), ("other", one.other), ("against", one.against)):
            if count:
                height = max(count * unit, 2)
                top -= height
                bars.append({"kind": kind, "y": f"{top:.1f}", "height": f"{height:.1f}"})
        columns.append({"x": place * COLUMN, "year": one, "bars": bars})
    return {"columns": columns, "width": len(years) * COLUMN}
