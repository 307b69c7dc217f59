"""The home page: search, the alerts, what is new, the next cards, and whatever holds approvals back."""

from typing import Any

from django.db.models import Case, When
from django.http import HttpResponse, QueryDict
from django.utils.translation import gettext as _

from citations.admin.pages import Request, page
from citations.models import CaseLaw, ScopeEntry
from citations.permissions import READ
from halachot.admin.queue.filters import Queue
from halachot.admin.rows import marked_halacha
from halachot.models import Alert, Edit, Halacha, RebuildRun
from halachot.services.desk import recommendations, visits
from halachot.services.desk.news import news_for
from halachot.services.rebuilding.settings_changes import since_last_rebuild
from halachot.services.rebuilding.stamps import thresholds
from halachot.terms import AlertKind

ALERTS_SHOWN = 3
CARDS_SHOWN = 10


def home_view(request: Request) -> HttpResponse:
    if not request.user.has_perm(READ):
        return page(request, "legalreview/no_role.html", _("Home"))
    context = {
        "news": news_for(visits.arrive(request.user)),
        "waiting_edits": Edit.objects.filter(state=Edit.State.WAITING).count(),
        "approves_automatically": thresholds().auto_approve,
    }
    return page(request, "legalreview/home.html", _("Home"), **context, **_alerts(), **_waiting(), **rebuild_state())


def rebuild_state() -> dict[str, Any]:
    return {
        "run": RebuildRun.objects.order_by("pk").last(),
        "stale": CaseLaw.objects.filter(needs_rebuild=True, halachot__isnull=False).exists(),
        "settings_changes": since_last_rebuild(),
    }


def _alerts() -> dict[str, Any]:
    alerts = Alert.objects.filter(acknowledged_at=None)
    shown = alerts.select_related("citation__citing").prefetch_related(marked_halacha())
    gravest = Case(
        When(cause_gone_at__isnull=False, then=3),
        When(kind__in=[AlertKind.OVERRULED, AlertKind.DEMOTED], then=0),
        When(kind=AlertKind.POSSIBLY_OVERRULED, then=1),
        default=2,
    )
    return {"alert_count": alerts.count(), "alerts": shown.order_by(gravest, "-pk")[:ALERTS_SHOWN]}


def _waiting() -> dict[str, Any]:
    queue = Queue(QueryDict())
    ids = list(queue.ids()[:CARDS_SHOWN])
    halachot = Halacha.objects.with_marks().in_bulk(ids)
    return {
        "counts": queue.counts(),
        "cards": [(queue.card_url(pk), halachot[pk]) for pk in ids],
        "has_scope": ScopeEntry.objects.exists(),
        "recommended": recommendations.unanswered().values("halacha").distinct().count(),
    }
