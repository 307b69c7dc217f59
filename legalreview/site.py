"""The admin site: its name, its navigation, and what stands round every view."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern, URLResolver
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from citations.permissions import MAINTAIN, READ
from legalreview import typed_text

# The header's navigation: label, URL name, permission.
TOOLS: list[tuple[Any, str, str]] = [
    (_("The queue"), "admin:halachot_halacha_changelist", READ),
    (_("Drafts"), "admin:check_draft", READ),
    (_("Alerts"), "admin:halachot_alert_changelist", READ),
    (_("Rulings"), "admin:citations_caselaw_changelist", READ),
    (_("Statutes"), "admin:statutes", READ),
    (_("Missing rulings"), "admin:citations_missingruling_changelist", READ),
    (_("Audit"), "admin:halachot_reviewevent_changelist", READ),
    (_("Importing"), "admin:upload_rulings", MAINTAIN),
]

APP_ORDER = ["halachot", "citations"]
MODEL_ORDER = ["Halacha", "Alert", "ReviewEvent", "RebuildRun", "Edit", "Link", "CaseLaw", "MissingRuling", "Citation"]


class Site(admin.AdminSite):
    """It imports views late, since their modules need the site in order to register their lists."""

    site_header = site_title = _("Halacha review")
    index_title = _("Home")
    site_url = None
    enable_nav_sidebar = False  # the card needs the width; the header lists the same

    def get_urls(self) -> list[URLResolver | URLPattern]:
        own = [
            url
            for module in ("halachot.admin.tools", "legalreview.overview")
            for url in import_string(f"{module}.urls")()
        ]
        return [*own, *super().get_urls()]

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        checks_its_own_token = getattr(view, "csrf_exempt", False)  # so its body must not be read for it
        once = import_string("citations.admin.sent_twice.once")
        telling = import_string("halachot.admin.consequences.telling_consequences")(view)
        guarded = super().admin_view(telling if checks_its_own_token else once(telling), cacheable)

        @wraps(guarded)
        def receive(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            hand_back = import_string("legalreview.interrupted_forms.hand_back")
            handed_back = None if self.has_permission(request) else hand_back(request)
            return handed_back or guarded(request, *args, **kwargs)

        return receive

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response = super().login(request, extra_context)
        has_logged_in = request.method == "POST" and isinstance(response, HttpResponseRedirect)
        offer = import_string("legalreview.interrupted_forms.after_log_in")(request) if has_logged_in else None
        return offer or response

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return import_string("legalreview.dashboard.home_view")(request)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        tools = [(label, name) for label, name, permission in TOOLS if request.user.has_perm(permission)]
        return super().each_context(request) | {"tools": tools, "typed_text": typed_text.context_for(request)}

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        for app in apps:
            app["models"].sort(key=lambda model: _place(MODEL_ORDER, model["object_name"]))
        return sorted(apps, key=lambda app: _place(APP_ORDER, app["app_label"]))


def _place(order: list[str], name: str) -> int:
    return order.index(name) if name in order else len(order)
