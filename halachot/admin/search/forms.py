"""The search page's box and filters."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from citations.admin.refusals import refusal_as_invalid
from citations.models.choices import AREAS, LEVELS
from halachot.admin.statutes.fields import SectionsField
from halachot.models.choices import STATUSES
from halachot.services.search.results import YEARS, Search
from halachot.terms import RELIABLE, Status

ALL, RELIED_ON = "all", "reliable"
NOT_REJECTED = (*RELIABLE, Status.PENDING)


def _choice(label: Any, choices: dict[Any, Any], **options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=({"": _("All")} | choices).items(), required=False, **options)


def _year(label: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=YEARS[0], max_value=YEARS[-1])


class SearchForm(forms.Form):
    q = forms.CharField(label=_("A question, words, a quoted phrase, a party or a citation"), required=False)
    status = _choice(
        _("Status"),
        {"": _("All but the rejected"), RELIED_ON: _("Approved and published"), ALL: _("Every status")} | STATUSES,
    )
    court = _choice(_("Court"), LEVELS, coerce=int, empty_value=None)
    area = _choice(_("Practice area"), AREAS)
    section = SectionsField(required=False)
    tag = forms.CharField(label=_("Tag"), required=False)
    from_year = _year(_("From year"))
    to_year = _year(_("To year"))

    def clean_q(self) -> str:
        with refusal_as_invalid():
            Search(self.cleaned_data["q"]).query  # noqa: B018
        return self.cleaned_data["q"]

    def search(self) -> Search:
        values = dict(self.cleaned_data)
        status = values.pop("status")
        statuses = {"": NOT_REJECTED, RELIED_ON: RELIABLE, ALL: ()}.get(status, (status,))
        values["sections"] = values.pop("section") or ()
        return Search(values.pop("q"), statuses, values.pop("court"), **values)
