from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef

from citations.models.choices import TREATMENTS
from citations.models.citation import Citation
from citations.terms import NEGATIVE


class CorrectionQuerySet(models.QuerySet["CitationCorrection"]):
    def standing(self) -> Self:
        later = CitationCorrection.objects.filter(citation=OuterRef("citation"), pk__gt=OuterRef("pk"))
        return self.filter(~Exists(later)).exclude(treatment="")

    def negative(self) -> Self:
        return self.standing().filter(treatment__in=NEGATIVE)


class CitationCorrection(models.Model):
    """The chair's word on how a citation treats a case, where no halacha has a link on which to say it.

    Rows are only added, each with a review event. A citation's latest row stands.
    """

    citation = models.ForeignKey(Citation, models.PROTECT, related_name="corrections")
    treatment = models.CharField(max_length=20, choices=TREATMENTS, blank=True)  # empty when she takes her word back
    corrected_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    corrected_at = models.DateTimeField(auto_now_add=True)

    objects = CorrectionQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.citation}: {self.treatment}"
