"""The library's figures, for staff and auditors: the last rebuild, the settings, the backlog, and every raw table."""

from django.db.models import Count
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import URLPattern
from django.utils.translation import gettext as _

from citations.admin.pages import page, route
from citations.permissions import READ
from halachot.admin.queue.filters import Queue
from halachot.models.choices import STATES
from halachot.services.audit.spot_checks import tally
from halachot.services.backlog import backlog
from halachot.services.rebuilding.stamps import thresholds
from legalreview.chart import Chart
from legalreview.dashboard import rebuild_state


def urls() -> list[URLPattern]:
    return [route("overview/", overview_view, "overview", READ)]


def overview_view(request: HttpRequest) -> HttpResponse:
    queue, periods = Queue(QueryDict()), backlog()
    by_state = dict(queue.rows().values_list("state").annotate(n=Count("*")))
    context = {
        "counts": queue.counts(),
        "states": [(state, by_state[state]) for state in STATES if state in by_state],
        "thresholds": thresholds(),
        "tally": tally(),
        "chart": Chart(periods) if periods else None,
    }
    return page(request, "legalreview/overview.html", _("Overview"), **context, **rebuild_state())
