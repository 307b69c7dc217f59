"""The list of imports, and each one's files."""

from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from django.contrib import admin, messages
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django_tasks_db.admin import DBTaskResult

from citations.admin.base import ReadOnlyAdmin
from citations.admin.pages import Request, page, route
from citations.admin.paging import page_of
from citations.admin.refusals import refusal_as_message
from citations.likeness import Likeness
from citations.models import ImportBatch, IncomingFile
from citations.parsing import format_key, split_key
from citations.permissions import MAINTAIN, READ
from halachot.admin.intake import rebuilding, upload, waiting_files
from halachot.admin.intake.fetching import fetch
from halachot.models import TableUpload
from halachot.services.intake.imports import end_import, is_being_read
from halachot.services.intake.upload import answer_likeness, ask_for_ocr, discard_waiting
from halachot.services.proposing.jobs import is_proposing, start_proposing
from halachot.services.rebuilding.jobs import pending_rebuilds
from halachot.templatetags.actors import actor_column

FILES_PER_PAGE = 200
TONES = {"reading": "info", "added": "good", "waiting": "warn", "unclear": "warn", "needs_ocr": "warn", "failed": "bad"}

# A job's arguments and tracebacks are no role's business, and its admin would let rows be deleted.
admin.site.unregister(DBTaskResult)


@admin.register(ImportBatch)
class ImportBatchAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "started_at", actor_column, "contents", "state", "ended_at"]
    list_display_links = ["__str__", "started_at"]
    ordering = ["-pk"]
    change_list_template = "halachot/intake/imports.html"

    def get_urls(self) -> list[URLPattern]:
        return [
            *upload.urls(),
            *waiting_files.urls(),
            *rebuilding.urls(),
            route("fetch/", fetch, "fetch_missing", MAINTAIN, post=True),
            route("", self.changelist_view, "citations_importbatch_changelist", READ),
            route("<int:object_id>/change/", show, "citations_importbatch_change", READ),
            route("<int:pk>/end/", end, "end_import", MAINTAIN, post=True),
            route("files/<int:pk>/answer/", answer, "answer_likeness", MAINTAIN, post=True),
            route("<int:pk>/propose/", propose, "propose_for_import", MAINTAIN, post=True),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ImportBatch]:
        files = IncomingFile.objects.filter(batch=OuterRef("pk")).values("batch").annotate(n=Count("pk")).values("n")
        table = TableUpload.objects.filter(batch=OuterRef("pk")).values("name")
        return ImportBatch.objects.annotate(file_count=Subquery(files), table_name=Subquery(table))

    @admin.display(description=_("What was imported"))
    def contents(self, batch: Any) -> str:
        count = batch.file_count or 0
        files = ngettext("%(count)s uploaded file", "%(count)s uploaded files", count) % {"count": count}
        names = ", ".join(PurePosixPath(unquote(uri)).name for uri in batch.paths[:3])
        return names + "…" * (len(batch.paths) > 3) or batch.table_name or files

    @admin.display(description=_("Progress"))
    def state(self, batch: ImportBatch) -> str:
        if batch.ended_at is None:
            return gettext("Open: automatic approvals wait for it")
        return gettext("Cut short") if batch.cut_short else gettext("Completed")


def show(request: Request, object_id: int) -> HttpResponse:
    batch = get_object_or_404(ImportBatch, pk=object_id)
    counts = dict(batch.files.values_list("state").annotate(Count("pk")))
    state = request.GET.get("state", "")
    chosen = batch.files.filter(state=state) if state in counts else batch.files.all()
    chosen = chosen.select_related("ruling").defer("opening").order_by("pk")
    files = page_of(request, chosen, FILES_PER_PAGE)
    unfinished = sum(counts.get(state, 0) for state in IncomingFile.UNFINISHED)
    is_rebuilding = pending_rebuilds().exists() or is_proposing(batch)
    return page(
        request,
        "halachot/intake/import.html",
        gettext("Import %(number)s") % {"number": batch.pk},
        batch=batch,
        paths=[unquote(uri.removeprefix("file://")) for uri in batch.paths[:20]],
        table=TableUpload.objects.filter(batch=batch).only("name").first(),
        files=files,
        questions=batch.files.filter(state=IncomingFile.State.UNCLEAR).select_related("ruling").order_by("pk")[:20],
        rows=[(file, TONES.get(file.state, ""), _other_than_sought(file)) for file in files],
        states=[(each, counts[each]) for each in IncomingFile.State if each in counts],
        counts=counts,
        total=sum(counts.values()),
        done=sum(counts.values()) - unfinished,
        is_rebuilding=is_rebuilding,
        may_be_cut_short=batch.ended_at is None and not is_being_read(batch),
        live=batch.ended_at is None or unfinished or is_rebuilding,
    )


def _other_than_sought(file: IncomingFile) -> str:
    """The missing ruling that the file was uploaded for, if it turned out to be another."""
    is_other = file.sought and file.ruling and split_key(file.sought)[0] != split_key(file.ruling.key)[0]
    return format_key(file.sought) if is_other else ""


def end(request: Request, pk: int) -> HttpResponse:
    with refusal_as_message(request):
        end_import(get_object_or_404(ImportBatch, pk=pk), request.user)
    return redirect("admin:citations_importbatch_change", pk)


def answer(request: Request, pk: int) -> HttpResponse:
    """Whether a file is a copy of the stored ruling that it resembles, or is to be read by OCR."""
    file, said = get_object_or_404(IncomingFile, pk=pk), request.POST.get("answer", "")
    with refusal_as_message(request):
        if said == "discard":
            discard_waiting(file, request.user)
        elif said == "ocr":
            ask_for_ocr(file, request.user)
        elif said in (Likeness.SAME, Likeness.DIFFERENT):
            answer_likeness(file, request.user, Likeness(said))
    return redirect("admin:citations_importbatch_change", file.batch_id)


def propose(request: Request, pk: int) -> HttpResponse:
    start_proposing(get_object_or_404(ImportBatch, pk=pk), request.user)
    messages.success(request, gettext("Halachot are being proposed from these rulings. They will be in the queue."))
    return redirect("admin:citations_importbatch_change", pk)
