"""Routes the desk's pages."""

from django.urls import URLPattern

from citations.admin.pages import route
from citations.permissions import READ
from halachot.admin.desk.scope import scope_view


def urls() -> list[URLPattern]:
    return [
        route("scope/", scope_view, "scope", READ),
    ]
