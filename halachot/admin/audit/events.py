"""The event log: its list, its export, and each event with the evidence of its moment."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils import timezone, translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from citations.admin.base import LATEST_FIRST
from citations.admin.pages import page, route
from citations.admin.paging import page_of
from citations.models.choices import TREATMENTS
from citations.parsing import format_key
from citations.permissions import READ, require
from halachot.admin.audit.event_filters import EventFilter
from halachot.admin.audit.snapshots import Snapshot, add_passages
from halachot.admin.audit.spot_checks import spot_check_view
from halachot.admin.record_pages import RecordAdmin
from halachot.admin.rows import listed, marked_halacha
from halachot.models import Alert, ReviewEvent
from halachot.models.choices import STATUSES
from halachot.services.audit.actors import actor_label
from halachot.tables import write_csv
from halachot.terms import State

EXPORT_GROUP = 2000
EXPORTED = (
    *("pk", "created_at", "action", "actor_name", "automatic", "old_status", "new_status", "rejection", "reason"),
    *("halacha_id", "halacha__ruling__key", "rule_statement", "supporting_quote", "run_id", "undoes_id"),
    *("snapshot__sources", "snapshot__thresholds__min_cites", "halacha__assessment__state", "has_open_alert"),
    *("correction__citation__citing__key", "correction__treatment"),
)


@admin.register(ReviewEvent)
class EventAdmin(RecordAdmin):
    template = "halachot/audit/event.html"

    def get_urls(self) -> list[URLPattern]:
        return [
            route("export/", export_view, "halachot_reviewevent_export", READ),
            route("automatic/", spot_check_view, "automatic_approvals", READ),
            *super().get_urls(),
        ]

    def changelist_view(self, request: Any, extra_context: Any = None) -> HttpResponse:
        require(request.user, READ)
        filters = EventFilter(request.GET, ReviewEvent.objects.all())
        order = LATEST_FIRST if filters.form.has_changed() else "-pk"
        events = page_of(request, filters.events.order_by(order).values_list("pk", flat=True), parameter="page")
        events.object_list = list(listed(ReviewEvent.objects.filter(pk__in=list(events))))
        return page(request, "halachot/audit/events.html", _("Event log"), form=filters.form, events=events)

    def page_context(self, request: HttpRequest, event: ReviewEvent) -> dict[str, Any]:
        snapshot = Snapshot(event)
        links = page_of(request, snapshot.links, parameter="page")
        add_passages(list(links))
        return {
            "title": _("Event %(id)s") % {"id": event.pk},
            "event": event,
            "undone_by": ReviewEvent.objects.filter(undoes=event).values_list("pk", flat=True).first(),
            "snapshot": snapshot,
            "links": links,
        }

    def get_queryset(self, request: HttpRequest) -> QuerySet[ReviewEvent]:
        return ReviewEvent.objects.prefetch_related(marked_halacha())


def export_view(request: HttpRequest) -> Any:
    filters = EventFilter(request.GET, ReviewEvent.objects.all())
    if not filters.is_valid():
        return redirect(f"{reverse('admin:halachot_reviewevent_changelist')}?{request.GET.urlencode()}")
    rows = _rows(filters.events, translation.get_language())
    response = StreamingHttpResponse(write_csv(_header(), rows), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, f"events-{timezone.localdate()}.csv"))
    return response


def _header() -> list[str]:
    return [
        *(_("review event"), _("time"), _("action"), _("actor"), _("automatic"), _("old status"), _("new status")),
        *(_("reason for rejecting"), _("reason"), _("halacha"), _("docket"), _("rule"), _("quote"), _("rebuild run")),
        *(_("Undoes event"), _("sources"), _("sources needed"), _("Overruled today"), _("Open alert today")),
    ]


def _rows(events: QuerySet[ReviewEvent], language: str | None) -> Iterator[list[Any]]:
    """Runs after the view has returned. It reads in groups, so that a slow download holds no cursor open."""
    alerts = Alert.objects.filter(halacha=OuterRef("halacha"), acknowledged_at=None)
    rows, last = events.annotate(has_open_alert=Exists(alerts)).order_by("pk").values_list(*EXPORTED), 0
    while group := list(rows.filter(pk__gt=last)[:EXPORT_GROUP]):
        last = group[-1][0]
        with translation.override(language):
            written = list(_in_words(group))
        yield from written


def _in_words(group: list[tuple[Any, ...]]) -> Iterator[list[Any]]:
    labels = (ReviewEvent.Action.choices, STATUSES.items(), ReviewEvent.Rejection.choices)
    actions, statuses, rejections = ({code: str(label) for code, label in pairs} for pairs in labels)
    said, zone, label_of = {True: _("Yes"), False: _("No")}, timezone.get_current_timezone(), cache(actor_label)
    for pk, at, action, actor, automatic, old, new, rejection, reason, halacha, key, *more in group:
        *rest, state, alert, citing, treatment = more
        why = label_of(reason) if automatic else reason  # an automatic event's reason is its reviewer
        if citing:
            key, why = citing, str(TREATMENTS.get(treatment, _("As the passage was read")))
        yield [
            *(pk, f"{at.astimezone(zone):%Y-%m-%d %H:%M:%S}", actions[action], label_of(actor), said[automatic]),
            *(statuses.get(old), statuses.get(new), rejections.get(rejection), why, halacha, format_key(key)),
            *(*rest, said[state == State.OVERRULED], said[alert]),
        ]
