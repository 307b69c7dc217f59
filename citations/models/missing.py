from django.db import models
from django.utils.translation import gettext_lazy as _

from citations.parsing import format_key


class MissingRuling(models.Model):
    """What people said of a ruling that the library lacks. The worklist itself is derived from the citations."""

    key = models.CharField(_("docket"), max_length=120, unique=True)
    cited_date = models.DateField(null=True)
    parties = models.TextField(blank=True)
    added_by = models.CharField(max_length=200, blank=True)  # empty unless a person asked for the ruling
    unobtainable_by = models.CharField(max_length=200, blank=True)  # empty while it may still be had
    fetch_failed_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("missing ruling")
        verbose_name_plural = _("missing rulings")

    def __str__(self) -> str:
        return format_key(self.key)
