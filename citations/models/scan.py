from django.conf import settings
from django.db import models
from django.db.models import Q

from citations.models.ruling import CaseLaw


class Scan(models.Model):
    """The file from whose pictures a ruling's text was read, and where each line stands in it."""

    ruling = models.OneToOneField(CaseLaw, models.PROTECT, primary_key=True, related_name="scan")
    sha256 = models.CharField(max_length=64)
    lines = models.JSONField()  # each a citations.readers.reading.PlacedLine

    def __str__(self) -> str:
        return str(self.ruling)


class ConfirmationQuerySet(models.QuerySet["Confirmation"]):
    def standing(self) -> "ConfirmationQuerySet":
        return self.filter(withdrawn_at=None)


class Confirmation(models.Model):
    """A person's word that a part of what OCR read agrees with the page's picture. The rows are its log."""

    ruling = models.ForeignKey(CaseLaw, models.PROTECT, related_name="confirmations")
    part = models.CharField(max_length=80)  # see citations.readers.scan_parts
    words = models.TextField()  # as they were shown
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    withdrawn_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    withdrawn_at = models.DateTimeField(null=True)

    objects = ConfirmationQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["ruling", "part"], condition=Q(withdrawn_at=None), name="one_confirmation_per_part"
            )
        ]

    def __str__(self) -> str:
        return f"{self.ruling}: {self.part}"
