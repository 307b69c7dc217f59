"""The list of halachot."""

from collections.abc import Iterable, Iterator

from django.db.models import Count
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from citations.admin.pages import Request, page
from citations.admin.paging import page_of
from citations.permissions import DECIDE
from halachot.admin.queue.bulk import actions_for
from halachot.admin.queue.filters import BY_NEED, OUTSIDE, TABS, Queue
from halachot.admin.rows import LATEST_OF_FAMILY
from halachot.models import Assessment, Halacha
from halachot.services.card.undo import last_action
from halachot.terms import Tab


def queue_view(request: Request) -> HttpResponse:
    queue, decides = Queue(request.GET), request.user.has_perm(DECIDE)
    counts = queue.counts()
    ids = page_of(request, queue.ids(), count=counts[queue.tab])
    found = Halacha.objects.with_marks().prefetch_related(LATEST_OF_FAMILY).defer("supporting_quote").in_bulk(list(ids))
    tabs = [name for name in TABS if name != OUTSIDE or counts[OUTSIDE] or queue.tab == OUTSIDE]
    context = {
        "queue": queue,
        "params": queue.params(),
        "base": reverse("admin:halachot_halacha_changelist"),
        "tabs": [(name, TABS[name], counts[name], queue.params(tab=name)) for name in tabs],
        "held_together": _held_together(found.values()),
        "columns": list(_columns(queue)),
        "by_need": queue.params(o=None) if queue.order != BY_NEED else "",
        "halachot": [found[pk] for pk in ids],
        "page": ids,
        "loose": queue.loose_among(list(ids)),
        "actions": actions_for(queue.tab) if decides else [],
        "last_action": last_action(request.user) if decides else None,
    }
    return page(request, "halachot/queue/list.html", _("The queue"), **context)


def _held_together(halachot: Iterable[Halacha]) -> set[int | None]:
    """The doubts among these that hold more than one pending halacha."""
    doubts = {halacha.assessment.held_by for halacha in halachot} - {None}
    held = Assessment.objects.filter(held_by__in=doubts, tab=Tab.PENDING).values("held_by").annotate(count=Count("*"))
    return set(held.filter(count__gt=1).values_list("held_by", flat=True))


def _columns(queue: Queue) -> Iterator[tuple[str, str, str]]:
    """Each sortable column's label, its link, and its value of aria-sort."""
    labels = {"date": _("Ruling"), "sources": _("Sources"), "negatives": _("Negatives"), "cited": _("Cited by")}
    for name, label in labels.items():
        direction = {name: "ascending", f"-{name}": "descending"}.get(queue.order, "")
        yield label, queue.params(o=name if direction == "descending" else f"-{name}"), direction
