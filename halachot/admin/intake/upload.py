"""The upload page. With JavaScript it sends a file a request; without, all in one."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import TooManyFilesSent
from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, reverse
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from citations import readers
from citations.admin.pages import Request, page, route
from citations.admin.parameters import numbers
from citations.admin.refusals import refusal_as_message
from citations.admin.sent_twice import once
from citations.errors import InputError, storable_text
from citations.models import ImportBatch, IncomingFile
from citations.parsing.keys import KEY
from citations.permissions import MAINTAIN
from citations.readers import limits
from halachot.services.intake.upload import add_files, finish_upload, receiving, start_upload


def urls() -> list[URLPattern]:
    return [
        route("upload/", upload_view, "upload_rulings", MAINTAIN),
        route("upload/start/", start, "start_upload", MAINTAIN, post=True),
        route("<int:pk>/files/", add_files_view, "add_to_upload", MAINTAIN, post=True),
        route("<int:pk>/finish/", finish, "finish_upload", MAINTAIN, post=True),
    ]


@csrf_exempt
def upload_view(request: Request) -> HttpResponseBase:
    """The token is checked once the request is parsed. The middleware would answer too many files with a bare 400."""
    try:
        request.FILES.getlist("files")
    except TooManyFilesSent:
        message = gettext("Nothing was imported: the limit is %(limit)s files at a time. Pack them in a ZIP archive.")
        messages.error(request, message % {"limit": settings.DATA_UPLOAD_MAX_NUMBER_FILES})
        return redirect("admin:upload_rulings")
    return _upload(request)


@csrf_protect
@once
def _upload(request: Request) -> HttpResponse:
    if files := request.FILES.getlist("files"):
        sought = storable_text(request.POST.get("sought", ""))
        batch = _batch(request)
        with refusal_as_message(request):
            add_files(batch, files, "own" in request.POST, sought if KEY.fullmatch(sought) else "")
        finish_upload(batch)
        return redirect("admin:citations_importbatch_change", batch.pk)
    if request.method == "POST":
        messages.error(request, gettext("Choose at least one file."))
    resumed = _resumed(request.GET.get("batch", ""))
    return page(
        request,
        "halachot/intake/upload.html",
        gettext("Upload rulings"),
        resumed=resumed,
        own=resumed and (resumed.own or resumed.files.filter(own=True).exists()),
        accept=",".join(sorted({*readers.SUFFIXES, *readers.PICTURE_SUFFIXES, ".zip"})),
        file_mb=limits.MAX_FILE_BYTES // limits.MEGABYTE,
        archive_mb=limits.MAX_BULK_FILE_BYTES // limits.MEGABYTE,
        request_mb=limits.MAX_REQUEST_BYTES // limits.MEGABYTE,
        most_files=settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        unclear=IncomingFile.objects.filter(state=IncomingFile.State.UNCLEAR).only("batch").first(),
        needs_ocr=IncomingFile.objects.filter(state=IncomingFile.State.NEEDS_OCR).only("batch").first(),
        waiting=IncomingFile.objects.filter(state=IncomingFile.State.WAITING).count(),
    )


def start(request: Request) -> HttpResponse:
    batch = _batch(request)
    names = {"files": "add_to_upload", "finish": "finish_upload", "page": "citations_importbatch_change"}
    return JsonResponse({use: reverse(f"admin:{name}", args=[batch.pk]) for use, name in names.items()})


def add_files_view(request: Request, pk: int) -> HttpResponse:
    batch = get_object_or_404(ImportBatch, pk=pk)
    try:
        add_files(batch, request.FILES.getlist("files"), "own" in request.POST)
    except InputError as error:
        return JsonResponse({"error": error.translated(gettext)}, status=409)
    return JsonResponse({})


def finish(request: Request, pk: int) -> HttpResponse:
    finish_upload(get_object_or_404(ImportBatch, pk=pk))
    return JsonResponse({})


def _batch(request: Request) -> ImportBatch:
    return _resumed(request.POST.get("batch", "")) or start_upload(request.user, "own" in request.POST)


def _resumed(number: str) -> ImportBatch | None:
    """An upload that was cut short, and is now to get the rest of its files."""
    return receiving().filter(pk__in=numbers([number])).first()
