"""The list of corroboration links. They are corrected on their halacha's card."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from citations.admin.citations import ruling_link
from citations.admin.search import DocketSearchAdmin
from halachot.admin.rows import marked_halacha
from halachot.models import Link
from halachot.templatetags.halachot import effect_badge
from halachot.templatetags.passages import passage

COLUMNS = ["marked", "citing_ruling", "treatment", "weight", "why", "correction"]


@admin.register(Link)
class LinkAdmin(DocketSearchAdmin):
    list_display = ["record_number", *COLUMNS]
    list_filter = ["effect", "treatment", "correction", "halacha__review_status"]
    search_fields = ["halacha__ruling", "citation__citing"]
    fields = [*COLUMNS, "citing_passage", "score", "shared_words", "matcher_version"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Link]:
        return Link.objects.prefetch_related(marked_halacha(), "citation__citing")

    @admin.display(description=_("halacha"))
    def marked(self, link: Link) -> str:
        return render_to_string("halachot/audit/halacha.html", {"halacha": link.halacha})

    @admin.display(description=_("citing ruling"))
    def citing_ruling(self, link: Link) -> str:
        return ruling_link(link.citation.citing, link.citation_id)

    @admin.display(description=_("effect"))
    def weight(self, link: Link) -> str:
        return effect_badge(link.effect)

    @admin.display(description=_("reason"))
    def why(self, link: Link) -> str:
        return link.explanation

    @admin.display(description=_("passage"))
    def citing_passage(self, link: Link) -> str:
        return passage(link.citation)
