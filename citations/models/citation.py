from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from citations.models.choices import FORMS, RESOLUTIONS, TREATMENTS, UNREAD, VOICES
from citations.models.ruling import CaseLaw
from citations.parsing import format_key
from citations.terms import Form, Resolution, Treatment, Voice


class CitationQuerySet(models.QuerySet["Citation"]):
    def in_text(self) -> Self:
        """What a reader of the ruling would call its citations."""
        return self.filter(retired=False).exclude(origin=Citation.Origin.HISTORY)


class Citation(models.Model):
    """One place where a ruling refers to another."""

    class Origin(models.TextChoices):
        READER = "reader", _("Read from the text")
        PERSON = "person", _("Added by a person")
        HISTORY = "history", _("Case history")

    citing = models.ForeignKey(CaseLaw, models.PROTECT, related_name="citations", verbose_name=_("citing ruling"))
    origin = models.CharField(_("origin"), max_length=10, choices=Origin, default=Origin.READER)
    start = models.PositiveIntegerField(null=True)
    end = models.PositiveIntegerField(null=True)
    form = models.CharField(_("form"), max_length=10, choices=FORMS, default=Form.FULL.value)
    retired = models.BooleanField(default=False)  # a newer reader no longer finds it; corrections may still rest on it
    reader_version = models.CharField(max_length=20, blank=True)

    key = models.CharField(_("cited docket"), max_length=120, blank=True)
    base_key = models.CharField(max_length=120, blank=True)
    # Only of what may be a negative, which must find its ruling under another proceeding type too.
    number = models.CharField(max_length=30, blank=True, default="")
    possible_keys = models.TextField(blank=True)  # a line each, for such a short form that is unresolved
    venue = models.CharField(max_length=60, blank=True)
    cited_date = models.DateField(_("cited date"), null=True, blank=True)
    parties = models.TextField(_("parties"), blank=True)
    pinpoint = models.TextField(blank=True)  # paragraph numbers, separated by spaces
    resolution = models.CharField(_("resolution"), max_length=20, choices=RESOLUTIONS, default=Resolution.MISSING.value)
    target = models.ForeignKey(
        CaseLaw, models.PROTECT, null=True, blank=True, related_name="cited_by", verbose_name=_("cited ruling")
    )

    voice = models.CharField(_("voice"), max_length=10, choices=VOICES, default=Voice.COURT.value)
    treatment = models.CharField(_("treatment"), max_length=20, choices=TREATMENTS, default=Treatment.MENTIONED.value)
    unread = models.CharField(_("unread discussion"), max_length=10, choices=UNREAD, blank=True, default="")
    cue = models.TextField(_("deciding words"), blank=True)
    cue_start = models.PositiveIntegerField(null=True)
    compare = models.BooleanField(default=False)
    doubtful = models.BooleanField(_("doubtful wording"), default=False)
    reported = models.BooleanField(default=False)
    overruled_by = models.CharField(max_length=120, blank=True)

    # The language model's answers under version 0.1. They still hold; newer ones are on the candidate.
    second_treatment = models.CharField(_("second reader"), max_length=20, choices=TREATMENTS, blank=True)
    second_quote = models.TextField(blank=True)
    second_stamp = models.CharField(max_length=64, blank=True)  # the model and prompt that read it

    passage_start = models.PositiveIntegerField(null=True)
    passage = models.TextField(_("passage"), blank=True)
    proposition = models.TextField(_("proposition"), blank=True, help_text=_("What the citation is cited for."))
    subject = models.CharField(max_length=20, blank=True, default="", editable=False)  # if the proposition shows one
    sequel = models.TextField(blank=True, editable=False)  # see passages.Passage
    nearby = models.TextField(blank=True, editable=False)
    unjudged = models.TextField(blank=True, editable=False, db_default="")
    former_law = models.BooleanField(default=False, editable=False)  # its passage tells the rule as the law that was

    objects = CitationQuerySet.as_manager()

    class Meta:
        verbose_name = _("citation")
        verbose_name_plural = _("citations")
        constraints = [
            models.UniqueConstraint(
                fields=["citing", "start", "key"],  # the dockets of a range share one place
                condition=Q(origin="reader", retired=False),
                name="one_citation_per_place",
            ),
            models.CheckConstraint(condition=~Q(target=F("citing")), name="no_ruling_cites_itself"),
            models.CheckConstraint(
                condition=Q(resolution="resolved", target__isnull=False)
                | (~Q(resolution="resolved") & Q(target__isnull=True)),
                name="only_a_resolved_citation_has_a_target",
            ),
        ]
        indexes = [
            models.Index(fields=["base_key"]),
            models.Index(fields=["target", "citing"], name="citers_of_a_ruling"),
            models.Index(
                fields=["number", "treatment", "origin"], condition=Q(number__gt=""), name="citation_by_number"
            ),
            models.Index(fields=["resolution", "retired"], condition=Q(unread__gt=""), name="unread_citations"),
            models.Index(fields=["id"], condition=Q(possible_keys__gt=""), name="citation_with_possible_keys"),
            models.Index(
                fields=["resolution", "treatment", "voice", "form", "doubtful", "origin", "retired"],
                name="citation_filters",
            ),
            models.Index(fields=["resolution", "key", "citing", "subject"], name="citation_for_missing_rulings"),
        ]

    def __str__(self) -> str:
        return format_key(self.key) if self.key else self.words

    @property
    def words(self) -> str:
        """The docket number or short reference, as the passage has it."""
        if self.start is None or self.end is None or self.passage_start is None:
            return ""
        return self.passage[self.start - self.passage_start : self.end - self.passage_start]


class Candidate(models.Model):
    """A stored ruling that a citation may be about: its target, or one of several."""

    citation = models.ForeignKey(Citation, models.CASCADE, related_name="candidates", db_index=False)
    ruling = models.ForeignKey(CaseLaw, models.CASCADE, related_name="candidacies")
    # What the citation was last matched against. Emptying it asks the next rebuild to match again.
    matched_as = models.CharField(max_length=16, blank=True)
    # What the language model found in the discussion, and a digest of the model, the prompt and the rules that it saw.
    second_reading = models.JSONField(null=True, blank=True)
    read_as = models.CharField(max_length=16, blank=True, default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["citation", "ruling"], name="one_candidate_per_pair")]

    def __str__(self) -> str:
        return f"{self.citation} → {self.ruling}"
