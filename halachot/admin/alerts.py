"""The alerts: their list, and the page on which the chair acknowledges one."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from citations.admin.base import ReadOnlyAdmin
from citations.errors import InputError
from citations.permissions import DECIDE, READ, require
from halachot.admin.card_forms import LONGEST_NOTE
from halachot.admin.paging import marked_halacha
from halachot.admin.reliance import reliance_on
from halachot.admin.ruling_forms import text_area
from halachot.models import Alert
from halachot.models.reasons import explain
from halachot.services.alerts import acknowledge
from halachot.templatetags.halachot import badge, cite, marks, status_badge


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
    show_facets = admin.ShowFacets.NEVER

    def get_queryset(self, request: HttpRequest) -> QuerySet[Alert]:
        alerts = super().get_queryset(request).select_related("citation__citing", "acknowledged_by")
        return alerts.prefetch_related(marked_halacha())

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Alerts")})

    def change_view(self, request: Any, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        posted = request.method == "POST"
        require(request.user, DECIDE if posted else READ)
        alert, form = self.get_object(request, object_id), NoteForm(request.POST if posted else None)
        if alert is None:
            raise Http404
        if form.is_valid():
            try:
                acknowledge(alert.pk, request.user, form.cleaned_data["note"])
            except InputError as error:
                form.add_error(None, error.translated(gettext))
            else:
                messages.success(request, gettext("The alert was acknowledged."))
                return redirect("admin:halachot_alert_changelist")
        context = self.admin_site.each_context(request) | {
            "title": alert.get_kind_display(),
            "alert": alert,
            "reasons": [explain(reason) for reason in alert.reasons],
            "reliance": alert.halacha and reliance_on(alert.halacha),
            "form": form,
            "decides": request.user.has_perm(DECIDE),
        }
        return TemplateResponse(request, "halachot/alerts/alert.html", context)

    @admin.display(description=_("halacha"), empty_value="—")
    def its_halacha(self, alert: Alert) -> str | None:
        if not (halacha := alert.halacha):
            return None
        parts = halacha, cite(halacha.ruling, short=True), status_badge(halacha.review_status), marks(halacha)
        return format_html("<bdi>{}</bdi><br>{} {} {}", *parts)

    @admin.display(description=_("citing ruling"), empty_value="—")
    def citing(self, alert: Alert) -> str | None:
        return cite(alert.citation.citing, short=True) if alert.citation else None

    @admin.display(description=_("raised"), ordering="created_at")
    def raised(self, alert: Alert) -> str:
        day = timezone.localdate(alert.created_at)
        return format_html("<bdi>{}.{}.{}</bdi>", day.day, day.month, day.year)

    @admin.display(description=_("state"), ordering="acknowledged_at")
    def state(self, alert: Alert) -> str:
        if alert.acknowledged_at is None:
            return badge(pgettext_lazy("alert", "Open"), "warn")
        return format_html("{} <bdi>{}</bdi>", badge(pgettext_lazy("alert", "Acknowledged"), "good"), alert.note[:100])
