"""The forms of a ruling's page."""

from datetime import date
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from citations.admin.refusals import refusal_as_invalid
from citations.models import CaseLaw
from citations.models.choices import OUTCOMES
from citations.parsing import find_mentions, format_key
from citations.parsing.venues import known_venue
from citations.services.intake.importing import parse_case
from citations.services.rulings.dates import check_date
from citations.services.rulings.editing import DETAILS, details_of
from halachot.admin.fields import CITATION_HELP, date_options, role_field, text_area
from halachot.matching import locate_quote


def dated_citation(key: str, day: date | None) -> str:
    return format_key(key) + (f" ({date_format(day)})" if day else "")


def key_of(citation: str) -> str:
    with refusal_as_invalid():
        return parse_case(citation).key


class DetailsForm(forms.Form):
    dockets = text_area(_("Dockets"), 2, max_length=5000, help_text=_("One on each line. The first names the ruling."))

    field_order = ["dockets", "parties", "court", "panel", "level", "venue", "date", "kind", "area"]

    def __init__(self, ruling: CaseLaw, data: Any = None) -> None:
        current = details_of(ruling)
        super().__init__(data, initial=current | {"dockets": "\n".join(map(format_key, current["dockets"]))})
        self.fields |= forms.fields_for_model(CaseLaw, DETAILS)
        self.fields["date"] = forms.DateField(**date_options(self.fields["date"].label))
        for name in ("parties", "panel"):
            self.fields[name] = text_area(self.fields[name].label, 2, required=False, max_length=20_000)
        self.order_fields(self.field_order)
        # The page carries what it showed, so that saving it leaves alone what another person corrected meanwhile.
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean_dockets(self) -> list[str]:
        keys = []
        for line in filter(str.strip, self.cleaned_data["dockets"].splitlines()):
            keys += [key_of(line), *(mention.key for mention in find_mentions(line)[1:] if mention.key)]
        return list(dict.fromkeys(keys))

    def clean_date(self) -> date | None:
        day: date | None = self.cleaned_data["date"]
        if "date" in self.changed_data:
            with refusal_as_invalid():
                check_date(day)
        return day

    def clean_venue(self) -> str:
        return known_venue(self.cleaned_data["venue"]) or self.cleaned_data["venue"]

    def changes(self) -> dict[str, Any]:
        values = {name: self.cleaned_data[name] for name in self.changed_data}
        values |= {name: values[name].replace("\r\n", "\n") for name in ("parties", "panel") if name in values}
        return values | ({"date": values["date"].isoformat()} if values.get("date") else {})


class HistoryForm(forms.Form):
    """Corrects an entry. Its later ruling stays."""

    case = forms.CharField(label=_("The earlier decision"), max_length=500, help_text=CITATION_HELP)
    outcome = forms.ChoiceField(label=_("What became of the earlier decision"), choices={"": "—", **OUTCOMES})

    def clean_case(self) -> str:
        key_of(self.cleaned_data["case"])
        return str(self.cleaned_data["case"])


class NewHistoryForm(HistoryForm):
    DIRECTIONS = {
        "later": _("A later ruling reviewed this one"),
        "earlier": _("This ruling reviewed an earlier decision"),
    }

    direction = forms.ChoiceField(label=_("Direction"), choices=DIRECTIONS, widget=forms.RadioSelect, initial="later")
    case = forms.CharField(label=_("The other ruling"), max_length=500, help_text=CITATION_HELP)
    field_order = ["direction", "case", "outcome"]


class PassageForm(forms.Form):
    quote = text_area(_("Passage"), 5, max_length=20_000, help_text=_("Select it in the text, or paste it here."))
    rule = text_area(_("The rule"), 3, max_length=20_000, help_text=_("One rule, in a sentence that stands alone."))
    role = role_field()

    def __init__(self, ruling: CaseLaw, data: Any = None) -> None:
        super().__init__(data)
        self.ruling = ruling

    def clean_quote(self) -> str:
        quote = self.cleaned_data["quote"].replace("\r\n", "\n")
        if not self.ruling.is_placeholder and locate_quote(self.ruling.text, quote) is None:
            raise forms.ValidationError(_("This passage is not in the ruling. Copy it from the ruling's text."))
        return str(quote)

    def clean_rule(self) -> str:
        return str(self.cleaned_data["rule"].replace("\r\n", "\n"))
