"""What the chair types on a card."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from halachot.admin.fields import LONGEST_NOTE, role_field, text_area
from halachot.models import Halacha, ReviewEvent
from halachot.services.card.decisions import Draft

LONGEST_WORDING = 50_000


class RejectionForm(forms.Form):
    rejection = forms.ChoiceField(
        label=_("Reason for rejecting"), choices=ReviewEvent.Rejection.choices, required=False, widget=forms.RadioSelect
    )
    reason = forms.CharField(label=_("In your own words"), required=False, max_length=LONGEST_NOTE)

    def __init__(self, data: Any = None, required: bool = True) -> None:
        super().__init__(data)
        self.required = required

    def clean(self) -> None:
        if self.required and not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError(_("A rejection needs a reason."))


class WordingForm(forms.Form):
    rule = text_area(_("The rule"), 3, max_length=LONGEST_WORDING)
    quote = text_area(_("The quote"), 4, max_length=LONGEST_WORDING, required=False)
    role = role_field()
    tags = forms.CharField(label=_("Tags, separated by commas"), required=False, max_length=LONGEST_NOTE)

    def __init__(self, halacha: Halacha, data: Any = None) -> None:
        wording = {"rule": halacha.rule_statement, "quote": halacha.supporting_quote}
        super().__init__(data, initial=wording | {"role": halacha.role, "tags": ", ".join(halacha.tags)})
        for name in wording:
            self.fields[name].widget.attrs["dir"] = "rtl"

    def draft(self) -> Draft:
        values = self.cleaned_data
        # Left alone unless she changed them: an imported tag may itself hold a comma.
        tags = (
            [tag.strip() for tag in values["tags"].split(",") if tag.strip()] if "tags" in self.changed_data else None
        )
        return Draft(values["rule"], values["quote"], values["role"], tags)
