from django.db import models
from django.utils.translation import gettext_lazy as _

from citations.models import Citation
from halachot.models.halacha import Halacha


class Quotation(models.Model):
    """A later ruling quotes a proposed halacha's passage. It is why the halacha was proposed, and never a source."""

    halacha = models.ForeignKey(
        Halacha, models.PROTECT, related_name="quotations", verbose_name=_("halacha"), db_index=False
    )
    citation = models.ForeignKey(Citation, models.PROTECT, related_name="quotations", verbose_name=_("citation"))

    class Meta:
        verbose_name = _("quotation in a later ruling")
        verbose_name_plural = _("quotations in later rulings")
        constraints = [
            models.UniqueConstraint(fields=["halacha", "citation"], name="one_quotation_per_halacha_and_citation")
        ]

    def __str__(self) -> str:
        return str(self.citation.citing)
