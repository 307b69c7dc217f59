from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from citations.models import Citation
from citations.models.choices import TREATMENTS
from halachot.models.choices import CORRECTIONS, EFFECTS
from halachot.models.halacha import Halacha
from halachot.models.reasons import LINK_REASONS
from halachot.terms import Effect


class Link(models.Model):
    """Ties a citation to the halacha that it is about, or to each that a negative or unread one may be about."""

    halacha = models.ForeignKey(
        Halacha, models.PROTECT, related_name="links", verbose_name=_("halacha"), db_index=False
    )
    citation = models.ForeignKey(Citation, models.PROTECT, related_name="links", verbose_name=_("citation"))

    # The matcher's columns.
    matched = models.BooleanField(default=True)  # false when it fits no single halacha
    score = models.FloatField(_("match score"), default=0)
    agrees = models.BooleanField(default=True)
    # Of a quote that joins several rules, the numbers of those that it adopts, from 1. Empty when it is about them all.
    rules = models.CharField(max_length=10, blank=True)
    touched = models.BooleanField(db_default=False, default=False)  # `shared_words` states the rule, with no verdict
    shared_words = models.TextField(_("matching words"), blank=True)
    matcher_version = models.PositiveSmallIntegerField(_("matcher version"), null=True)  # empty if a person added it
    pinned = models.BooleanField(default=False)  # a negative that a rewording must not shake off

    # The language model's columns.
    by_model = models.BooleanField(default=False)  # the matcher did not make this link
    second_opinion = models.JSONField(null=True, blank=True)  # the fields of policy.facts.SecondOpinion

    # The policy's columns.
    treatment = models.CharField(_("treatment"), max_length=20, choices=TREATMENTS, blank=True)
    effect = models.CharField(_("effect"), max_length=10, choices=EFFECTS, default=Effect.NONE.value)
    reason = models.CharField(_("reason"), max_length=30, blank=True)

    # The chair's columns. No rebuild or import writes them.
    correction = models.CharField(_("correction"), max_length=10, choices=CORRECTIONS, blank=True)
    corrected_treatment = models.CharField(max_length=20, choices=TREATMENTS, blank=True)
    corrected_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    corrected_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("corroboration link")
        verbose_name_plural = _("corroboration links")
        constraints = [
            models.UniqueConstraint(fields=["halacha", "citation"], name="one_link_per_halacha_and_citation"),
            models.CheckConstraint(
                condition=Q(correction="") | Q(corrected_by__isnull=False, corrected_at__isnull=False),
                name="a_correction_says_who_and_when",
            ),
            models.CheckConstraint(
                condition=Q(correction__in=["", "dismissed"]) | ~Q(corrected_treatment=""),
                name="a_confirmed_link_has_a_treatment",
            ),
        ]
        indexes = [
            models.Index(fields=["citation"], condition=Q(correction__gt=""), name="corrected_links"),
            models.Index(fields=["halacha", "effect"], name="links_by_effect"),
        ]

    def __str__(self) -> str:
        return f"#{self.pk}"

    @property
    def counted(self) -> bool:
        return self.effect == Effect.COUNTS

    @property
    def is_matched_beside(self) -> bool:
        """Whether its matching words are a whole sentence beside the citation, which the passage may not reach."""
        return self.touched or self.shared_words in (
            *self.citation.sequel.splitlines(),
            *self.citation.nearby.splitlines(),
        )

    @property
    def explanation(self) -> str:
        return str(LINK_REASONS.get(self.reason, self.reason))
