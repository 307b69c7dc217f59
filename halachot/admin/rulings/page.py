"""The list of rulings, and a ruling's page."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from citations.admin.pages import route
from citations.admin.parameters import numbers
from citations.models import CaseLaw, Citation, Original
from citations.permissions import DECIDE, MAINTAIN, READ, require
from citations.services.intake.originals import path_of
from citations.services.rulings.duplicates import likely_duplicates
from halachot.admin.record_pages import RecordAdmin
from halachot.admin.rulings import editing, merging, scan
from halachot.admin.rulings.citations import cited, citing
from halachot.admin.rulings.forms import PassageForm
from halachot.admin.rulings.publisher import publishers_parts
from halachot.admin.rulings.stages import stages_of
from halachot.admin.rulings.text import marked_paragraphs
from halachot.models import Edit, Halacha
from halachot.services.cases.flags import flags_of
from halachot.templatetags.halachot import cite

LONGEST_FILE_NAME = 150


class TextFilter(admin.SimpleListFilter):
    title = _("text")
    parameter_name = "text"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("stored", _("In the library")), ("missing", _("Not in the library"))]

    def queryset(self, request: HttpRequest, rulings: QuerySet[CaseLaw]) -> QuerySet[CaseLaw]:
        chosen = {"stored": rulings.exclude(fingerprint=""), "missing": rulings.filter(fingerprint="")}
        return chosen.get(self.value() or "", rulings)


@admin.register(CaseLaw)
class RulingAdmin(RecordAdmin):
    template = "halachot/rulings/ruling.html"
    change_list_template = "halachot/rulings/list.html"
    list_display = ["docket", "named", "level", "date", "kind", "halacha_count", "citing_count"]
    list_filter = ["level", "area", "kind", "is_own", "is_draft", "by_ocr", "is_unsettled", TextFilter]
    search_fields = ["pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[CaseLaw]:
        halachot = Halacha.objects.filter(ruling=OuterRef("pk")).values("ruling").annotate(n=Count("pk"))
        citations = Citation.objects.in_text().filter(target=OuterRef("pk"))
        citers = citations.values("target").annotate(n=Count("citing", distinct=True))
        return CaseLaw.objects.annotate(
            halacha_count=Subquery(halachot.values("n")), citing_count=Subquery(citers.values("n"))
        )

    @admin.display(description=_("docket"), ordering="key")
    def docket(self, ruling: CaseLaw) -> str:
        return cite(ruling, short=True)

    @admin.display(description=_("parties"))
    def named(self, ruling: CaseLaw) -> str:
        return Truncator(ruling.parties).chars(80)

    @admin.display(description=_("halachot"))
    def halacha_count(self, ruling: Any) -> int:
        return ruling.halacha_count or 0

    @admin.display(description=_("citing rulings"))
    def citing_count(self, ruling: Any) -> int:
        return ruling.citing_count or 0

    def get_urls(self) -> list[URLPattern]:
        at, name = "<int:object_id>", "citations_caselaw"
        return [
            route(f"{at}/details/", editing.details_view, f"{name}_details", MAINTAIN),
            route(f"{at}/stages/", editing.new_stage_view, f"{name}_new_stage", MAINTAIN),
            route(f"{at}/stages/<int:entry_id>/", editing.stage_view, f"{name}_stage", MAINTAIN),
            route("duplicates/", merging.duplicates_view, f"{name}_duplicates", READ),
            route(f"{at}/distinct/", merging.distinct_view, f"{name}_distinct", MAINTAIN, post=True),
            route(f"{at}/merge/", merging.merge_view, f"{name}_merge", MAINTAIN),
            route(f"{at}/withdraw/", merging.withdraw_view, f"{name}_withdraw", MAINTAIN),
            route(f"{at}/halacha/", editing.add_halacha_view, f"{name}_add_halacha", DECIDE),
            route(f"{at}/originals/<int:original_id>/", original_view, f"{name}_original", READ),
            *scan.urls(),
            *super().get_urls(),
        ]

    def change_view(self, request: Any, object_id: str, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        """Old links, events and edits still lead to a ruling that was merged away or withdrawn."""
        require(request.user, READ)
        if removed := CaseLaw.with_removed.filter(pk__in=numbers([object_id]), removed=True).first():
            return merging.removed_page(request, removed)
        return super().change_view(request, object_id, form_url, extra_context)

    def page_context(self, request: Any, ruling: CaseLaw) -> dict[str, Any]:
        halachot = list(Halacha.objects.with_marks().filter(ruling=ruling).order_by("quote_start", "pk"))
        citations = list(ruling.citations.in_text().defer("proposition").order_by("start", "pk"))
        waiting = Edit.objects.filter(state=Edit.State.WAITING)
        return {
            "title": ruling.docket,
            "ruling": ruling,
            "flag": flags_of([ruling.key])[ruling.key],
            "dockets": ruling.dockets.exclude(key=ruling.key).order_by("key"),
            "originals": [(original, _safe_name(original.name)) for original in ruling.originals.order_by("pk")],
            "paragraphs": list(marked_paragraphs(ruling.text, citations, halachot)),
            "publishers_parts": publishers_parts(ruling.text),
            "halachot": halachot,
            "cites": cited(citations),
            "duplicates": likely_duplicates(ruling),
            "merged_copies": CaseLaw.with_removed.filter(merged_into=ruling).order_by("pk"),
            "stages": stages_of(ruling),
            "waiting_edits": waiting.filter(Q(ruling=ruling) | Q(relieves__ruling=ruling)).distinct(),
            "passage_form": PassageForm(ruling) if request.user.has_perm(DECIDE) else None,
            **citing(request, ruling),
        }


def original_view(request: HttpRequest, object_id: int, original_id: int) -> Any:
    """Only ever a download: the court's HTML must not run in our origin."""
    original = get_object_or_404(Original, pk=original_id, ruling=object_id)
    try:
        file = path_of(original.sha256).open("rb")
    except FileNotFoundError:
        messages.error(request, _("The original file is missing from the data folder. Restore it from a backup."))
        return redirect("admin:citations_caselaw_change", object_id)
    response = FileResponse(
        file, as_attachment=True, filename=_safe_name(original.name), content_type="application/octet-stream"
    )
    response["X-Content-Type-Options"] = "nosniff"
    return response


def _safe_name(name: str) -> str:
    """No folder, no control character, and no direction mark that could disguise the suffix."""
    last = name.replace("\\", "/").rpartition("/")[2]
    kept = "".join(letter if letter.isalnum() or letter in " .-()" else "_" for letter in last)
    return kept[-LONGEST_FILE_NAME:].strip(" .") or "original"
