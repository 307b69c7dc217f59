"""Starts a rebuild from the browser, and shows what the workers are doing."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.translation import gettext

from citations.admin.pages import Request, page, route
from citations.models import CaseLaw
from citations.permissions import MAINTAIN
from citations.services import jobs
from halachot.models import RebuildRun
from halachot.services.rebuilding.jobs import pending_rebuilds, start_rebuild


def urls() -> list[URLPattern]:
    return [
        route("rebuild/", rebuild_all, "start_rebuild", MAINTAIN),
        route("rebuild/<int:pk>/", rebuild_ruling, "rebuild_ruling", MAINTAIN, post=True),
    ]


def rebuild_all(request: Request) -> HttpResponse:
    if request.method == "POST":
        start_rebuild(request.user, full="full" in request.POST)
        return redirect("admin:start_rebuild")
    pending = jobs.pending().count()
    return page(
        request,
        "halachot/intake/rebuild.html",
        gettext("Rebuild corroborations"),
        live=pending,
        pending=pending,
        is_rebuilding=pending_rebuilds().exists(),
        workers=jobs.live_workers().count(),
        failed=jobs.failed().only("finished_at")[:1],
        runs=RebuildRun.objects.order_by("-pk")[:5],
    )


def rebuild_ruling(request: Request, pk: int) -> HttpResponse:
    start_rebuild(request.user, get_object_or_404(CaseLaw, pk=pk))
    return redirect("admin:start_rebuild")
