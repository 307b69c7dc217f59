"""The sections that halachot construe, and their amendments."""

from django.db import models
from django.db.models import Q
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from citations.models import CaseLaw
from citations.statutes import Section
from halachot.models.halacha import Halacha


class OfSection(models.Model):
    key = models.CharField(max_length=250, db_index=True)  # see Section.key
    law = models.CharField(max_length=250)  # in one of its spellings

    class Meta:
        abstract = True

    @property
    def section(self) -> Section:
        return Section.of(self.key, self.law)


class Construction(OfSection):
    """A halacha construes a section. No rebuild writes `correction`."""

    class Correction(models.TextChoices):
        ADDED = "added"
        REMOVED = "removed"

    STANDS = Q(correction="added") | Q(correction="", is_read=True)

    halacha = models.ForeignKey(Halacha, models.PROTECT, related_name="constructions")
    is_read = models.BooleanField(default=False)  # the reader finds it
    correction = models.CharField(max_length=10, choices=Correction, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["halacha", "key"], name="construes_a_section_once")]

    def __str__(self) -> str:
        return str(self.section)


class Amendment(OfSection):
    """It is never deleted, so these rows are the log of who recorded and withdrew what."""

    number = models.CharField(max_length=20, blank=True)
    date = models.DateField()  # on which it came into force
    note = models.TextField(blank=True)
    recorded_by = models.CharField(max_length=200)
    recorded_at = models.DateTimeField(auto_now_add=True)
    withdrawal_asked_by = models.CharField(max_length=200, blank=True)  # it stands until the chair agrees
    withdrawal_reason = models.TextField(blank=True)
    withdrawn_by = models.CharField(max_length=200, blank=True)
    withdrawn_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["key", "date"], condition=Q(withdrawn_at=None), name="an_amendment_stands_once"
            )
        ]

    def __str__(self) -> str:
        words = _("Amendment %(number)s of %(date)s") if self.number else _("Amendment of %(date)s")
        return words % {"number": self.number, "date": date_format(self.date)}


class AmendmentAnswer(models.Model):
    """What the chair said of a halacha in the light of an amendment."""

    class Answer(models.TextChoices):
        STILL_GOOD = "still_good", _("Still good law")
        SUPERSEDED = "superseded", _("Superseded by the amendment")

    halacha = models.ForeignKey(Halacha, models.PROTECT, related_name="amendment_answers")
    amendment = models.ForeignKey(Amendment, models.PROTECT, related_name="answers")
    answer = models.CharField(max_length=10, choices=Answer)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["halacha", "amendment"], name="one_answer_per_amendment")]

    def __str__(self) -> str:
        return self.get_answer_display()


class Suggestion(OfSection):
    """A ruling speaks of an amendment. It changes nothing until a person records that amendment."""

    ruling = models.ForeignKey(CaseLaw, models.PROTECT, related_name="suggestions")
    number = models.CharField(max_length=20, blank=True)
    date = models.DateField(null=True)
    passage = models.TextField()
    dismissed_by = models.CharField(max_length=200, blank=True)  # one dismissal is for all of its section and number

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["ruling", "key", "number"], name="a_ruling_suggests_it_once")]

    def __str__(self) -> str:
        return f"{self.section} {self.number}"


class ConstructionsRead(models.Model):
    """The wording, the text and the reader from which a halacha's sections were read."""

    halacha = models.OneToOneField(Halacha, models.PROTECT, primary_key=True, related_name="constructions_read")
    stamp = models.CharField(max_length=16)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.stamp


class SuggestionsRead(models.Model):
    """The text and the reader from which a ruling's suggestions were read."""

    ruling = models.OneToOneField(CaseLaw, models.PROTECT, primary_key=True, related_name="suggestions_read")
    fingerprint = models.CharField(max_length=64)
    version = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.fingerprint
