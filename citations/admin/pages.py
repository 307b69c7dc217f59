"""Pages of the admin that are functions rather than a model's list."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST


class Request(HttpRequest):
    """The type of what `route` gives a view: a request of someone who has logged in."""

    user: User


def route(
    pattern: str, view: Callable[..., HttpResponseBase], name: str, permission: str, *, post: bool = False
) -> URLPattern:
    guarded = permission_required(permission, raise_exception=True)(require_POST(view) if post else view)
    return path(pattern, admin.site.admin_view(guarded), name=name)


def page(request: HttpRequest, template: str, title: str, /, **context: Any) -> TemplateResponse:
    return TemplateResponse(request, template, admin.site.each_context(request) | {"title": title} | context)
