"""What a person sees when a request is refused or fails: the cause, and what to do about it."""

import sys
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.i18n import set_language

from citations.faults import SystemFault, fault_of
from legalreview.interrupted_forms import after_log_in, hand_back, is_from_our_page

TEMPLATE = "legalreview/error.html"


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        advice = _("Nothing was saved. Go back and send it in smaller parts.")
        return _bare_page(HTTPStatus.BAD_REQUEST, _("Too much was sent at once"), advice)
    advice = _("Check the address. If it is right, ask the system administrator to check LEGALREVIEW_URL and the log.")
    return _bare_page(HTTPStatus.BAD_REQUEST, _("The request was not accepted"), advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("Your role does not allow this, and nothing was changed. The system administrator assigns roles.")
    return _page(request, HTTPStatus.FORBIDDEN, _("No permission"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("The address may be mistyped, or the record may have been merged or removed.")
    return _page(request, HTTPStatus.NOT_FOUND, _("There is no such page"), advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A log-in in another tab, or cookies that were cleared, outdate the token of every open page."""
    if is_from_our_page(request) and hasattr(request, "user"):
        if request.path == reverse("set_language"):
            return set_language(request)
        if request.path == reverse("admin:login"):
            offer = after_log_in(request) if admin.site.has_permission(request) else None
            return offer or HttpResponseRedirect(request.get_full_path())
        if handed_back := hand_back(request):
            return handed_back
    advice = _("Nothing was saved. Go back, reload the page and send it again. The browser must accept cookies.")
    return _page(request, HTTPStatus.FORBIDDEN, _("The form has expired"), advice)


def locked_out(request: HttpRequest, response: HttpResponse, credentials: Any) -> HttpResponse:
    advice = _("Log-in under this name from this computer is blocked for %(minutes)d minutes. Try again afterwards.")
    minutes = settings.AXES_COOLOFF_TIME.total_seconds() // 60
    return _page(request, HTTPStatus.TOO_MANY_REQUESTS, _("Too many wrong passwords"), advice % {"minutes": minutes})


def server_error(request: HttpRequest) -> HttpResponse:
    fault = fault_of(sys.exception())
    if fault is None:
        advice = _("The fault was recorded in the log. Try again, and tell the system administrator if it recurs.")
        return _bare_page(HTTPStatus.INTERNAL_SERVER_ERROR, _("Something went wrong"), advice)
    titles = {
        SystemFault.DISK_FULL: _("The server's disk is full"),
        SystemFault.BUSY: _("The database is busy"),
        SystemFault.NOT_MIGRATED: _("The database has not been updated for this version"),
    }
    advice = _(
        "The action was not completed, and no record was saved in part. "
        "Try again shortly, and tell the system administrator if it recurs."
    )
    return _bare_page(HTTPStatus.SERVICE_UNAVAILABLE, titles.get(fault, _("The database is not available")), advice)


def _page(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    if not hasattr(request, "user"):  # refused before the session was read
        return _bare_page(status, title, advice)
    context = admin.site.each_context(request) | {"title": title, "advice": advice}
    return render(request, TEMPLATE, context, status=status)


def _bare_page(status: int, title: str, advice: str) -> HttpResponse:
    """With no user and no navigation, since those need the database."""
    context = {"title": title, "advice": advice, "site_title": admin.site.site_title}
    return HttpResponse(render_to_string(TEMPLATE, context), status=status)
