"""Routes the halachot's pages. None of them is the admin's own form, so no field can be edited but by a service."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.http import HttpResponse
from django.urls import URLPattern

from citations.admin.base import ReadOnlyAdmin
from citations.admin.pages import route
from citations.permissions import DECIDE, READ, require
from halachot.admin.audit.history import history_view
from halachot.admin.card.decisions import decide_view, step_view
from halachot.admin.card.links import add_view, correct_view
from halachot.admin.card.page import show_card
from halachot.admin.card.undo import undo_view
from halachot.admin.families.page import family_view, join_view, part_view
from halachot.admin.queue.bulk import bulk_view, draft_view
from halachot.admin.queue.outdated import outdated_view
from halachot.admin.queue.page import queue_view
from halachot.models import Halacha


@admin.register(Halacha)
class HalachaAdmin(ReadOnlyAdmin):
    def get_urls(self) -> list[URLPattern]:
        at, name = "<int:halacha_id>", "halachot_halacha"
        return [
            route("bulk/", bulk_view, f"{name}_bulk", DECIDE),
            route("outdated/", outdated_view, f"{name}_outdated", DECIDE),
            route("draft/", draft_view, f"{name}_draft", READ, post=True),
            route("undo/<int:event_id>/", undo_view, f"{name}_undo", DECIDE, post=True),
            route(f"{at}/next/", partial(step_view, forward=True), f"{name}_next", READ),
            route(f"{at}/previous/", partial(step_view, forward=False), f"{name}_previous", READ),
            route(f"{at}/links/new/", add_view, f"{name}_add_link", DECIDE),
            route(f"{at}/links/<int:link_id>/", correct_view, f"{name}_correct_link", DECIDE),
            route(f"{at}/family/", family_view, f"{name}_family", READ),
            route(f"{at}/join/", join_view, f"{name}_join", DECIDE, post=True),
            route(f"{at}/part/", part_view, f"{name}_part", DECIDE, post=True),
            *super().get_urls(),
        ]

    def changelist_view(self, request: Any, extra_context: Any = None) -> HttpResponse:
        require(request.user, READ)
        return queue_view(request)

    def change_view(self, request: Any, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        halacha = self.record_or_404(request, object_id)
        return decide_view(request, halacha) if request.method == "POST" else show_card(request, halacha.pk)

    def history_view(self, request: Any, object_id: str, extra_context: Any = None) -> HttpResponse:
        return history_view(request, self.record_or_404(request, object_id))
