"""What people change from a ruling's page: its details, its case history, and the chair's own halachot."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from citations.admin.pages import Request, page
from citations.admin.parameters import posted
from citations.admin.refusals import refusal_on_form
from citations.models import CaseHistory, CaseLaw
from halachot.admin.rulings.forms import DetailsForm, HistoryForm, NewHistoryForm, PassageForm, dated_citation
from halachot.models import Edit
from halachot.services.records.creation import add_halacha
from halachot.services.rulings.editing import edit_details
from halachot.services.rulings.stages import add_stage, correct_stage, remove_stage


def details_view(request: Request, object_id: int) -> HttpResponse:
    ruling = get_object_or_404(CaseLaw, pk=object_id)
    form = DetailsForm(ruling, posted(request))
    if form.is_valid():
        with refusal_on_form(form):
            return say_result(request, ruling, edit_details(ruling.pk, form.changes(), request.user))
    return _page(request, ruling, form, _("Correct the details"))


def new_stage_view(request: Request, object_id: int) -> HttpResponse:
    ruling = get_object_or_404(CaseLaw, pk=object_id)
    form = NewHistoryForm(posted(request))
    if form.is_valid():
        other, outcome = form.cleaned_data["case"], form.cleaned_data["outcome"]
        with refusal_on_form(form, "case"):
            if form.cleaned_data["direction"] == "later":
                edit = add_stage(other, ruling, outcome, request.user)
            else:
                edit = add_stage(ruling, other, outcome, request.user)
            if edit is None:
                messages.info(request, _("This case history is already recorded."))
                return redirect("admin:citations_caselaw_change", ruling.pk)
            return say_result(request, ruling, edit)
    return _page(request, ruling, form, _("Enter case history"))


def stage_view(request: Request, object_id: int, entry_id: int) -> HttpResponse:
    ruling = get_object_or_404(CaseLaw, pk=object_id)
    entry = get_object_or_404(CaseHistory, pk=entry_id, citation__retired=False)
    later, shown = entry.citation.citing, dated_citation(entry.citation.key, entry.citation.cited_date)
    if "remove" in request.POST:
        return say_result(request, ruling, remove_stage(entry, request.user))
    form = HistoryForm(posted(request), initial={"case": shown, "outcome": entry.outcome})
    if form.is_valid():
        with refusal_on_form(form, "case"):
            earlier = form.cleaned_data["case"]
            if earlier == shown and entry.citation.target:
                earlier = entry.citation.target
            edit = correct_stage(entry, earlier, form.cleaned_data["outcome"], request.user)
            return say_result(request, ruling, edit)
    return _page(request, ruling, form, _("Correct case history"), later=later)


def add_halacha_view(request: Request, object_id: int) -> HttpResponse:
    ruling = get_object_or_404(CaseLaw, pk=object_id)
    form = PassageForm(ruling, posted(request))
    if form.is_valid():
        with refusal_on_form(form, "rule"):
            halacha = add_halacha(ruling, actor=request.user, **form.cleaned_data)
            messages.success(request, _("The halacha was added, and waits for a decision."))
            return redirect("admin:halachot_halacha_change", halacha.pk)
    return _page(request, ruling, form, _("Add a halacha"))


def say_result(request: HttpRequest, ruling: CaseLaw, edit: Edit | None) -> HttpResponse:
    if edit is None:
        messages.info(request, _("Nothing was changed."))
    elif edit.state == Edit.State.WAITING:
        messages.warning(
            request, _("This edit would remove a negative or a correction of the chair's, so it waits for her.")
        )
    elif edit.kind == Edit.Kind.MERGE:
        messages.success(request, _("The rulings were merged, and the halachot that they touch were assessed again."))
        return redirect("admin:citations_caselaw_change", edit.values["into"])
    else:
        messages.success(request, _("The edit was saved, and the halachot that it touches were assessed again."))
    return redirect("admin:citations_caselaw_change", ruling.pk)


def _page(request: HttpRequest, ruling: CaseLaw, form: forms.Form, title: str, **context: Any) -> HttpResponse:
    return page(request, "halachot/rulings/form.html", title, ruling=ruling, form=form, **context)
