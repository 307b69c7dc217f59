"""What people change from a ruling's page: its details, its case history, and the chair's own halachot."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from citations.admin.pages import page
from citations.errors import InputError, gettext_noop
from citations.models import CaseHistory, CaseLaw
from citations.services.importing import parse_case
from citations.services.lookup import look_up, ruling_or_placeholder
from halachot.admin.ruling_forms import DetailsForm, HistoryForm, NewHistoryForm, PassageForm, dated_citation
from halachot.models import Edit
from halachot.services.creation import add_halacha
from halachot.services.edits import edit_details, edit_history

OWN_STAGE = gettext_noop("A ruling cannot review itself. For another decision in its docket, add that decision's date.")


def details_view(request: Any, object_id: int) -> HttpResponse:
    ruling = get_object_or_404(CaseLaw, pk=object_id)
    form = DetailsForm(ruling, _posted(request))
    if form.is_valid():
        try:
            return _done(request, ruling, edit_details(ruling.pk, form.changes(), request.user))
        except InputError as error:
            form.add_error(None, error.translated(_))
    return _page(request, ruling, form, _("Correct the details"))


def new_history_view(request: Any, object_id: int) -> HttpResponse:
    ruling = get_object_or_404(CaseLaw, pk=object_id)
    form = NewHistoryForm(_posted(request))
    if form.is_valid():
        other, outcome = form.cleaned_data["case"], form.cleaned_data["outcome"]
        try:
            with transaction.atomic():  # so that a refusal leaves no placeholder
                if form.cleaned_data["direction"] == "later":
                    later, earlier = ruling_or_placeholder(other), dated_citation(ruling.key, ruling.date)
                else:
                    later, earlier = ruling, other
                edit = edit_history(later.pk, _stage(later, earlier, outcome), request.user)
            return _done(request, ruling, edit)
        except InputError as error:
            form.add_error("case", error.translated(_))
    return _page(request, ruling, form, _("Enter case history"))


def history_entry_view(request: Any, object_id: int, entry_id: int) -> HttpResponse:
    ruling = get_object_or_404(CaseLaw, pk=object_id)
    entry = get_object_or_404(CaseHistory, pk=entry_id, citation__retired=False)
    later, shown = entry.citation.citing, dated_citation(entry.citation.key, entry.citation.cited_date)
    if "remove" in request.POST:
        return _done(request, ruling, edit_history(later.pk, {"id": entry.pk, "removed": True}, request.user))
    form = HistoryForm(_posted(request), initial={"case": shown, "outcome": entry.outcome})
    if form.is_valid():
        try:
            values = _stage(later, form.cleaned_data["case"], form.cleaned_data["outcome"]) | {"id": entry.pk}
            return _done(request, ruling, edit_history(later.pk, values, request.user))
        except InputError as error:
            form.add_error("case", error.translated(_))
    return _page(request, ruling, form, _("Correct case history"), later=later)


def add_halacha_view(request: Any, object_id: int) -> HttpResponse:
    ruling = get_object_or_404(CaseLaw, pk=object_id)
    form = PassageForm(ruling, _posted(request))
    if form.is_valid():
        try:
            halacha = add_halacha(ruling, actor=request.user, **form.cleaned_data)
        except InputError as error:
            form.add_error("rule", error.translated(_))
        else:
            messages.success(request, _("The halacha was added, and waits for a decision."))
            return redirect("admin:halachot_halacha_change", halacha.pk)
    return _page(request, ruling, form, _("Add a halacha"))


def _stage(later: CaseLaw, earlier: str, outcome: str) -> dict[str, Any]:
    cited = parse_case(earlier)
    if look_up(cited)[1] == [later] and cited.cited_date in (None, later.date):
        raise InputError(OWN_STAGE)
    return {"earlier": earlier, "outcome": outcome}


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _done(request: HttpRequest, ruling: CaseLaw, edit: Edit | None) -> HttpResponse:
    if edit is None:
        messages.info(request, _("Nothing was changed."))
    elif edit.state == Edit.State.WAITING:
        messages.warning(request, _("This edit would remove a negative treatment, so it waits for the chair."))
    else:
        messages.success(request, _("The edit was saved, and the halachot that it touches were assessed again."))
    return redirect("admin:citations_caselaw_change", ruling.pk)


def _page(request: HttpRequest, ruling: CaseLaw, form: forms.Form, title: str, **context: Any) -> HttpResponse:
    return page(request, "halachot/rulings/form.html", title, ruling=ruling, form=form, **context)
