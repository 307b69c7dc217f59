from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from citations.models import CaseLaw
from halachot.models.halacha import Halacha


class Edit(models.Model):
    """A person's change to a ruling or its case history. One that would remove a negative waits for the chair."""

    class Kind(models.TextChoices):
        DETAILS = "details", _("Ruling's details")
        HISTORY = "history", _("Case history")
        MERGE = "merge", _("Merge into another ruling")
        WITHDRAW = "withdraw", _("Withdrawal from the library")
        TAKE_BACK = "take_back", _("Taking back a merge or withdrawal")

    class State(models.TextChoices):
        APPLIED = "applied", _("Applied")
        WAITING = "waiting", _("Waits for the chair")
        DECLINED = "declined", _("Declined")

    ruling = models.ForeignKey(CaseLaw, models.PROTECT, related_name="edits", verbose_name=_("ruling"))
    kind = models.CharField(_("what"), max_length=10, choices=Kind)
    values = models.JSONField(_("new values"))
    previous = models.JSONField(_("previous values"), default=dict)
    journal = models.JSONField(default=list)  # the rows that a merge or withdrawal changed, for taking it back
    state = models.CharField(_("state"), max_length=10, choices=State, db_index=True)
    relieves = models.ManyToManyField(Halacha, related_name="+", verbose_name=_("removes a negative from"))
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("author"))
    created_at = models.DateTimeField(_("time"), auto_now_add=True)
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", verbose_name=_("decided by")
    )
    decided_at = models.DateTimeField(_("decided"), null=True)

    class Meta:
        verbose_name = _("edit of a ruling")
        verbose_name_plural = _("edits of rulings")

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.ruling}"
