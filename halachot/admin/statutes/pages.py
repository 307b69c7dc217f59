"""The table of contents, and the page of a law or a section."""

from django.db.models import F
from django.http import HttpResponse
from django.urls import URLPattern
from django.utils.translation import gettext as _

from citations.admin.pages import Request, page, route
from citations.admin.paging import page_of
from citations.errors import InputError
from citations.permissions import DECIDE, MAINTAIN, READ
from citations.statutes import Section, parse_sections
from halachot.admin.statutes import actions
from halachot.models import Amendment, Suggestion
from halachot.services.statutes import contents, suggestions
from halachot.services.statutes.constructions import touched_by

PER_PAGE = 25
MOST_SUGGESTED = 10
IN_FORCE_FIRST = (F("withdrawn_at").desc(nulls_first=True), "-date", "-pk")


def urls() -> list[URLPattern]:
    return [
        route("statutes/", statutes_view, "statutes", READ),
        route("statutes/record/", actions.record_view, "record_amendment", MAINTAIN),
        route("statutes/withdraw/", actions.withdraw_view, "withdraw_amendment", MAINTAIN, post=True),
        route("statutes/keep/", actions.keep_view, "keep_amendment", DECIDE, post=True),
        route("statutes/dismiss/", actions.dismiss_view, "dismiss_suggestion", MAINTAIN, post=True),
        route("statutes/halacha/<int:halacha_id>/answer/", actions.answer_view, "answer_amendment", DECIDE, post=True),
        route("statutes/halacha/<int:halacha_id>/sections/", actions.sections_view, "tie_section", DECIDE, post=True),
    ]


def statutes_view(request: Request) -> HttpResponse:
    asked = request.GET.get("section", "").strip()
    try:
        sections = parse_sections(asked) if asked else []
    except InputError as error:
        return _contents(request, error.translated(_))
    return _section(request, sections[0]) if sections else _contents(request)


def _contents(request: Request, refusal: str = "") -> HttpResponse:
    context = {
        "refusal": refusal,
        "entries": contents.laws(),
        "amendments": Amendment.objects.order_by(*IN_FORCE_FIRST),
        "suggested": suggestions.most_spoken_of(suggestions.waiting(), MOST_SUGGESTED),
    }
    return page(request, "halachot/statutes/contents.html", _("Statutes"), **context)


def _section(request: Request, section: Section) -> HttpResponse:
    touched = touched_by([section])
    of_its_law = Suggestion.objects.filter(key=section.whole_law.key)
    context = {
        "section": section,
        "above": [] if section == section.whole_law else [section.whole_law, *section.wholes],
        "entries": contents.sections_of(section),
        "page": page_of(request, contents.halachot_of(section), PER_PAGE),
        "amendments": Amendment.objects.filter(touched).order_by(*IN_FORCE_FIRST),
        "suggested": suggestions.most_spoken_of(suggestions.waiting().filter(touched), MOST_SUGGESTED),
        "has_suggestions_on_law": section != section.whole_law and (suggestions.waiting() & of_its_law).exists(),
        "form": actions.AmendmentForm(initial={"section": "" if section.is_whole_law else str(section)}),
    }
    return page(request, "halachot/statutes/section.html", str(section), **context)
