"""A form that arrives after its session or its token has expired is handed back, to be sent again after a log-in.

It travels signed in the log-in page's own form. The server keeps none of it, since it may be a confidential draft.
"""

import re
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.core import signing
from django.core.files.uploadhandler import FileUploadHandler, SkipFile
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from citations.admin.pages import sent_from

FIELD = "interrupted"  # of the log-in form; AXES_SENSITIVE_PARAMETERS keeps it out of the record of wrong passwords
KEPT_FOR = timedelta(hours=12)
PROSE = re.compile(r"[^\x00-\x7f]|[a-z]{2} [a-z]{2}")  # what a person typed, as against ids and versions


class Interrupted(NamedTuple):
    action: str
    sent_from: str
    fields: list[tuple[str, str]]
    had_files: bool

    @property
    def typed(self) -> list[str]:
        return [value for _name, value in self.fields if PROSE.search(value)]


class _DropFiles(FileUploadHandler):
    """Django's own handlers would write a large draft to a temporary file."""

    dropped = False

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        self.dropped = True
        raise SkipFile

    def file_complete(self, file_size: int) -> None:
        return None


def is_from_our_page(request: HttpRequest) -> bool:
    """Another site's form is never handed back: one click would then send it with a good token."""
    ours = {f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS}
    return request.method == "POST" and request.headers.get("Origin") in ours


def hand_back(request: HttpRequest) -> HttpResponse | None:
    """None for what is not to be sent again: another site's form, a password, or a log-out."""
    if not is_from_our_page(request) or request.path == reverse("admin:logout"):
        return None
    form = _read(request)
    if any("password" in name for name, _value in form.fields):
        return None
    response = _offer(request, form) if admin.site.has_permission(request) else _ask_to_log_in(request, form)
    if response.status_code == HTTPStatus.OK:  # A script that sent the form must not take this for its answer.
        response.status_code = HTTPStatus.FORBIDDEN
    return response


def after_log_in(request: HttpRequest) -> HttpResponse | None:
    """The offer to send what the log-in form carried, if it carried anything."""
    try:
        carried = signing.loads(request.POST.get(FIELD, ""), salt=__name__, max_age=KEPT_FOR)
    except signing.BadSignature:
        return None
    return _offer(request, Interrupted(*carried))


def _read(request: HttpRequest) -> Interrupted:
    handler = _DropFiles(request)
    with suppress(AttributeError):  # the CSRF check has read the body already
        request.upload_handlers = [handler]
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    fields = [(name, value) for name, value in sent if name != "csrfmiddlewaretoken"]
    return Interrupted(request.get_full_path(), sent_from(request), fields, handler.dropped or bool(request.FILES))


def _ask_to_log_in(request: HttpRequest, form: Interrupted) -> HttpResponse:
    address = reverse("admin:login", query={"next": form.sent_from})
    context = {
        "form": AdminAuthenticationForm(request),
        "app_path": address,
        "page_address": address,
        "next": form.sent_from,
        FIELD: signing.dumps(form, salt=__name__, compress=True),
    }
    return _render(request, "admin/login.html", _("Log in"), context)


def _offer(request: HttpRequest, form: Interrupted) -> HttpResponse:
    if dict(form.fields).get("typed_by", str(request.user.pk)) != str(request.user.pk):
        messages.warning(request, _("The form was filled in under another name, so it was not sent."))
        return HttpResponseRedirect(reverse("admin:index"))
    context = {"unsent": form, "page_address": form.sent_from}
    return _render(request, "legalreview/interrupted.html", _("Your form has not been sent yet"), context)


def _render(request: HttpRequest, template: str, title: str, context: dict[str, Any]) -> HttpResponse:
    response = render(request, template, admin.site.each_context(request) | {"title": title} | context)
    add_never_cache_headers(response)
    return response
