"""Uploading a table of halachot, and what came of each upload."""

import io
from typing import Literal

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from citations.admin.base import ReadOnlyAdmin
from citations.admin.pages import Request, page, route
from citations.admin.paging import page_of
from citations.admin.refusals import refusal_as_message
from citations.permissions import MAINTAIN, READ
from citations.readers import limits
from halachot import tables
from halachot.models import TableUpload
from halachot.services.intake.table_uploads import import_tried, upload_table
from halachot.services.intake.tables import RowResult
from halachot.templatetags.halachot import badge

ROWS_PER_PAGE = 200


@admin.register(TableUpload)
class TableUploadAdmin(ReadOnlyAdmin):
    list_display = ["name", "started_at", "actor", "ended_at", "outcome"]
    list_select_related = ["actor"]
    ordering = ["-pk"]
    change_list_template = "halachot/intake/imports.html"

    def get_urls(self) -> list[URLPattern]:
        return [
            route("", self.changelist_view, "halachot_tableupload_changelist", READ),
            route("upload/", upload, "upload_halachot", MAINTAIN),
            route("template/", template, "halachot_template", MAINTAIN),
            route("<int:object_id>/change/", show, "halachot_tableupload_change", READ),
            route("<int:pk>/import/", import_after_dry_run, "import_tried_table", MAINTAIN, post=True),
        ]

    @admin.display(description=_("outcome"))
    def outcome(self, table: TableUpload) -> str:
        if table.ended_at is None:
            return badge(gettext("The table is being read."), "info")
        if table.failure:
            return badge(gettext("Not imported"), "bad")
        counts = {result.value: table.counts.get(result.value, 0) for result in RowResult}
        if table.dry_run:
            mark = badge(gettext("Dry run"), "info")
        else:
            mark = badge(gettext("The import has ended."), "warn" if counts["failed"] else "good")
        summary = gettext("New: %(added)s, updated: %(updated)s, unchanged: %(unchanged)s, bad rows: %(failed)s")
        return format_html("{} {}", mark, summary % counts)

    def get_queryset(self, request: HttpRequest) -> QuerySet[TableUpload]:
        return TableUpload.objects.defer("packed", "bad_rows")


def upload(request: Request) -> HttpResponse:
    if file := request.FILES.get("file"):
        with refusal_as_message(request):
            table = upload_table(file, request.user, dry_run="import" not in request.POST)
            return redirect("admin:halachot_tableupload_change", table.pk)
    elif request.method == "POST":
        messages.error(request, gettext("Choose at least one file."))
    return page(
        request,
        "halachot/intake/upload_table.html",
        gettext("Upload halachot"),
        accept=",".join(sorted(tables.SUFFIXES)),
        file_mb=limits.MAX_FILE_BYTES // limits.MEGABYTE,
        lines_mb=limits.MAX_BULK_FILE_BYTES // limits.MEGABYTE,
    )


def template(request: Request) -> FileResponse:
    kind: Literal["csv", "xlsx"] = "csv" if request.GET.get("format") == "csv" else "xlsx"
    return FileResponse(io.BytesIO(tables.template(kind)), as_attachment=True, filename=f"halachot.{kind}")


def show(request: Request, object_id: int) -> HttpResponse:
    uploads = TableUpload.objects.defer("packed")
    table = get_object_or_404(uploads, pk=object_id)
    return page(
        request,
        "halachot/intake/table.html",
        gettext("Dry run") if table.dry_run else gettext("Import of halachot"),
        table=table,
        live=table.ended_at is None,
        is_kept=uploads.filter(pk=object_id).exclude(packed=b"").exists(),
        bad_rows=page_of(request, table.explained_rows, ROWS_PER_PAGE),
    )


def import_after_dry_run(request: Request, pk: int) -> HttpResponse:
    with refusal_as_message(request):
        pk = import_tried(get_object_or_404(TableUpload.objects.only("pk"), pk=pk), request.user).pk
    return redirect("admin:halachot_tableupload_change", pk)
