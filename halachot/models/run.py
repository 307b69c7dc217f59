from django.db import models
from django.utils.translation import gettext_lazy as _


class RebuildRun(models.Model):
    """What one rebuild did. Its events and alerts point to it."""

    started_at = models.DateTimeField(_("started"), auto_now_add=True)
    ended_at = models.DateTimeField(_("ended"), null=True)  # empty while it runs, and if it was cut short
    actor_name = models.CharField(_("actor"), max_length=200)
    scope = models.TextField(_("precedent"), blank=True)  # empty for the whole library
    full = models.BooleanField(_("full"), default=False)
    thresholds = models.JSONField(_("thresholds"))
    settings_changes = models.JSONField(default=list)  # since the previous run: `variable`, `was`, `now`, `laxer`
    totals = models.JSONField(_("totals"), default=dict)
    before = models.JSONField(_("statuses before"), default=dict)
    after = models.JSONField(_("statuses after"), default=dict)
    failures = models.JSONField(_("failures"), default=list)

    class Meta:
        verbose_name = _("rebuild run")
        verbose_name_plural = _("rebuild runs")

    def __str__(self) -> str:
        return f"#{self.pk}"

    @property
    def is_laxer(self) -> bool:
        return any(change["laxer"] for change in self.settings_changes)
