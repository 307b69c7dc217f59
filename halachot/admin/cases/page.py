"""A case's page, and its two buttons."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.translation import gettext as _

from citations.admin.case_links import case_url
from citations.admin.pages import Request, page, route, sent_from
from citations.admin.paging import page_of
from citations.admin.parameters import numbers
from citations.admin.refusals import refusal_as_message
from citations.errors import InputError
from citations.parsing import format_key
from citations.permissions import DECIDE, READ
from halachot.services.card.undo import last_action
from halachot.services.cases.corrections import correct_citation
from halachot.services.cases.new_halacha import halacha_from_citation
from halachot.services.cases.report import CaseReport, key_of

PER_PAGE = 15


def urls() -> list[URLPattern]:
    return [
        route("case/", case_view, "halachot_case", READ),
        route("case/citation/<int:citation_id>/halacha/", new_halacha_view, "halachot_case_halacha", DECIDE, post=True),
        route("case/citation/<int:citation_id>/correct/", correct_view, "halachot_case_correct", DECIDE, post=True),
    ]


def case_view(request: Request) -> HttpResponse:
    asked = request.GET.get("key", "")
    if not asked.strip():
        return page(request, "halachot/cases/unknown.html", _("A cited case"))
    try:
        report = CaseReport(key_of(asked))
    except InputError as error:
        response = page(request, "halachot/cases/unknown.html", _("A cited case"), refusal=error.translated(_))
        response.status_code = 404
        return response
    shown = page_of(request, range(report.passage_count), PER_PAGE)
    context = {
        "report": report,
        "case": report.case,
        "other_dockets": [format_key(key) for key in report.case.keys[1:]],
        "page": shown,
        "may_decide": request.user.has_perm(DECIDE),
        "last_action": last_action(request.user) if request.user.has_perm(DECIDE) else None,
        "passages": report.passages(slice((shown.number - 1) * PER_PAGE, shown.number * PER_PAGE)),
    }
    return page(request, "halachot/cases/case.html", report.case.docket, **context)


def new_halacha_view(request: Request, citation_id: int) -> HttpResponse:
    with refusal_as_message(request):
        key = key_of(request.POST.get("key", ""))
        halacha, is_new = halacha_from_citation(key, citation_id, request.user)
        said = _("Halacha %(id)s was added, and is pending.") if is_new else _("This rule is already halacha %(id)s.")
        messages.success(request, said % {"id": halacha.pk})
        return redirect(case_url(key))
    return redirect(sent_from(request))


def correct_view(request: Request, citation_id: int) -> HttpResponse:
    treatment = request.POST.get("treatment", "")
    with refusal_as_message(request):
        correct_citation(citation_id, treatment, request.user, max(numbers(request.POST.getlist("seen")), default=0))
        messages.success(request, _("The correction was saved.") if treatment else _("The correction was taken back."))
    return redirect(sent_from(request))
