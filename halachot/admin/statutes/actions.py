"""The forms and buttons of amendments, on the statutes' pages and on the card."""

from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.db.models import Model
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from citations.admin.pages import Request, page, sent_from
from citations.admin.parameters import numbers, posted
from citations.admin.refusals import refusal_as_message, refusal_on_form
from citations.errors import InputError, gettext_noop
from citations.statutes import parse_sections
from halachot.admin.fields import LONGEST_NOTE, text_area
from halachot.admin.statutes.fields import SectionsField
from halachot.models import Amendment, Halacha, Suggestion
from halachot.services.statutes import amendments, answers, suggestions
from halachot.templatetags.statutes import section_url

_M = TypeVar("_M", bound=Model)


class AmendmentForm(forms.Form):
    section = SectionsField(label=_("The section that was amended"))
    number = forms.CharField(label=_("The amendment's number"), required=False, max_length=amendments.LONGEST_NUMBER)
    date = forms.DateField(label=_("In force from"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))
    note = text_area(_("What changed"), 2, required=False, max_length=LONGEST_NOTE)


def record_view(request: Request) -> HttpResponse:
    suggestion = Suggestion.objects.filter(pk__in=numbers(request.GET.getlist("suggestion"))).first()
    form = AmendmentForm(posted(request), initial=_as_suggested(suggestion) if suggestion else None)
    if form.is_valid():
        with refusal_on_form(form):
            sections, day, number, note = (form.cleaned_data[name] for name in ("section", "date", "number", "note"))
            recorded = amendments.record_amendment(sections, day, request.user.get_username(), number, note)
            if any(is_new for _amendment, is_new in recorded):
                cautioned = {pk for amendment, _is_new in recorded for pk in amendments.cautioned_by(amendment)}
                said = gettext("The amendment was recorded. Halachot under its caution: %(count)s.")
                messages.success(request, said % {"count": len(cautioned)})
            else:
                messages.info(request, gettext("This amendment was already recorded, so nothing was changed."))
            return redirect(section_url(sections[0]))
    title = gettext("Record an amendment")
    return page(request, "halachot/statutes/record.html", title, form=form, suggestion=suggestion)


def withdraw_view(request: Request) -> HttpResponse:
    with refusal_as_message(request):
        reason = request.POST.get("reason", "")[:LONGEST_NOTE].replace("\0", "")
        if amendments.withdraw_amendment(_named(request, Amendment).pk, request.user, reason).withdrawn_at:
            messages.success(request, gettext("The amendment was withdrawn."))
        else:
            messages.info(request, gettext("Withdrawing it would lift a caution, so it waits for the chair."))
    return redirect(sent_from(request))


def keep_view(request: Request) -> HttpResponse:
    with refusal_as_message(request):
        amendments.keep_amendment(_named(request, Amendment).pk, request.user)
        messages.success(request, gettext("The amendment stands."))
    return redirect(sent_from(request))


def dismiss_view(request: Request) -> HttpResponse:
    with refusal_as_message(request):
        suggestions.dismiss(_named(request, Suggestion).pk, request.user)
        messages.success(request, gettext("The suggestion was dismissed."))
    return redirect(sent_from(request))


def answer_view(request: Request, halacha_id: int) -> HttpResponse:
    halacha = get_object_or_404(Halacha, pk=halacha_id)
    with refusal_as_message(request):
        answer, version = request.POST.get("answer", ""), request.POST.get("version")
        answers.answer_amendment(halacha.pk, _named(request, Amendment).pk, answer, request.user, version)
        messages.success(request, gettext("Your answer was saved."))
    return redirect(sent_from(request))


def sections_view(request: Request, halacha_id: int) -> HttpResponse:
    halacha = get_object_or_404(Halacha, pk=halacha_id)
    with refusal_as_message(request):
        if "remove" in request.POST:
            tied = halacha.constructions.filter(pk__in=numbers(request.POST.getlist("remove")))
            answers.correct_sections(halacha.pk, [one.section for one in tied], False, request.user)
        else:
            answers.correct_sections(halacha.pk, parse_sections(request.POST.get("section", "")), True, request.user)
        messages.success(request, gettext("The correction was saved."))
    return redirect(sent_from(request))


def _named(request: Request, model: type[_M]) -> _M:
    named = model._default_manager.filter(pk__in=numbers(request.POST.getlist("id"))).first()
    if named is None:
        raise InputError(gettext_noop("The form is out of date."))
    return named


def _as_suggested(suggestion: Suggestion) -> dict[str, Any]:
    section = "" if suggestion.section.is_whole_law else str(suggestion.section)
    return {"section": section, "number": suggestion.number, "date": suggestion.date}
