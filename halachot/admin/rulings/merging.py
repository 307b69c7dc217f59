"""The list of likely duplicates, and the pages that merge two rulings or withdraw one."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from citations.admin.pages import Request, page
from citations.admin.paging import page_of
from citations.admin.parameters import numbers, posted
from citations.admin.refusals import refusal_as_message, refusal_on_form
from citations.likeness import Likeness, compare, differences
from citations.models import CaseLaw
from citations.services.rulings.duplicates import copy_of, likely_duplicates, mark_distinct
from citations.services.rulings.naming import rulings_named
from halachot.admin.fields import LONGEST_NOTE, text_area
from halachot.admin.rulings.editing import say_result
from halachot.services.rulings.editing import merge_rulings, removal_of, withdraw_ruling

PAIRS_PER_PAGE = 50


class OtherRulingForm(forms.Form):
    case = forms.CharField(label=_("The other ruling"), max_length=500, help_text=_("The proceeding type and number."))


class WithdrawalForm(forms.Form):
    reason = text_area(_("Why it is withdrawn"), 2, max_length=LONGEST_NOTE)


def duplicates_view(request: Request) -> HttpResponse:
    pairs = page_of(request, likely_duplicates(), PAIRS_PER_PAGE)
    return page(request, "halachot/rulings/duplicates.html", gettext("Likely duplicates"), pairs=pairs)


def distinct_view(request: Request, object_id: int) -> HttpResponse:
    ruling = get_object_or_404(CaseLaw, pk=object_id)
    if other := _other(request.POST.get("other", ""), ruling):
        mark_distinct(ruling, other, request.user)
        messages.success(request, gettext("They are marked as two decisions, and will not be listed again."))
    return redirect("admin:citations_caselaw_duplicates")


def merge_view(request: Request, object_id: int) -> HttpResponse:
    """First the other ruling is chosen. Then the two are shown side by side, and one is kept."""
    ruling = get_object_or_404(CaseLaw.with_removed, pk=object_id)
    if ruling.removed:
        return redirect("admin:citations_caselaw_change", ruling.pk)
    other = _other(request.GET.get("other", ""), ruling)
    if other is None:
        return _choose_other(request, ruling)
    by_id = {str(ruling.pk): (other, ruling), str(other.pk): (ruling, other)}
    if chosen := by_id.get(request.POST.get("keep", "")):
        copy, kept = chosen
        with refusal_as_message(request):
            return say_result(request, copy, merge_rulings(copy.pk, kept.pk, request.user))
    pair = sorted([ruling, other], key=lambda one: (one.is_placeholder, one.by_ocr, one.pk))
    title = gettext("Merge two rulings")
    return page(request, "halachot/rulings/merge.html", title, ruling=ruling, other=other, **_comparison(*pair))


def withdraw_view(request: Request, object_id: int) -> HttpResponse:
    ruling, form = get_object_or_404(CaseLaw.with_removed, pk=object_id), WithdrawalForm(posted(request))
    if form.is_valid():
        with refusal_on_form(form):
            return say_result(request, ruling, withdraw_ruling(ruling.pk, form.cleaned_data["reason"], request.user))
    return page(request, "halachot/rulings/withdraw.html", gettext("Withdraw a ruling"), ruling=ruling, form=form)


def removed_page(request: HttpRequest, ruling: CaseLaw) -> HttpResponse:
    waiting = ruling.edits.filter(state="waiting")
    context = {"ruling": ruling, "edit": removal_of(ruling), "waiting_edits": waiting}
    return page(request, "halachot/rulings/removed.html", ruling.docket, **context)


def _other(number: str, ruling: CaseLaw) -> CaseLaw | None:
    return CaseLaw.objects.filter(pk__in=numbers([number])).exclude(pk=ruling.pk).first()


def _choose_other(request: Request, ruling: CaseLaw) -> HttpResponse:
    form = OtherRulingForm(request.GET if "case" in request.GET else None)
    others = CaseLaw.objects.filter(dockets__base_key__in=ruling.dockets.values("base_key")).distinct()
    if form.is_valid():
        with refusal_on_form(form, "case"):
            others = CaseLaw.objects.filter(pk__in=[one.pk for one in rulings_named(form.cleaned_data["case"])])
    context = {"ruling": ruling, "form": form, "others": others.exclude(pk=ruling.pk).order_by("date", "pk")}
    return page(request, "halachot/rulings/merge_with.html", gettext("Merge with another ruling"), **context)


def _comparison(first: CaseLaw, second: CaseLaw) -> dict[str, Any]:
    context: dict[str, Any] = {
        "pair": [first, second],
        "keepable": [one for one in (first, second) if first.is_placeholder or not one.is_placeholder],
        "dockets_differ": not first.dockets.filter(base_key__in=second.dockets.values("base_key")).exists(),
    }
    if not second.is_placeholder:
        copies = copy_of(first, first.text), copy_of(second, second.text)
        likeness = compare(*copies)
        context |= {"likeness": likeness.value, "differences": likeness != Likeness.SAME and differences(*copies)}
    return context
