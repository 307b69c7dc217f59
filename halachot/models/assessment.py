import datetime

from django.db import models
from django.utils.translation import gettext_lazy as _

from citations.models.choices import SUBJECTS
from halachot.models.choices import STATES
from halachot.models.family import Family
from halachot.models.halacha import Halacha
from halachot.models.reasons import explain
from halachot.terms import Fold, State, Tab

ORDERS = ("need", "sources", "negatives", "cited", "date")


class Assessment(models.Model):
    """The policy's latest result for a halacha, for lists to filter and sort on. A transition assesses afresh."""

    halacha = models.OneToOneField(Halacha, models.PROTECT, primary_key=True, related_name="assessment")
    state = models.CharField(_("corroboration"), max_length=20, choices=STATES, db_index=True)
    sources = models.PositiveIntegerField(_("sources"), default=0)
    needed = models.PositiveIntegerField(_("sources needed"))
    negatives = models.PositiveIntegerField(_("negatives"), default=0)  # distinct rulings, as is the next
    cited = models.PositiveIntegerField(_("citing rulings"), default=0)
    has_unreviewed_negative = models.BooleanField(default=False)
    amended = models.BooleanField(default=False)  # it is under an amendment's caution
    reasons = models.JSONField()
    need = models.BigIntegerField(default=0)  # the queue's order, highest first
    negatives_digest = models.CharField(max_length=16, blank=True)
    stamp = models.CharField(max_length=16, blank=True, db_index=True)  # of the settings and versions that it used
    # Copied from the halacha and its ruling, so that one index holds each tab in each of its orders.
    tab = models.CharField(max_length=10, default=Tab.PENDING.value)
    date = models.DateField(default=datetime.date.min)
    # See `services.desk`.
    subject = models.CharField(_("subject"), max_length=20, choices=SUBJECTS, blank=True, default="")
    outside = models.BooleanField(default=False)  # it is pending, and on no subject of the chair's scope
    held_by = models.BigIntegerField(null=True)  # the citation that holds it, and may hold others: they are one item
    own_citing = models.PositiveIntegerField(default=0)  # of `cited`, the committee's own decisions
    family_worth = models.BigIntegerField(default=0)  # the part of `need` that its family's other members give it
    # Written by `services.families`, which looks again at whatever is not `arranged`.
    family = models.ForeignKey(Family, models.PROTECT, null=True, related_name="members")  # empty when it is alone
    fold = models.CharField(max_length=10, blank=True, default=Fold.LISTED.value)
    arranged = models.BooleanField(default=False)

    class Meta:
        indexes = [
            *(
                models.Index(fields=["tab", "fold", "outside", f"-{by}", "halacha", "held_by"], name=f"queue_by_{by}")
                for by in ORDERS
            ),
            models.Index(
                fields=["held_by", "tab", "fold", "outside", "halacha"],
                condition=models.Q(held_by__isnull=False),
                name="held_halachot",
            ),
            models.Index(fields=["halacha"], condition=models.Q(arranged=False), name="unarranged_halachot"),
        ]

    def __str__(self) -> str:
        return self.get_state_display()

    @property
    def is_overruled(self) -> bool:
        return self.state == State.OVERRULED

    @property
    def explanations(self) -> list[str]:
        """The most pressing first."""
        return [explain(reason) for reason in self.reasons]
