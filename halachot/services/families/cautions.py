"""What a halacha's family holds against it, in words that go wherever the halacha does."""

from typing import Any

from django.utils.translation import gettext_lazy as _

WARNINGS = {
    "origin_fell": _("The rule that it restates was overruled"),
    "origin_doubted": _("The rule that it restates may have been overruled"),
    "negative": _("A negative on another statement of this rule"),
}


def family_caution(halacha: Any) -> str:
    """A key of WARNINGS, or empty. The halacha came from `Halacha.objects.with_marks()`."""
    if halacha.has_fallen:
        return "origin_fell"
    if halacha.may_have_fallen:
        return "origin_doubted"
    return "negative" if halacha.has_family_negative else ""


def family_warning(halacha: Any) -> str:
    return str(WARNINGS.get(family_caution(halacha), ""))
