"""Routes the halachot's pages. None of them is the admin's own form, so no field can be edited but by a service."""

from typing import Any

from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path

from citations.admin.base import ReadOnlyAdmin
from citations.permissions import READ, require
from halachot.admin.bulk import bulk_view, draft_view
from halachot.admin.card import show_card
from halachot.admin.card_decisions import decide_view, step_view, undo_view
from halachot.admin.card_links import add_view, correct_view
from halachot.admin.history import history_view
from halachot.admin.queue import queue_view
from halachot.models import Halacha


@admin.register(Halacha)
class HalachaAdmin(ReadOnlyAdmin):
    def get_urls(self) -> list[URLPattern]:
        routes: list[tuple[str, Any, str, dict[str, Any]]] = [
            ("bulk/", bulk_view, "bulk", {}),
            ("draft/", draft_view, "draft", {}),
            ("undo/<int:event_id>/", undo_view, "undo", {}),
            ("<int:halacha_id>/next/", step_view, "next", {"forward": True}),
            ("<int:halacha_id>/previous/", step_view, "previous", {"forward": False}),
            ("<int:halacha_id>/links/new/", add_view, "add_link", {}),
            ("<int:halacha_id>/links/<int:link_id>/", correct_view, "correct_link", {}),
        ]
        guard = self.admin_site.admin_view
        ours = [path(route, guard(view), extra, f"halachot_halacha_{name}") for route, view, name, extra in routes]
        return [*ours, *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return queue_view(request)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        halacha = self._halacha(request, object_id)
        return decide_view(request, halacha) if request.method == "POST" else show_card(request, halacha.pk)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        return history_view(request, self._halacha(request, object_id))

    def _halacha(self, request: Any, object_id: str) -> Halacha:
        require(request.user, READ)
        halacha = self.get_object(request, object_id)
        if halacha is None:
            raise Http404
        return halacha
