from django import template

from citations.services.jobs import live_workers

register = template.Library()


@register.inclusion_tag("citations/worker_notice.html")
def worker_notice() -> dict[str, bool]:
    """Says so when no worker is running."""
    return {"running": live_workers().exists()}
