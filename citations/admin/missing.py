"""The worklist of rulings that the library lacks."""

from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from citations.admin.base import ReadOnlyAdmin
from citations.admin.pages import Request, page, route
from citations.admin.paging import PER_PAGE, uncounted_page
from citations.admin.refusals import refusal_as_message
from citations.models import MissingRuling, ScopeEntry
from citations.permissions import MAINTAIN, READ
from citations.services.missing import add_missing, citations_in, mark_unobtainable, worklist

TIERS = {
    "supreme": _("The Supreme Court's site"),
    "admin": _("Net HaMishpat"),
    "skip": _("A commercial database"),
    "unknown": _("Source unknown"),
}


@admin.register(MissingRuling)
class MissingRulingAdmin(ReadOnlyAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [
            route("", self.changelist_view, "citations_missingruling_changelist", READ),
            route("add/", add, "add_missing_ruling", MAINTAIN, post=True),
            route("unobtainable/", mark, "mark_unobtainable", MAINTAIN, post=True),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        tier, query, unobtainable = request.GET.get("tier", ""), request.GET.get("q", ""), "unobtainable" in request.GET
        shown = uncounted_page(request)
        rows = worklist(shown.rows.start, shown.rows.stop + 1, unobtainable=unobtainable, tier=tier, query=query)
        shown.is_last = len(rows) <= PER_PAGE
        return page(
            request,
            "citations/missing_rulings.html",
            gettext("Missing rulings"),
            rows=[(row, row.court) for row in rows[:PER_PAGE]],
            page=shown,
            may_fetch=bool(settings.COURT_URL) and request.user.has_perm(MAINTAIN),
            has_scope=bool(ScopeEntry.subjects()),
            tiers=TIERS,
            tier=tier,
            query=query,
            unobtainable=unobtainable,
        )


def add(request: Request) -> HttpResponse:
    with refusal_as_message(request):
        for cited in citations_in(request.POST.get("citation", "")):
            with refusal_as_message(request):
                added = add_missing(cited, request.user)
                messages.success(request, gettext("%(case)s is on the list of missing rulings.") % {"case": added})
    return _back(request)


def mark(request: Request) -> HttpResponse:
    unobtainable = "restore" not in request.POST
    with refusal_as_message(request):
        mark_unobtainable(request.POST.get("key", ""), request.user, unobtainable)
        done = gettext("%(case)s is on the list of missing rulings.")
        done = gettext("%(case)s is marked as unobtainable.") if unobtainable else done
        messages.success(request, done % {"case": MissingRuling(key=request.POST["key"])})
    return _back(request)


def _back(request: Request) -> HttpResponse:
    target = request.POST.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(target, allowed_hosts=None)
    return HttpResponseRedirect(target if is_ours else reverse("admin:citations_missingruling_changelist"))
