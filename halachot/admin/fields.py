"""Form fields that several pages use."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from halachot.models import Halacha

LONGEST_NOTE = 2000
CITATION_HELP = _("The proceeding type and number. Add the date in brackets if the docket has several decisions.")


def text_area(label: Any, rows: int, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, widget=forms.Textarea({"rows": rows}), **options)


def role_field() -> forms.ChoiceField:
    return forms.ChoiceField(label=_("Its role"), required=False, choices=[("", "—"), *Halacha.Role.choices])


def date_options(label: Any) -> dict[str, Any]:
    """For the field or the filter of an optional date."""
    return {"label": label, "required": False, "widget": forms.DateInput({"type": "date"}, format="%Y-%m-%d")}
