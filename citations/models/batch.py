from django.db import models
from django.utils.translation import gettext_lazy as _


class ImportBatch(models.Model):
    """One import. While any is open, nothing is approved automatically: its negatives may be still to come."""

    started_at = models.DateTimeField(_("started"), auto_now_add=True)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True, db_index=True)
    actor_name = models.CharField(_("actor"), max_length=200)
    paths = models.JSONField(default=list)  # what a command was given; empty for an upload
    heard_at = models.DateTimeField(null=True)  # when it last said that more files are coming; empty once none are
    own = models.BooleanField(default=False)  # an upload of the committee's own decisions; its rest is marked so too
    cut_short = models.BooleanField(_("cut short"), default=False)

    class Meta:
        verbose_name = _("import")
        verbose_name_plural = _("imports")

    def __str__(self) -> str:
        return f"#{self.pk}"
