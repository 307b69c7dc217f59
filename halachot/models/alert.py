from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from citations.models import Citation
from citations.parsing import format_key
from halachot.models.choices import ALERT_KINDS
from halachot.models.halacha import Halacha
from halachot.models.link import Link
from halachot.models.run import RebuildRun
from halachot.terms import AlertKind


class Alert(models.Model):
    """What needs the chair's eye. It is open until she acknowledges it, and is raised once for its cause."""

    kind = models.CharField(_("alert"), max_length=20, choices=ALERT_KINDS)
    halacha = models.ForeignKey(Halacha, models.PROTECT, null=True, related_name="alerts", verbose_name=_("halacha"))
    about = models.CharField(max_length=200)
    citation = models.ForeignKey(Citation, models.PROTECT, null=True, related_name="alerts", verbose_name=_("citation"))
    reasons = models.JSONField(default=list)  # the assessment's, when it was raised
    created_at = models.DateTimeField(_("raised"), auto_now_add=True)
    run = models.ForeignKey(RebuildRun, models.PROTECT, null=True, related_name="alerts", verbose_name=_("rebuild run"))
    acknowledged_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", verbose_name=_("acknowledged by")
    )
    acknowledged_at = models.DateTimeField(_("acknowledged"), null=True, db_index=True)
    cause_gone_at = models.DateTimeField(null=True)  # as when its link was dismissed; it stays open all the same
    note = models.TextField(_("note"), blank=True)

    class Meta:
        verbose_name = _("alert")
        verbose_name_plural = _("alerts")
        constraints = [
            models.UniqueConstraint(fields=["halacha", "kind", "about"], name="one_alert_per_cause"),
            models.UniqueConstraint(
                fields=["citation"], condition=Q(kind="no_target"), name="one_alert_per_unknown_target"
            ),
            models.CheckConstraint(
                condition=Q(acknowledged_at__isnull=True) | Q(acknowledged_by__isnull=False),
                name="an_acknowledgement_says_who",
            ),
        ]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def doubted_case(self) -> str:
        """The docket, of an alert that stands for all the restatements of a case."""
        return format_key(self.about) if self.kind == AlertKind.ORIGIN_DOUBTED else ""

    @property
    def link(self) -> Link | None:
        return Link.objects.filter(halacha=self.halacha_id, citation=self.citation_id).first()
