"""The home page: what waits, the alerts, the last rebuild, the switch, and the backlog over time."""

from typing import Any

from django.db.models import Case, Count, When
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext as _

from citations.admin.pages import page
from citations.models import CaseLaw
from citations.permissions import READ
from halachot.admin.queue.filters import Queue
from halachot.admin.rows import marked_halacha
from halachot.models import Alert, Edit, RebuildRun
from halachot.models.choices import STATES
from halachot.services.audit.spot_checks import tally
from halachot.services.backlog import backlog
from halachot.services.rebuilding.settings_changes import since_last_rebuild
from halachot.services.rebuilding.stamps import thresholds
from halachot.terms import AlertKind
from legalreview.chart import Chart

ALERTS_SHOWN = 3


def home_view(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm(READ):
        return page(request, "legalreview/no_role.html", _("Home"))
    alerts, periods = Alert.objects.filter(acknowledged_at=None), backlog()
    shown = alerts.select_related("citation__citing").prefetch_related(marked_halacha())
    gravest = Case(
        When(cause_gone_at__isnull=False, then=3),
        When(kind__in=[AlertKind.OVERRULED, AlertKind.DEMOTED], then=0),
        When(kind=AlertKind.POSSIBLY_OVERRULED, then=1),
        default=2,
    )
    context = {
        "alert_count": alerts.count(),
        "alerts": shown.order_by(gravest, "-pk")[:ALERTS_SHOWN],
        "waiting_edits": Edit.objects.filter(state=Edit.State.WAITING).count(),
        "run": RebuildRun.objects.order_by("pk").last(),
        "stale": CaseLaw.objects.filter(needs_rebuild=True, halachot__isnull=False).exists(),
        "thresholds": thresholds(),
        "settings_changes": since_last_rebuild(),
        "tally": tally(),
        "chart": Chart(periods) if periods else None,
    }
    return page(request, "legalreview/home.html", _("Home"), **context, **_waiting())


def _waiting() -> dict[str, Any]:
    queue = Queue(QueryDict())
    first = queue.ids().first()
    by_state = dict(queue.rows().values_list("state").annotate(n=Count("*")))
    return {
        "counts": queue.counts(),
        "first_card": first and queue.card_url(first),
        "states": [(state, by_state[state]) for state in STATES if state in by_state],
    }
