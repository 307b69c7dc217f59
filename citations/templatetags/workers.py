from typing import Any

from django import template

from citations.services.intake.batches import open_batches
from citations.services.jobs import live_workers

register = template.Library()


@register.inclusion_tag("citations/worker_notice.html")
def worker_notice() -> dict[str, bool]:
    """Says so when no worker is running."""
    return {"running": live_workers().exists()}


@register.inclusion_tag("citations/open_imports.html")
def open_imports() -> dict[str, Any]:
    """Names the imports for which automatic approvals wait."""
    return {"numbers": open_batches().order_by("pk").values_list("pk", flat=True)[:10]}
