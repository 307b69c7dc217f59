"""The alerts: their list, and the page on which the chair acknowledges one."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from citations.admin.base import ReadOnlyAdmin
from citations.admin.pages import page, route
from citations.admin.paging import page_of
from citations.admin.parameters import posted
from citations.admin.refusals import refusal_on_form
from citations.permissions import DECIDE, require
from halachot.admin.fields import LONGEST_NOTE, text_area
from halachot.admin.lost_basis import lost_basis_view
from halachot.admin.rows import marked_halacha
from halachot.models import Alert
from halachot.models.reasons import explain
from halachot.services.card.acknowledging import acknowledge
from halachot.services.card.lost_basis import open_lost_basis
from halachot.services.drafts.reliance import reliance_on
from halachot.services.families.doubt_alerts import restatements_under
from halachot.templatetags.halachot import badge, cite, marks, status_badge

RESTATEMENTS_SHOWN = 10


class NoteForm(forms.Form):
    note = text_area(_("What you found, or did about it"), 3, max_length=LONGEST_NOTE)


class OpenFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [
            ("open", pgettext_lazy("alerts", "Open")),
            ("acknowledged", pgettext_lazy("alerts", "Acknowledged")),
            ("all", pgettext_lazy("tab", "All")),
        ]

    def value(self) -> str:
        return super().value() or "open"

    def choices(self, changelist: Any) -> Iterator[Any]:
        _stock_all, *ours = super().choices(changelist)
        return iter(ours)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Alert]) -> QuerySet[Alert]:
        return queryset if self.value() == "all" else queryset.filter(acknowledged_at__isnull=self.value() == "open")


@admin.register(Alert)
class AlertAdmin(ReadOnlyAdmin):
    list_display = ["kind", "its_halacha", "citing", "raised", "state"]
    list_filter = [OpenFilter, "kind"]
    ordering = ["-pk"]
    change_list_template = "halachot/alerts/list.html"

    def get_urls(self) -> list[URLPattern]:
        return [route("lost-basis/", lost_basis_view, "halachot_alert_lost_basis", DECIDE), *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Alert]:
        alerts = super().get_queryset(request).select_related("citation__citing", "acknowledged_by")
        return alerts.prefetch_related(marked_halacha())

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Alerts"), "lost_basis": open_lost_basis().count()})

    def change_view(self, request: Any, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method == "POST":
            require(request.user, DECIDE)
        alert, form = self.record_or_404(request, object_id), NoteForm(posted(request))
        if form.is_valid():
            with refusal_on_form(form):
                acknowledge(alert.pk, request.user, form.cleaned_data["note"])
                messages.success(request, gettext("The alert was acknowledged."))
                return redirect("admin:halachot_alert_changelist")
        context = {
            "alert": alert,
            "reasons": [explain(reason) for reason in alert.reasons],
            "reliance": alert.halacha and reliance_on(alert.halacha),
            "restatements": alert.doubted_case and page_of(request, restatements_under(alert), RESTATEMENTS_SHOWN),
            "form": form,
        }
        return page(request, "halachot/alerts/alert.html", alert.get_kind_display(), **context)

    @admin.display(description=_("halacha"), empty_value="—")
    def its_halacha(self, alert: Alert) -> str | None:
        if not (halacha := alert.halacha):
            return format_html("<bdi>{}</bdi>", alert.doubted_case) if alert.doubted_case else None
        parts = halacha, cite(halacha.ruling, short=True), status_badge(halacha.review_status), marks(halacha)
        return format_html("<bdi>{}</bdi><br>{} {} {}", *parts)

    @admin.display(description=_("citing ruling"), empty_value="—")
    def citing(self, alert: Alert) -> str | None:
        return cite(alert.citation.citing, short=True) if alert.citation else None

    @admin.display(description=_("raised"), ordering="created_at")
    def raised(self, alert: Alert) -> str:
        return date_format(timezone.localdate(alert.created_at))

    @admin.display(description=_("state"), ordering="acknowledged_at")
    def state(self, alert: Alert) -> str:
        if alert.acknowledged_at is None:
            gone = badge(_("Its cause has gone"), "good") if alert.cause_gone_at else ""
            return format_html("{} {}", badge(pgettext_lazy("alert", "Open"), "warn"), gone)
        return format_html("{} <bdi>{}</bdi>", badge(pgettext_lazy("alert", "Acknowledged"), "good"), alert.note[:100])
