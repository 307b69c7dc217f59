"""The page on which the chair clears, a group at a time, the alerts on approvals that have lost their basis."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from citations.admin.pages import Request, page
from citations.admin.parameters import posted
from citations.admin.refusals import refusal_on_form
from halachot.admin.fields import LONGEST_NOTE
from halachot.services.card.lost_basis import acknowledge_group, groups


class GroupForm(forms.Form):
    """It carries the alerts that the page showed, so that none raised since is cleared unseen."""

    alerts = forms.RegexField(r"^[0-9]{1,9}( [0-9]{1,9})*$")
    note = forms.CharField(max_length=LONGEST_NOTE, error_messages={"required": _("An acknowledgement needs a note.")})


def lost_basis_view(request: Request) -> HttpResponse:
    form = GroupForm(posted(request))
    if form.is_valid():
        with refusal_on_form(form):
            alert_ids = set(map(int, form.cleaned_data["alerts"].split()))
            count = acknowledge_group(alert_ids, request.user, form.cleaned_data["note"])
            told = ngettext("%(count)d alert was acknowledged.", "%(count)d alerts were acknowledged.", count)
            messages.success(request, told % {"count": count})
            return redirect("admin:halachot_alert_lost_basis")
    title = gettext("Approvals that have lost their basis")
    return page(request, "halachot/alerts/lost_basis.html", title, groups=groups(), form=form)
