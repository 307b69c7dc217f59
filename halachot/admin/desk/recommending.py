"""The form in which staff recommend a decision or a wording."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from citations.admin.pages import Request, sent_from
from citations.admin.refusals import refusal_as_message
from halachot.admin.card.forms import LONGEST_WORDING, RejectionForm
from halachot.admin.fields import LONGEST_NOTE, text_area
from halachot.models import Halacha
from halachot.services.desk import recommendations


class RecommendationForm(forms.Form):
    rule = text_area(_("The rule"), 3, max_length=LONGEST_WORDING, required=False)
    rejection = forms.ChoiceField(label=_("Reason for rejecting"), required=False)
    reason = forms.CharField(label=_("In your own words"), required=False, max_length=LONGEST_NOTE)

    def __init__(self, halacha: Halacha, data: Any = None) -> None:
        super().__init__(data, initial={"rule": halacha.rule_statement}, auto_id="recommended_%s")
        self.fields["rule"].widget.attrs["dir"] = "rtl"
        self.fields["rejection"].choices = [("", "—"), *RejectionForm().offered]  # type: ignore[attr-defined]


def recommend_view(request: Request, halacha_id: int) -> HttpResponse:
    form = RecommendationForm(get_object_or_404(Halacha, pk=halacha_id), request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            action, version = request.POST.get("action", ""), request.POST.get("version", "")
            recommendations.recommend(halacha_id, action, request.user, version, **form.cleaned_data)
            messages.success(request, gettext("The recommendation waits for the chair."))
    for name, errors in form.errors.items():
        messages.error(request, f"{form[name].label}: {errors[0]}")
    return redirect(sent_from(request))
