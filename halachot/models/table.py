from typing import Any

from django.conf import settings
from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from citations.errors import InputError
from citations.models import ImportBatch
from citations.models.incoming import Refusable
from halachot.models.choices import STATUSES
from halachot.models.halacha import Halacha

COLUMNS = {
    "external_id": pgettext_lazy("column", "External id"),
    "id": pgettext_lazy("column", "Id"),
    "case": pgettext_lazy("column", "Citation"),
    "rule_statement": pgettext_lazy("column", "Rule statement"),
    "supporting_quote": pgettext_lazy("column", "Supporting quote"),
    "review_status": pgettext_lazy("column", "Review status"),
    "role": pgettext_lazy("column", "Role"),
    "tags": pgettext_lazy("column", "Tags"),
    "paragraph": pgettext_lazy("column", "Paragraph"),
}


class TableUpload(Refusable):
    """A table of halachot that was uploaded, for a dry run or an import, and what came of its rows."""

    name = models.TextField(_("file name"))
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("actor"))
    dry_run = models.BooleanField(_("dry run"))
    packed = models.BinaryField()  # the file, compressed; emptied once it is imported
    batch = models.OneToOneField(ImportBatch, models.SET_NULL, null=True, related_name="table")
    started_at = models.DateTimeField(_("started"), auto_now_add=True)
    ended_at = models.DateTimeField(_("ended"), null=True)
    counts = models.JSONField(default=dict)  # of rows, by result
    bad_rows = models.JSONField(default=list)  # a line, a message and its parameters each

    class Meta:
        verbose_name = _("upload of halachot")
        verbose_name_plural = _("uploads of halachot")

    def __str__(self) -> str:
        return self.name

    @property
    def explained_rows(self) -> list[tuple[int, str]]:
        return [
            (line, InputError(message, **_in_words(params)).translated(gettext))
            for line, message, params in self.bad_rows
        ]


def _in_words(params: dict[str, Any]) -> dict[str, Any]:
    """A reader names columns and choices by their codes, and an import takes their labels as well."""
    worded = dict(params)
    if params.get("column") in COLUMNS:
        worded["column"] = f'"{COLUMNS[params["column"]]}"'
    if "choices" in params:
        labels = STATUSES | dict(Halacha.Role.choices)
        worded["choices"] = ", ".join(str(labels.get(code, code)) for code in params["choices"].split(", "))
    return worded
