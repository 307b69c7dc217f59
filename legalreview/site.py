"""The admin site: its navigation, and the pages that belong to no model."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern, URLResolver, path
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from citations.permissions import MAINTAIN, READ

# The header's navigation: label, URL name, permission.
TOOLS: list[tuple[Any, str, str]] = [
    (_("The queue"), "admin:halachot_halacha_changelist", READ),
    (_("Drafts"), "admin:check_draft", READ),
    (_("Alerts"), "admin:halachot_alert_changelist", READ),
    (_("Rulings"), "admin:citations_caselaw_changelist", READ),
    (_("Missing rulings"), "admin:citations_missingruling_changelist", READ),
    (_("Audit"), "admin:halachot_reviewevent_changelist", READ),
    (_("Importing"), "admin:upload_rulings", MAINTAIN),
]

# Route, view, URL name. The site asks for a log-in; each view checks its own permission.
PAGES: list[tuple[str, str, str]] = [
    ("search/", "halachot.admin.search.search_view", "search"),
    ("search/export/", "halachot.admin.exports.export_search_view", "export_search"),
    ("export/", "halachot.admin.exports.export_queue_view", "export_halachot"),
    ("drafts/", "halachot.admin.draft_check.check", "check_draft"),
    ("drafts/grounded/", "halachot.admin.drafting.draft", "drafting"),
    # one page a line
]

APP_ORDER = ["halachot", "citations"]
MODEL_ORDER = ["Halacha", "Alert", "ReviewEvent", "RebuildRun", "Edit", "Link", "CaseLaw", "MissingRuling", "Citation"]


class Site(admin.AdminSite):
    site_header = site_title = _("Halacha review")
    index_title = _("Home")
    site_url = None
    enable_nav_sidebar = False  # the card needs the width; the header lists the same

    def get_urls(self) -> list[URLResolver | URLPattern]:
        pages = [path(route, self.admin_view(import_string(view)), name=name) for route, view, name in PAGES]
        return [*pages, *super().get_urls()]

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return import_string("legalreview.dashboard.home_view")(request)  # the site exists before the models do

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        tools = [(label, name) for label, name, permission in TOOLS if request.user.has_perm(permission)]
        return super().each_context(request) | {"tools": tools}

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        for app in apps:
            app["models"].sort(key=lambda model: _place(MODEL_ORDER, model["object_name"]))
        return sorted(apps, key=lambda app: _place(APP_ORDER, app["app_label"]))


def _place(order: list[str], name: str) -> int:
    return order.index(name) if name in order else len(order)
