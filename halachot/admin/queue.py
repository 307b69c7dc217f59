"""The list of halachot."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from citations.permissions import DECIDE, READ, require
from halachot.admin.bulk import actions_for
from halachot.admin.queue_filters import BY_NEED, TABS, Queue
from halachot.models import Halacha
from halachot.services.decisions import last_decision

PER_PAGE = 50


def queue_view(request: Any) -> HttpResponse:
    require(request.user, READ)
    queue, decides = Queue(request.GET), request.user.has_perm(DECIDE)
    counts = queue.counts()
    paginator = Paginator(queue.ids(), PER_PAGE)
    paginator.count = counts[queue.tab]
    page = paginator.get_page(request.GET.get("p"))
    ids = list(page)
    found = Halacha.objects.with_marks().defer("supporting_quote").in_bulk(ids)
    context = admin.site.each_context(request) | {
        "title": _("The queue"),
        "queue": queue,
        "params": queue.params(),
        "base": reverse("admin:halachot_halacha_changelist"),
        "tabs": [(name, label, counts[name], queue.params(tab=name)) for name, label in TABS.items()],
        "columns": list(_columns(queue)),
        "by_need": queue.params(o=None) if queue.order != BY_NEED else "",
        "halachot": [found[pk] for pk in ids],
        "page": page,
        "actions": actions_for(queue.tab) if decides else [],
        "last_decision": last_decision(request.user) if decides else None,
    }
    return TemplateResponse(request, "halachot/queue/list.html", context)


def _columns(queue: Queue) -> Iterator[tuple[str, str, str]]:
    """Each sortable column's label, its link, and its value of aria-sort."""
    labels = {"date": _("Ruling"), "sources": _("Sources"), "negatives": _("Negatives"), "cited": _("Cited by")}
    for name, label in labels.items():
        direction = {name: "ascending", f"-{name}": "descending"}.get(queue.order, "")
        yield label, queue.params(o=name if direction == "descending" else f"-{name}"), direction
