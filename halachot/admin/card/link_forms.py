"""The forms that correct a link, or add one."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from citations.admin.refusals import refusal_as_invalid
from citations.errors import InputError
from citations.models import CaseLaw, Citation
from citations.models.choices import TREATMENTS
from citations.services.rulings.naming import UNCLEAR, rulings_named
from halachot.admin.fields import CITATION_HELP, LONGEST_NOTE, text_area
from halachot.models import Halacha, Link


class TreatmentForm(forms.Form):
    treatment = forms.ChoiceField(label=_("Treatment"), choices={"": "—", **TREATMENTS})
    note = forms.CharField(label=_("Note (optional)"), required=False, max_length=LONGEST_NOTE)


class CorrectionForm(TreatmentForm):
    action = forms.ChoiceField(
        choices=[(name, name) for name in ("confirm", "assign", "dismiss", "dismiss_everywhere")]
    )
    halacha = forms.ModelChoiceField(Halacha.objects.none(), required=False)

    def __init__(self, link: Link, data: Any = None) -> None:
        # A quick button sends an action, and means the treatment shown; or a treatment, and means to confirm it.
        shown = {"treatment": link.treatment, "action": "confirm"}
        super().__init__(shown | data.dict() if data else None, initial=shown)
        self.fields["treatment"].widget.attrs["autofocus"] = True
        rulings = [link.halacha.ruling_id, *link.citation.candidates.values_list("ruling", flat=True)]
        self.halachot = Halacha.objects.with_marks().filter(ruling__in=rulings).order_by("ruling", "pk")
        self.fields["halacha"].queryset = self.halachot  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.cleaned_data.get("action") == "assign" and not self.cleaned_data.get("halacha"):
            raise forms.ValidationError(_("Choose the halacha that the passage is about."))


class FoundCitationForm(TreatmentForm):
    citation = forms.ModelChoiceField(Citation.objects.none(), error_messages={"required": _("Choose a passage.")})

    def __init__(self, halacha: Halacha, data: Any = None) -> None:
        super().__init__(data, prefix="found")
        self.fields["citation"].queryset = citations_of(halacha)  # type: ignore[attr-defined]


class PastedPassageForm(TreatmentForm):
    prefix = "pasted"
    citing = forms.CharField(label=_("The citing ruling"), max_length=500, help_text=CITATION_HELP)
    passage = text_area(_("Passage"), 5, max_length=20_000, help_text=_("Copy it from the citing ruling's text."))
    field_order = ["citing", "passage"]

    def clean_citing(self) -> CaseLaw:
        case = self.cleaned_data["citing"]
        with refusal_as_invalid():
            rulings = rulings_named(case)
            if len(rulings) > 1:
                raise InputError(UNCLEAR, case=case, rulings="; ".join(ruling.full_citation for ruling in rulings))
        return rulings[0]


def citations_of(halacha: Halacha) -> QuerySet[Citation]:
    """Every citation that is, or may be, of the halacha's ruling."""
    return Citation.objects.in_text().filter(candidates__ruling=halacha.ruling_id)
