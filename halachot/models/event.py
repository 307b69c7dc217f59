from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from citations.models import CitationCorrection
from halachot.models.choices import STATUSES
from halachot.models.halacha import Halacha
from halachot.models.run import RebuildRun


class ReviewEvent(models.Model):
    """One thing that happened to a halacha. Triggers in the database refuse any change or deletion.

    A correction on a case's page has no halacha and no status. Its wording is the cited docket, and the passage.
    """

    class Action(models.TextChoices):
        IMPORT = "import", pgettext_lazy("event", "Imported")
        CREATE = "create", pgettext_lazy("event", "Added")
        REWORD = "reword", pgettext_lazy("event", "Reworded by an import")
        MOVE = "move", pgettext_lazy("event", "Moved to another decision in the docket")
        MERGE = "merge", pgettext_lazy("event", "Moved by a merge of rulings, or its taking back")
        WITHDRAW = "withdraw", pgettext_lazy("event", "Withdrawn with its ruling")
        AUTO_APPROVE = "auto_approve", pgettext_lazy("event", "Approved by corroboration")
        DEMOTE = "demote", pgettext_lazy("event", "Demoted")
        APPROVE = "approve", pgettext_lazy("event", "Approved")
        REJECT = "reject", pgettext_lazy("event", "Rejected")
        PUBLISH = "publish", pgettext_lazy("event", "Published")
        REOPEN = "reopen", pgettext_lazy("event", "Reopened")
        DEFER = "defer", pgettext_lazy("event", "Deferred")
        EDIT = "edit", pgettext_lazy("event", "Edited")
        CONFIRM_WORDING = "confirm_wording", pgettext_lazy("event", "Wording confirmed")
        UNDO = "undo", pgettext_lazy("event", "Action undone")
        CORRECT = "correct", pgettext_lazy("event", "Link corrected")
        CORRECT_CASE = "correct_case", pgettext_lazy("event", "Treatment of a case corrected")
        MOVE_LINK_OUT = "move_link_out", pgettext_lazy("event", "Link moved to another halacha")
        MOVE_LINK_IN = "move_link_in", pgettext_lazy("event", "Link moved from another halacha")
        ACKNOWLEDGE = "acknowledge", pgettext_lazy("event", "Alert acknowledged")
        JOIN = "join", pgettext_lazy("event", "Joined to a family")
        PART = "part", pgettext_lazy("event", "Parted from its family")
        SET_SUBJECT = "set_subject", pgettext_lazy("event", "Subject corrected")
        TAG = "tag", pgettext_lazy("event", "Tags changed")
        STILL_GOOD = "still_good", pgettext_lazy("event", "Held still good after an amendment")
        SUPERSEDED = "superseded", pgettext_lazy("event", "Held superseded by an amendment")
        TIE_SECTION = "tie_section", pgettext_lazy("event", "Tied to a section")
        UNTIE_SECTION = "untie_section", pgettext_lazy("event", "Untied from a section")

    DECISIONS = (
        *(Action.APPROVE, Action.REJECT, Action.PUBLISH, Action.REOPEN, Action.DEFER),
        *(Action.EDIT, Action.CONFIRM_WORDING),
    )
    CORRECTIONS = (Action.CORRECT, Action.MOVE_LINK_OUT, Action.MOVE_LINK_IN)
    # What else the chair says of a halacha as it is worded.
    FINDINGS = (
        *(Action.STILL_GOOD, Action.SUPERSEDED, Action.TIE_SECTION, Action.UNTIE_SECTION),
        *(Action.JOIN, Action.PART),
    )

    class Rejection(models.TextChoices):
        NOT_A_RULE = "not_a_rule", _("Not a legal rule")
        MISSTATES = "misstates", _("Misstates the ruling")
        DUPLICATE = "duplicate", _("Duplicates another halacha")
        BAD_LAW = "bad_law", _("No longer good law")
        IRRELEVANT = "irrelevant", _("Not relevant to the committee")

    halacha = models.ForeignKey(Halacha, models.PROTECT, null=True, related_name="events", verbose_name=_("halacha"))
    correction = models.ForeignKey(CitationCorrection, models.PROTECT, null=True, related_name="+", db_index=False)
    created_at = models.DateTimeField(_("time"), default=timezone.now, db_index=True)
    action = models.CharField(_("action"), max_length=20, choices=Action, db_index=True)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    actor_name = models.CharField(_("actor"), max_length=200)
    automatic = models.BooleanField(_("automatic"), default=False)
    old_status = models.CharField(_("old status"), max_length=20, choices=STATUSES, blank=True)
    new_status = models.CharField(_("new status"), max_length=20, choices=STATUSES)
    rejection = models.CharField(_("reason for rejecting"), max_length=20, choices=Rejection, blank=True)
    reason = models.TextField(_("reason"), blank=True)
    run = models.ForeignKey(RebuildRun, models.PROTECT, null=True, related_name="events", verbose_name=_("rebuild run"))
    undoes = models.OneToOneField("self", models.PROTECT, null=True, related_name="undone_by")
    # The first event of the person's action that made or caused this one; empty in that first event.
    part_of = models.ForeignKey("self", models.PROTECT, null=True, related_name="parts")
    rule_statement = models.TextField(_("rule"))
    supporting_quote = models.TextField(_("quote"), blank=True)
    before = models.JSONField(default=dict)  # what undoing it restores
    snapshot = models.JSONField(_("evidence"), default=dict)  # see services.audit.events.snapshots

    class Meta:
        verbose_name = _("review event")
        verbose_name_plural = _("review events")
        # An event's row is long, so the audit's counts are answered from these alone.
        indexes = [
            models.Index(
                fields=["created_at", "action", "old_status", "new_status", "automatic", "actor_name"],
                name="event_filters",
            ),
            models.Index(fields=["action", "halacha"], name="event_by_action_and_halacha"),
            models.Index(fields=["actor", "id"], condition=Q(part_of=None), name="actions_by_actor"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(automatic=False)
                | Q(action="auto_approve", old_status="pending_review", new_status="approved")
                | Q(action="demote", old_status="approved", new_status="pending_review"),
                name="two_automatic_transitions",
            ),
            models.CheckConstraint(
                condition=Q(halacha__isnull=False) | Q(correction__isnull=False), name="an_event_is_of_something"
            ),
        ]

    def __str__(self) -> str:
        return f"#{self.pk} {self.get_action_display()}"

    @property
    def its_halacha(self) -> Halacha:
        """For a kind of event that always has one."""
        if self.halacha is None:
            raise Halacha.DoesNotExist
        return self.halacha
