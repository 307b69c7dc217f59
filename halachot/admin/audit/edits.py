"""People's edits of rulings. The chair accepts or declines those that would remove a negative."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.dateparse import parse_date
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from citations.admin.pages import Request, route
from citations.admin.refusals import refusal_as_message
from citations.models import CaseLaw
from citations.models.choices import OUTCOMES
from citations.parsing import format_key
from citations.permissions import DECIDE, MAINTAIN
from citations.services.rulings.journal import changed_ids
from halachot.admin.record_pages import RecordAdmin
from halachot.admin.rulings.editing import say_result
from halachot.models import Edit, Halacha
from halachot.services.rulings.editing import decide_edit, removal_of, take_back


@admin.register(Edit)
class EditAdmin(RecordAdmin):
    template = "halachot/rulings/edit.html"
    change_list_template = "halachot/audit/list.html"
    list_display = ["record_number", "created_at", "ruling", "kind", "author", "state", "decided_by"]
    list_display_links = ["record_number", "created_at"]
    list_filter = ["state", "kind"]
    list_select_related = ["ruling", "author", "decided_by"]
    search_fields = ["ruling"]

    def get_urls(self) -> list[URLPattern]:
        decide = route("<int:object_id>/decide/", decide_view, "halachot_edit_decide", DECIDE, post=True)
        back = route("<int:object_id>/take-back/", take_back_view, "halachot_edit_take_back", MAINTAIN, post=True)
        return [decide, back, *super().get_urls()]

    def page_context(self, request: HttpRequest, edit: Edit) -> dict[str, Any]:
        return {
            "title": _("Edit %(id)s") % {"id": edit.pk},
            "edit": edit,
            "may_take_back": removal_of(edit.ruling) == edit,
            "changes": list(_changes(edit)),
            "relieved": Halacha.objects.with_marks().filter(pk__in=edit.relieves.values("pk")).order_by("pk"),
        }


def decide_view(request: Request, object_id: int) -> HttpResponse:
    edit, answer = get_object_or_404(Edit, pk=object_id), request.POST.get("answer")
    if answer in ("accept", "decline"):
        with refusal_as_message(request):
            decide_edit(edit.pk, answer == "accept", request.user)
            messages.success(request, _("The edit was applied.") if answer == "accept" else _("The edit was declined."))
    return redirect("admin:halachot_edit_change", edit.pk)


def take_back_view(request: Request, object_id: int) -> HttpResponse:
    edit = get_object_or_404(Edit, pk=object_id)
    with refusal_as_message(request):
        return say_result(request, edit.ruling, take_back(edit.pk, request.user))
    return redirect("admin:halachot_edit_change", edit.pk)


def _changes(edit: Edit) -> Iterator[tuple[Any, Any, Any]]:
    """What it is, what it was, and what it becomes."""
    old, new = edit.previous, edit.values
    if edit.kind == Edit.Kind.MERGE:
        yield _("Ruling"), edit.ruling.full_citation, new["citation"]
        yield _("Halachot that moved"), "", len(changed_ids(edit.journal, Halacha))
        return
    if edit.kind == Edit.Kind.WITHDRAW:
        yield _("Why it is withdrawn"), "", new["reason"]
        yield _("Halachot that left with it"), "", len(changed_ids(edit.journal, Halacha))
        return
    if edit.kind == Edit.Kind.TAKE_BACK:
        yield _("Edit %(id)s") % {"id": new["edit"]}, Edit.State.APPLIED.label, _("Taken back")
        return
    if edit.kind == Edit.Kind.HISTORY:
        yield _("The earlier decision"), old.get("earlier", ""), _("Removed") if new.get("removed") else new["earlier"]
        yield _("What became of the earlier decision"), *(OUTCOMES.get(side.get("outcome"), "") for side in (old, new))  # type: ignore[misc]
        return
    for name in new:
        label = _("Dockets") if name == "dockets" else capfirst(_field(name).verbose_name)
        yield label, _shown(name, old[name]), _shown(name, new[name])


def _shown(name: str, value: Any) -> Any:
    if name == "dockets":
        return "; ".join(map(format_key, value))
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if name == "date" and (day := parse_date(value or "")):
        return date_format(day)
    return str(dict(_field(name).choices or ()).get(value, value or ""))


def _field(name: str) -> Any:
    return CaseLaw._meta.get_field(name)
