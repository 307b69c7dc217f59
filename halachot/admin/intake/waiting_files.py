"""Rulings whose docket could not be read wait here for a person to give it."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from citations.admin.pages import Request, page, route
from citations.admin.paging import page_of
from citations.admin.refusals import refusal_on_form
from citations.models import IncomingFile
from citations.parsing import format_key
from citations.permissions import MAINTAIN
from halachot.services.intake import upload

PER_PAGE = 20


class WaitingFileForm(forms.Form):
    citation = forms.CharField(
        label=_("Proceeding type and number"), max_length=500, help_text=_("For example: ערר (חיפה) 9001/21")
    )
    date = forms.DateField(
        label=_("Date of the ruling"),
        required=False,
        widget=forms.DateInput(attrs={"dir": "ltr", "placeholder": "31.12.2020"}),
    )
    parties = forms.CharField(label=_("Parties"), max_length=500, required=False)


def urls() -> list[URLPattern]:
    return [
        route("waiting/", waiting_files, "waiting_files", MAINTAIN),
        route("waiting/<int:pk>/", give_details, "give_details", MAINTAIN, post=True),
    ]


def waiting_files(request: Request) -> HttpResponse:
    waiting = IncomingFile.objects.filter(state=IncomingFile.State.WAITING).order_by("-batch", "pk")
    files = page_of(request, waiting, PER_PAGE)
    unbound = [(f, WaitingFileForm(initial={"citation": format_key(f.sought)}, auto_id=f"%s-{f.pk}")) for f in files]
    return _show(request, unbound, files=files)


def give_details(request: Request, pk: int) -> HttpResponse:
    file, form = get_object_or_404(IncomingFile, pk=pk), WaitingFileForm(request.POST)
    if "discard" in request.POST:
        upload.discard_waiting(file, request.user)
        messages.success(request, gettext("%(name)s was set aside.") % {"name": file.name})
        return redirect("admin:waiting_files")
    if form.is_valid():
        given = form.cleaned_data
        with refusal_on_form(form, "citation"):
            upload.give_details(file, request.user, given["citation"], given["date"], given["parties"])
    if form.errors:
        return _show(request, [(file, form)])
    messages.success(request, gettext("%(name)s is being imported.") % {"name": file.name})
    if IncomingFile.objects.filter(batch=file.batch_id, state=IncomingFile.State.WAITING).exists():
        return redirect("admin:waiting_files")
    return redirect("admin:citations_importbatch_change", file.batch_id)


def _show(request: Request, waiting: list[tuple[IncomingFile, WaitingFileForm]], **context: object) -> HttpResponse:
    title = gettext("Rulings that wait for their details")
    return page(request, "halachot/intake/waiting_files.html", title, waiting=waiting, **context)
