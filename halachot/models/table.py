from django.conf import settings
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from citations.errors import InputError
from citations.models import ImportBatch
from citations.models.incoming import Refusable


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
        return [(line, InputError(message, **params).translated(gettext)) for line, message, params in self.bad_rows]
