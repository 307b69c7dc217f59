"""What the chair types on a card."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from halachot.admin.fields import LONGEST_NOTE, role_field, text_area
from halachot.models import Halacha, ReviewEvent
from halachot.services.card.decisions import Rewording

LONGEST_WORDING = 50_000
FIELD_OF = {"rule_statement": "rule", "supporting_quote": "quote", "role": "role", "tags": "tags"}


class RejectionForm(forms.Form):
    rejection = forms.ChoiceField(
        label=_("Reason for rejecting"), choices=ReviewEvent.Rejection.choices, required=False, widget=forms.RadioSelect
    )
    reason = forms.CharField(label=_("In your own words"), required=False, max_length=LONGEST_NOTE)

    def __init__(self, data: Any = None, required: bool = True) -> None:
        super().__init__(data)
        self.required = required
        self.fields["rejection"].widget.choices = self.offered

    @property
    def offered(self) -> list[tuple[str, Any]]:
        """A duplicate is joined to its family. As a reason it is only accepted, from a program that still sends it."""
        return [choice for choice in ReviewEvent.Rejection.choices if choice[0] != ReviewEvent.Rejection.DUPLICATE]

    def clean(self) -> None:
        if self.required and not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError(_("A rejection needs a reason."))


class WordingForm(forms.Form):
    rule = text_area(_("The rule"), 3, max_length=LONGEST_WORDING)
    quote = text_area(_("The quote"), 4, max_length=LONGEST_WORDING, required=False)
    role = role_field()
    tags = forms.CharField(label=_("Tags, separated by commas"), required=False, max_length=LONGEST_NOTE)

    def __init__(self, halacha: Halacha, data: Any = None) -> None:
        super().__init__(data, initial={name: _as_typed(getattr(halacha, of)) for of, name in FIELD_OF.items()})
        for name in ("rule", "quote"):
            self.fields[name].widget.attrs["dir"] = "rtl"

    def brought_up_to_date(self, halacha: Halacha, shown: dict[str, Any]) -> "WordingForm":
        """Keeps what she changed, and takes another's edit wherever she left the text as it was `shown`."""
        current = WordingForm(halacha).initial
        typed = {name: self.data.get(name, "") for name in self.fields}
        both_edited = []
        for of, value in shown.items():
            name = FIELD_OF[of]
            if _is_same(typed[name], _as_typed(value)):
                typed[name] = current[name]
            elif not _is_same(typed[name], current[name]):
                both_edited.append(name)
        form = WordingForm(halacha, typed)
        for name in both_edited:
            now = halacha.get_role_display() if name == "role" else current[name]
            form.add_error(name, gettext("Saving again replaces what it now says: %(text)s") % {"text": now or "—"})
        return form

    def draft(self) -> Rewording:
        values = self.cleaned_data
        # Left alone unless she changed them: an imported tag may itself hold a comma.
        tags = (
            [tag.strip() for tag in values["tags"].split(",") if tag.strip()] if "tags" in self.changed_data else None
        )
        return Rewording(values["rule"], values["quote"], values["role"], tags)


def _as_typed(value: str | list[str]) -> str:
    return value if isinstance(value, str) else ", ".join(value)


def _is_same(typed: str, stored: str) -> bool:
    """A browser sends line breaks as CRLF."""
    return typed.replace("\r\n", "\n").strip() == stored.replace("\r\n", "\n").strip()
