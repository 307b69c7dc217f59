import hashlib
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from citations.models import CaseLaw
from halachot.models.choices import HOLDS, STATUSES
from halachot.terms import RELIABLE, Effect, Standing, Status


class HalachaQuerySet(models.QuerySet["Halacha"]):
    def with_marks(self) -> Self:
        """What every list needs to mark a halacha: its assessment, its open alerts, and what its family says of it."""
        alerts = self.model._meta.get_field("alerts").related_model._default_manager  # type: ignore[union-attr]
        open_alerts = alerts.filter(halacha=OuterRef("pk"), acknowledged_at=None)
        falls = self.model._meta.get_field("falls").related_model._default_manager  # type: ignore[union-attr]
        return self.select_related("ruling", "assessment__family").annotate(
            has_open_alert=Exists(open_alerts),
            has_fallen=Exists(falls.filter(halacha=OuterRef("pk"), effect=Effect.NEGATIVE)),
            may_have_fallen=Exists(falls.filter(halacha=OuterRef("pk")).exclude(effect=Effect.NEGATIVE)),
            family_status=F("assessment__family__decided__review_status"),
        )


class Halacha(models.Model):
    """One legal rule of one ruling. Only the services change it, and each change is a review event."""

    class Role(models.TextChoices):
        HOLDING = "holding", _("Holding")
        INTERPRETIVE = "interpretive", _("Interpretive")
        PROCEDURAL = "procedural", _("Procedural")
        APPLICATION = "application", _("Application")
        OBITER = "obiter", _("Obiter")

    class Origin(models.TextChoices):
        IMPORTED = "imported", _("Imported")
        PERSON = "person", _("Added by a person")
        TEXT = "text", _("Proposed from the ruling's text")
        QUOTED = "quoted", _("Proposed because later rulings quote it")
        POINTERS = "pointers", _("Proposed by a pointer line")

    ruling = models.ForeignKey(CaseLaw, models.PROTECT, related_name="halachot", verbose_name=_("ruling"))
    rule_statement = models.TextField(_("rule"))
    supporting_quote = models.TextField(_("quote"), blank=True)
    quote_start = models.PositiveIntegerField(null=True, editable=False)  # empty when the ruling lacks the quote
    quote_end = models.PositiveIntegerField(null=True, editable=False)
    quote_fault = models.CharField(max_length=10, blank=True, editable=False)  # why the quote is no rule of its ruling
    rule_count = models.PositiveSmallIntegerField(default=1, editable=False)  # the rules that the quote joins
    wording_fault = models.CharField(max_length=10, blank=True, editable=False)  # how the statement leaves the quote
    in_own_words = models.BooleanField(default=False, editable=False)  # the statement is the quote's own words
    read_as = models.CharField(max_length=16, blank=True, default="", editable=False)  # see stamps.wording_stamp
    confirmed_by = models.CharField(max_length=200, blank=True, editable=False)  # who confirmed this wording
    second_wording = models.JSONField(null=True, editable=False)  # see `comparison`
    paragraph = models.CharField(_("paragraph"), max_length=50, blank=True)
    role = models.CharField(_("role"), max_length=20, choices=Role, blank=True)
    tags = models.JSONField(_("tags"), default=list, blank=True)
    corrected_subject = models.CharField(max_length=20, blank=True, default="", editable=False)  # by the chair
    origin = models.CharField(_("origin"), max_length=10, choices=Origin)
    external_id = models.CharField(_("external id"), max_length=200, null=True, blank=True, unique=True)
    # The citation that it was imported under, which finds its ruling when the docket's decisions arrive later.
    imported_case = models.TextField(blank=True, editable=False)
    repeats = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="repetitions", verbose_name=_("repeats the halacha")
    )
    repeats_key = models.CharField(_("repeats the ruling"), max_length=120, blank=True)

    review_status = models.CharField(
        _("status"), max_length=20, choices=STATUSES, default=Status.PENDING.value, editable=False
    )
    reviewer = models.CharField(_("reviewer"), max_length=200, blank=True, editable=False)
    reviewed_at = models.DateTimeField(_("reviewed"), null=True, editable=False)
    automatic = models.BooleanField(_("approved automatically"), default=False, editable=False)
    hold = models.CharField(_("waits because"), max_length=10, choices=HOLDS, blank=True, editable=False)
    edited = models.BooleanField(default=False, editable=False)  # by the chair, so no import rewords it
    answered = models.JSONField(default=list, editable=False)  # see policy.answers
    created_at = models.DateTimeField(_("added"), auto_now_add=True)

    objects = HalachaQuerySet.as_manager()

    class Meta:
        verbose_name = _("halacha")
        verbose_name_plural = _("halachot")
        permissions = [("decide_halacha", "Can decide on halachot and correct their evidence")]
        constraints = [
            models.CheckConstraint(condition=Q(review_status__in=list(STATUSES)), name="halacha_status_is_known"),
            models.CheckConstraint(condition=~Q(rule_statement=""), name="halacha_states_a_rule"),
            models.CheckConstraint(
                condition=Q(review_status="pending_review", reviewed_at__isnull=True)
                | (~Q(review_status="pending_review") & ~Q(reviewer="") & Q(reviewed_at__isnull=False, hold="")),
                name="a_decided_halacha_says_who_and_when",
            ),
            models.CheckConstraint(
                condition=Q(automatic=False) | Q(review_status="approved"), name="only_an_approval_is_automatic"
            ),
        ]
        indexes = [models.Index(fields=["review_status", "hold"])]

    def __str__(self) -> str:
        return Truncator(self.leading_words).chars(90)

    @property
    def has_family_negative(self) -> bool:
        """Whether another member of its family has a negative, and none graver is its own."""
        family = self.assessment.family if hasattr(self, "assessment") else None
        return family is not None and family.doubted_id not in (None, self.pk) and not self.assessment.is_overruled

    @property
    def is_reliable(self) -> bool:
        return self.review_status in RELIABLE

    @property
    def quote_found(self) -> bool:
        return self.quote_start is not None

    @property
    def wording_confirmed(self) -> bool:
        return self.in_own_words or bool(self.confirmed_by) or self.confirmed_by_model

    @property
    def wording_digest(self) -> str:
        return hashlib.sha256(f"{self.rule_statement}\0{self.supporting_quote}".encode()).hexdigest()[:16]

    @property
    def comparison(self) -> dict[str, Any] | None:
        """What the language model said of this very wording: `model`, `faithful`, `quote` and `verified`."""
        said = self.second_wording
        return said if said and said["of"] == self.wording_digest else None

    @property
    def confirmed_by_model(self) -> bool:
        """It lasts only while the model may corroborate, and lifts no fault that was seen without it."""
        said = self.comparison
        if not (said and settings.LLM_MAY_CORROBORATE) or self.wording_fault or self.quote_fault:
            return False
        return bool(said["faithful"] and said["verified"])

    @property
    def standing_fault(self) -> str:
        """The fault for which its wording waits, if it does."""
        if self.wording_confirmed:
            return ""
        said = self.comparison
        return self.wording_fault or ("second_reader" if said and not said["faithful"] else "")

    @property
    def standing(self) -> Standing:
        if self.wording_confirmed:
            return Standing.CONFIRMED
        return Standing.FAULTY if self.standing_fault else Standing.UNCHECKED

    @property
    def quote_leads(self) -> bool:
        """Whether the quote stands for the rule, since nobody has checked the statement against it."""
        return self.quote_found and not self.wording_confirmed

    @property
    def leading_words(self) -> str:
        """What to show, copy or check as the rule."""
        return self.supporting_quote if self.quote_leads else self.rule_statement
