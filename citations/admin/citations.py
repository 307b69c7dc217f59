"""The lists of citations, case history and second readings."""

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from citations.admin.base import LATEST_FIRST
from citations.admin.case_links import case_url
from citations.admin.search import DocketSearchAdmin
from citations.models import CaseHistory, CaseLaw, Citation, SecondReading


def ruling_link(ruling: CaseLaw, citation_id: int | None = None) -> str:
    """To its page, and there to the citation's place in the text."""
    url = reverse("admin:citations_caselaw_change", args=[ruling.pk])
    place = f"#citation-{citation_id}" if citation_id else ""
    return format_html('<a href="{}{}"><bdi class="nowrap">{}</bdi></a>', url, place, ruling.docket)


def cited_link(citation: Citation) -> str:
    if citation.target:
        return ruling_link(citation.target)
    docket = format_html('<bdi class="nowrap">{}</bdi>', citation)
    return format_html('<a href="{}">{}</a>', case_url(citation.key), docket) if citation.key else docket


@admin.register(Citation)
class CitationAdmin(DocketSearchAdmin):
    list_display = ["record_number", "citing_ruling", "cited", "resolution", "treatment", "voice", "cue", "form"]
    list_filter = ["treatment", "unread", "resolution", "voice", "form", "doubtful", "origin"]
    search_fields = ["citing", "base_key"]
    ordering = [LATEST_FIRST]
    sortable_by = ()
    fields = [
        *("citing_ruling", "cited", "cited_date", "parties", "resolution", "form", "origin", "passage", "proposition"),
        *("voice", "treatment", "unread", "cue", "doubtful", "second_treatment"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Citation]:
        # Fetched apart, so that the database pages the citations before it looks at any ruling.
        return Citation.objects.in_text().prefetch_related("citing", "target")

    @admin.display(description=_("citing ruling"))
    def citing_ruling(self, citation: Citation) -> str:
        return ruling_link(citation.citing, citation.pk)

    @admin.display(description=_("cited ruling"))
    def cited(self, citation: Citation) -> str:
        return cited_link(citation)


@admin.register(CaseHistory)
class CaseHistoryAdmin(DocketSearchAdmin):
    list_display = ["later", "earlier", "outcome", "resolution", "source"]
    fields = ["later", "earlier", "outcome", "resolution", "source"]
    list_display_links = None
    list_filter = ["outcome", "corrected", "citation__resolution"]
    search_fields = ["citation__citing", "citation__base_key"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[CaseHistory]:
        # As a join, this has SQLite walk every citation.
        standing = CaseHistory.objects.exclude(Exists(Citation.objects.filter(pk=OuterRef("citation"), retired=True)))
        return standing.select_related("citation__citing", "citation__target")

    @admin.display(description=_("The later ruling"))
    def later(self, entry: CaseHistory) -> str:
        return ruling_link(entry.citation.citing)

    @admin.display(description=_("The earlier decision"))
    def earlier(self, entry: CaseHistory) -> str:
        return cited_link(entry.citation)

    @admin.display(description=_("resolution"))
    def resolution(self, entry: CaseHistory) -> str:
        return entry.citation.get_resolution_display()

    @admin.display(description=_("origin"))
    def source(self, entry: CaseHistory) -> str:
        return gettext("set by a person") if entry.corrected else gettext("Read from the text")


@admin.register(SecondReading)
class SecondReadingAdmin(DocketSearchAdmin):
    list_display = ["asked_at", "citing_ruling", "cited", "result", "treatment", "finding", "model_name"]
    list_filter = ["result", "treatment", "model_name"]
    list_select_related = ["citation__citing", "citation__target"]
    search_fields = ["citation__citing", "citation__base_key"]
    fields = [
        *("asked_at", "citing_ruling", "cited", "result", "treatment"),
        *("failure_told", "quote", "reply", "model_name"),
    ]

    @admin.display(description=_("citing ruling"))
    def citing_ruling(self, reading: SecondReading) -> str | None:
        return ruling_link(reading.citation.citing, reading.citation_id) if reading.citation else None

    @admin.display(description=_("cited ruling"))
    def cited(self, reading: SecondReading) -> str | None:
        return cited_link(reading.citation) if reading.citation else None

    @admin.display(description=_("Quote or failure"))
    def finding(self, reading: SecondReading) -> str:
        return reading.explanation or Truncator(reading.quote or reading.reply).chars(150)

    @admin.display(description=_("Failure"))
    def failure_told(self, reading: SecondReading) -> str:
        return reading.explanation
