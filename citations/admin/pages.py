"""Pages of the admin that are functions rather than a model's list."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

View = Callable[..., HttpResponseBase]


class Request(HttpRequest):
    """The type of what `route` gives a view: a request of someone who has logged in."""

    user: User


def route(pattern: str, view: View, name: str, permission: str, *, post: bool = False) -> URLPattern:
    guarded = permission_required(permission, raise_exception=True)(_receiving_only(view) if post else view)
    return path(pattern, admin.site.admin_view(guarded), name=name)


def page(request: HttpRequest, template: str, title: str, /, **context: Any) -> TemplateResponse:
    """A page that answers a POST may give `page_address`: where Back and the language switch find it again."""
    return TemplateResponse(request, template, admin.site.each_context(request) | {"title": title} | context)


def sent_from(request: HttpRequest) -> str:
    """The address of the page that held the form, or else of the home page."""
    referer = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(referer, {request.get_host()}):
        return reverse("admin:index")
    address = urlsplit(referer)._replace(scheme="", netloc="").geturl()
    return address if url_has_allowed_host_and_scheme(address, None) else reverse("admin:index")


def _receiving_only(view: View) -> View:
    """For an address that has no page of its own. A bookmark or a log-in may still lead a browser to it."""

    @wraps(view)
    def receive(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST":
            messages.info(request, _("Nothing was done: that address only receives a form."))
            return HttpResponseRedirect(reverse("admin:index"))
        response = view(request, *args, **kwargs)
        if isinstance(response, TemplateResponse) and response.context_data is not None:
            response.context_data.setdefault("page_address", sent_from(request))
        return response

    return receive
