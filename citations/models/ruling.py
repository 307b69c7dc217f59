import re

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from citations.models.choices import AREAS, KINDS, LEVELS
from citations.parsing import format_date, format_key
from citations.terms import Level


class InLibrary(models.Manager["CaseLaw"]):
    def get_queryset(self) -> models.QuerySet["CaseLaw"]:
        return super().get_queryset().filter(removed=False)


class WithRemoved(models.Manager["CaseLaw"]):
    """Also the rulings that were merged away or withdrawn."""


class CaseLaw(models.Model):
    """One decision of a court or committee. Until its text arrives it is a placeholder."""

    key = models.CharField(_("docket"), max_length=120, db_index=True, help_text=_("The first of its dockets."))
    court = models.CharField(_("court"), max_length=300, blank=True)
    level = models.PositiveSmallIntegerField(_("forum"), choices=LEVELS, default=Level.UNKNOWN.value)
    venue = models.CharField(_("district"), max_length=60, blank=True)
    date = models.DateField(_("date"), null=True, blank=True, db_index=True)
    kind = models.CharField(_("kind of decision"), max_length=20, choices=KINDS, blank=True)
    parties = models.TextField(_("parties"), blank=True)
    party_names = models.TextField(blank=True, editable=False)
    panel = models.TextField(_("panel"), blank=True)
    area = models.CharField(_("practice area"), max_length=20, choices=AREAS, blank=True)
    is_own = models.BooleanField(_("the committee's own decision"), default=False)
    is_draft = models.BooleanField(_("draft"), default=False, help_text=_("A draft never counts as a source."))
    by_ocr = models.BooleanField(_("read by OCR"), default=False, editable=False)  # see Scan and Confirmation
    corrected = models.JSONField(default=list, editable=False)  # fields that a person set, and reading leaves alone

    fingerprint = models.CharField(max_length=64, blank=True, editable=False)  # of the text; empty for a placeholder
    reader_version = models.CharField(max_length=20, blank=True, editable=False, db_index=True)
    # Both follow from dockets and case history; see services.litigation.
    litigation = models.CharField(max_length=120, editable=False, db_index=True)
    is_unsettled = models.BooleanField(_("reversed or remanded on appeal"), default=False, editable=False)
    # The first person or company among its parties, by which its other stages are found; see services.graph.presuming.
    litigant = models.CharField(max_length=120, blank=True, default="", editable=False, db_index=True)
    needs_rebuild = models.BooleanField(default=True, editable=False)
    created_at = models.DateTimeField(_("added"), auto_now_add=True)

    # A ruling that was merged away or withdrawn keeps its row, for the audit and so that the step can be taken back.
    removed = models.BooleanField(default=False, editable=False)
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, editable=False, related_name="+")
    distinct_from = models.ManyToManyField("self", editable=False)  # a person's word that they are not copies

    objects = InLibrary()
    with_removed = WithRemoved()

    class Meta:
        verbose_name = _("ruling")
        verbose_name_plural = _("rulings")
        permissions = [
            ("read_library", "Can read the library and its audit trail"),
            ("maintain_library", "Can import, rebuild and correct rulings"),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(key__contains="|"), name="ruling_has_a_docket"),
            models.UniqueConstraint(fields=["fingerprint"], condition=~Q(fingerprint=""), name="one_ruling_per_text"),
        ]
        indexes = [
            models.Index(fields=["fingerprint"]),
            models.Index(fields=["id"], condition=Q(needs_rebuild=True), name="ruling_needs_rebuild"),
            models.Index(fields=["id"], condition=Q(is_own=True), name="own_decisions"),
        ]

    def __str__(self) -> str:
        return f"{self.docket} {self.parties}".strip()

    @property
    def docket(self) -> str:
        return format_key(self.key)

    @property
    def full_citation(self) -> str:
        """As an Israeli decision cites it: docket, parties, date."""
        return self.citation_at("")

    def citation_at(self, paragraph: str) -> str:
        """The full citation, with a pinpoint before the date. One that names its own unit, such as a page, stays."""
        pinpoint = paragraph.strip().rstrip(".")
        if pinpoint and not re.match(r"[א-ת]{3}|עמ|ס'", pinpoint):  # a word, "p." or "s."
            pinpoint = f"{'פסקאות' if re.search('[-–,]', pinpoint) else 'פסקה'} {pinpoint}"  # paragraphs, paragraph
        cited = f"{self}, {pinpoint}" if pinpoint else str(self)
        return f"{cited} ({format_date(self.date)})" if self.date else cited

    @property
    def is_placeholder(self) -> bool:
        return not self.fingerprint

    @property
    def is_binding(self) -> bool:
        """Only the Supreme Court binds; a lower court guides (Basic Law: The Judiciary, section 20)."""
        return self.level == Level.SUPREME

    @property
    def is_courts_but_own(self) -> bool:
        """A court's ruling that is marked as the committee's own was probably marked by mistake."""
        return self.is_own and self.level not in (Level.COMMITTEE, Level.UNKNOWN)

    @property
    def text(self) -> str:
        return "" if self.is_placeholder else self.body.text


class RulingText(models.Model):
    """Kept apart from the ruling so that lists, joins and locks never carry it."""

    ruling = models.OneToOneField(CaseLaw, models.PROTECT, primary_key=True, related_name="body")
    text = models.TextField()

    def __str__(self) -> str:
        return str(self.ruling)


class Docket(models.Model):
    """A ruling may have several dockets, and a docket several rulings."""

    ruling = models.ForeignKey(CaseLaw, models.CASCADE, related_name="dockets")
    key = models.CharField(max_length=120, db_index=True)
    base_key = models.CharField(max_length=120, db_index=True)  # the key without its venue
    number = models.CharField(max_length=30, db_index=True, default="")  # and without its proceeding type

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ruling", "key"], name="one_docket_per_ruling_and_key")]

    def __str__(self) -> str:
        return format_key(self.key)


class Original(models.Model):
    """A file as it was imported. A ruling that came in two formats has two."""

    ruling = models.ForeignKey(CaseLaw, models.PROTECT, related_name="originals")
    name = models.TextField(_("file name"))
    sha256 = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return self.name
