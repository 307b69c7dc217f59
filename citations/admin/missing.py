"""The worklist of rulings that the library lacks."""

from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from citations.admin.base import ReadOnlyAdmin
from citations.admin.pages import Request, page, reporting, route
from citations.models import MissingRuling
from citations.permissions import READ
from citations.services.missing import add_missing, mark_unobtainable, worklist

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
            route("add/", add, "add_missing_ruling", post=True),
            route("unobtainable/", mark, "mark_unobtainable", post=True),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        asked = request.GET.get("p", "")
        number = max(int(asked), 1) if asked.isdecimal() and len(asked) < 9 else 1
        tier, query, unobtainable = request.GET.get("tier", ""), request.GET.get("q", ""), "unobtainable" in request.GET
        start = (number - 1) * self.list_per_page
        rows = worklist(start, start + self.list_per_page + 1, unobtainable=unobtainable, tier=tier, query=query)
        return page(
            request,
            "citations/missing_rulings.html",
            gettext("Missing rulings"),
            rows=[(row, row.court) for row in rows[: self.list_per_page]],
            previous=number - 1,
            following=number + 1 if len(rows) > self.list_per_page else None,
            tiers=TIERS,
            tier=tier,
            query=query,
            unobtainable=unobtainable,
        )


def add(request: Request) -> HttpResponse:
    with reporting(request):
        added = add_missing(request.POST.get("citation", ""), request.user)
        messages.success(request, gettext("%(case)s is on the list of missing rulings.") % {"case": added})
    return _back(request)


def mark(request: Request) -> HttpResponse:
    unobtainable = "restore" not in request.POST
    with reporting(request):
        mark_unobtainable(request.POST.get("key", ""), request.user, unobtainable)
        done = gettext("%(case)s is on the list of missing rulings.")
        done = gettext("%(case)s is marked as unobtainable.") if unobtainable else done
        messages.success(request, done % {"case": MissingRuling(key=request.POST["key"])})
    return _back(request)


def _back(request: Request) -> HttpResponse:
    target = request.POST.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(target, allowed_hosts=None)
    return HttpResponseRedirect(target if is_ours else reverse("admin:citations_missingruling_changelist"))
