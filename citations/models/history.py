from django.db import models
from django.utils.translation import gettext_lazy as _

from citations.models.choices import OUTCOMES
from citations.models.citation import Citation
from citations.models.ruling import CaseLaw


class CaseHistory(models.Model):
    """What a later stage of a litigation did with an earlier decision. It is not treatment.

    Its citation leads from the later ruling to the earlier one, and is resolved like any other. Once a person has
    chosen or corrected the earlier ruling, `earlier` holds on to it, however its docket and date come to be spelled.
    """

    citation = models.OneToOneField(Citation, models.PROTECT, related_name="history")
    earlier = models.ForeignKey(CaseLaw, models.PROTECT, null=True, related_name="+", editable=False)
    outcome = models.CharField(_("outcome"), max_length=20, choices=OUTCOMES)
    read_key = models.CharField(max_length=120, blank=True)  # what the reader found, so that it is not added again
    corrected = models.BooleanField(_("set by a person"), default=False)
    from_publisher = models.BooleanField(default=False, editable=False)  # noted in a publisher's copy of `earlier`
    implied = models.BooleanField(default=False, editable=False)  # by the stages between; see services.graph.chains
    presumed = models.BooleanField(default=False, editable=False)  # no ruling says so; see services.graph.presuming

    class Meta:
        verbose_name = _("case history")
        verbose_name_plural = _("case histories")

    def __str__(self) -> str:
        return f"{self.citation}: {self.get_outcome_display()}"
