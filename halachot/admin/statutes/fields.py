"""A typed citation of legislation, for every form and filter that takes one."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from citations.admin.refusals import refusal_as_invalid
from citations.statutes import Section, parse_sections

EXAMPLE = "סעיף 197 לחוק"


class SectionsField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        options.setdefault("label", _("Law or section"))
        options["widget"] = forms.TextInput({"dir": "rtl", "placeholder": EXAMPLE})
        super().__init__(**options)

    def clean(self, value: Any) -> tuple[Section, ...] | None:
        typed = super().clean(value)
        with refusal_as_invalid():
            return tuple(parse_sections(typed)) if typed else None
