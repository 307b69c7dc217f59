"""Downloads of the queue's list and of a search's results."""

from collections.abc import Sequence
from tempfile import TemporaryFile

from django.core.exceptions import BadRequest
from django.http import FileResponse
from django.utils import timezone

from citations.admin.pages import Request
from halachot.admin.queue.filters import Queue
from halachot.admin.search.forms import SearchForm
from halachot.services.exports.files import WRITERS


def export_queue_view(request: Request) -> FileResponse:
    queue = Queue(request.GET)
    if not queue.filters.is_valid():
        raise BadRequest
    return _download(request, list(queue.every_id()))


def export_search_view(request: Request) -> FileResponse:
    form = SearchForm(request.GET)
    if not form.is_valid():
        raise BadRequest
    return _download(request, form.search().all_halachot())


def _download(request: Request, ids: Sequence[int]) -> FileResponse:
    kind = request.GET.get("format")
    if kind not in WRITERS:
        raise BadRequest
    # Written whole before it is sent, so that a failure is an error page and never a file cut short.
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    WRITERS[kind](ids, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"halachot-{timezone.localdate()}.{kind}")
