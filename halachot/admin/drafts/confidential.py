"""For pages that receive a draft: nothing of the request may reach the disk, a cache or an error report."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.core.files.uploadhandler import MemoryFileUploadHandler
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables

from citations.admin.pages import Request, page
from citations.readers.limits import MEGABYTE
from halachot.drafts.reading import MOST_BYTES, too_large

View = Callable[[Request], HttpResponse]


class InMemory(MemoryFileUploadHandler):
    """Django's own handlers write a large file to a temporary one."""

    def handle_raw_input(self, *args: Any, **kwargs: Any) -> None:
        self.activated = True


def confidential(view: View) -> View:
    """The CSRF check reads the body, so it is made here, once the upload handler is in place."""
    guarded = sensitive_variables()(sensitive_post_parameters()(csrf_protect(view)))

    @csrf_exempt
    @wraps(view)
    def receive(request: Request) -> HttpResponse:
        request.upload_handlers = [InMemory(request)]
        if _is_too_large(request):
            refusal = page(request, "halachot/drafts/refused.html", too_large().translated(gettext))
            refusal.status_code = 413
            return refusal
        return guarded(request)

    return receive


def _is_too_large(request: HttpRequest) -> bool:
    if int(request.META.get("CONTENT_LENGTH") or 0) > MOST_BYTES + MEGABYTE:
        return True
    try:
        request.POST  # noqa: B018
    except RequestDataTooBig:
        return True
    return False
