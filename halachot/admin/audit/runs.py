"""Rebuild runs, each with what it changed and what failed."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from citations.admin.paging import page_of
from halachot.admin.record_pages import RecordAdmin
from halachot.admin.rows import listed, marked_halacha
from halachot.models import RebuildRun
from halachot.models.choices import STATUSES
from halachot.templatetags.actors import actor_column
from halachot.templatetags.halachot import scope


def _total(name: str, label: Any) -> Any:
    return admin.display(description=label)(lambda run: run.totals.get(name))


@admin.register(RebuildRun)
class RunAdmin(RecordAdmin):
    template = "halachot/audit/run.html"
    change_list_template = "halachot/audit/list.html"
    list_display = [
        *("record_number", "started_at", actor_column, "precedents"),
        *(_total("approved", _("Approvals")), _total("demoted", _("Demotions")), _total("alerts", _("New alerts"))),
        *("ending", "settings"),
    ]
    list_display_links = ["record_number", "started_at"]
    list_filter = ["started_at"]

    @admin.display(description=_("Scope"))
    def precedents(self, run: RebuildRun) -> str:
        return scope(run)

    @admin.display(description=_("outcome"))
    def ending(self, run: RebuildRun) -> str:
        if not run.ended_at:
            return gettext("Still running, or cut short")
        return gettext("Failures: %(count)s") % {"count": len(run.failures)} if run.failures else gettext("Completed")

    @admin.display(description=_("Settings in force"))
    def settings(self, run: RebuildRun) -> str:
        if run.is_laxer:
            return gettext("Laxer than before")
        return gettext("Changed") if run.settings_changes else ""

    def page_context(self, request: HttpRequest, run: RebuildRun) -> dict[str, Any]:
        alerts = run.alerts.select_related("citation__citing").prefetch_related(marked_halacha()).order_by("pk")
        return {
            "title": _("Rebuild %(id)s") % {"id": run.pk},
            "run": run,
            "ending": self.ending(run),
            "statuses": [(label, run.before.get(code), run.after.get(code)) for code, label in STATUSES.items()],
            "events": page_of(request, listed(run.events.all()), parameter="page"),
            "alerts": page_of(request, alerts, parameter="alerts"),
        }
