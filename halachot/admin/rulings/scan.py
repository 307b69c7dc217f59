"""The page on which what OCR read stands beside the picture that it was read from."""

from typing import NamedTuple

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, reverse
from django.utils.translation import gettext as _

from citations.admin.pages import Request, page, route
from citations.admin.paging import PARAMETER, page_of
from citations.admin.parameters import numbers
from citations.admin.refusals import refusal_as_message
from citations.errors import InputError
from citations.models import CaseLaw, Confirmation
from citations.permissions import DECIDE, MAINTAIN, READ
from citations.readers.scan_parts import DETAILS, ScanLayout, Strip
from halachot.services.rulings import scan
from halachot.services.rulings.scan import ScanPart

PER_PAGE = 20
WHOLE = 1000  # an address gives heights in thousandths of the page


class ComparedPart(NamedTuple):
    part: ScanPart
    pictures: list[tuple[int, str]]  # each one's page and address
    confirmation: Confirmation | None


def urls() -> list[URLPattern]:
    at, name = "<int:object_id>/scan", "citations_caselaw_scan"
    return [
        route(f"{at}/", scan_view, name, READ),
        route(f"{at}/confirm/", confirm_view, f"{name}_confirm", MAINTAIN, post=True),
        route(f"{at}/withdraw/", withdraw_view, f"{name}_withdraw", DECIDE, post=True),
        route(f"{at}/picture/", picture_view, f"{name}_picture", READ),
    ]


def scan_view(request: Request, object_id: int) -> HttpResponse:
    ruling = _scanned(object_id)
    log = list(ruling.confirmations.select_related("author", "withdrawn_by").order_by("-pk"))
    standing = {one.part: one for one in log if one.withdrawn_at is None}
    parts, layout = scan.parts_of(ruling), scan.layout_of(ruling)
    shown = page_of(request, parts, PER_PAGE)
    return page(
        request,
        "halachot/rulings/scan.html",
        _("Compare with the scan"),
        ruling=ruling,
        dockets=ruling.dockets.order_by("key"),
        compared=[ComparedPart(part, _pictures(ruling, layout, part), standing.get(part.name)) for part in shown],
        parts=shown,
        total=len(parts),
        confirmed=sum(part.name in standing for part in parts),
        pages=[(number, _address(ruling, Strip(number))) for number in layout.pages],
        has_original=scan.has_original(ruling),
        log=log,
        may_withdraw=request.user.has_perm(DECIDE),
    )


def _pictures(ruling: CaseLaw, layout: ScanLayout, part: ScanPart) -> list[tuple[int, str]]:
    """A ruling opens with its docket and what it reviews, and closes with its result and its date."""
    if part.name == DETAILS or hasattr(part.citation, "history"):
        strips = [Strip(number) for number in sorted({layout.pages[0], layout.pages[-1]})]
    else:
        words = part.citation.passage if part.citation else part.words
        strips = layout.strips_of(words, (part.start or 0) / len(ruling.text))
    return [(strip.page, _address(ruling, strip)) for strip in strips]


def _address(ruling: CaseLaw, strip: Strip) -> str:
    place = {"page": strip.page, "top": round(strip.top * WHOLE), "bottom": round(strip.bottom * WHOLE)}
    return reverse("admin:citations_caselaw_scan_picture", args=[ruling.pk], query=place)


def picture_view(request: Request, object_id: int) -> HttpResponse:
    defaults = {"page": 1, "top": 0, "bottom": WHOLE}
    number, top, bottom = ([default, *numbers(request.GET.getlist(name))][-1] for name, default in defaults.items())
    if not (number > 0 and 0 <= top < bottom <= WHOLE):
        raise Http404
    try:
        png = scan.picture_of(_scanned(object_id), Strip(number, top / WHOLE, bottom / WHOLE))
    except InputError as error:
        raise Http404 from error
    return HttpResponse(png, content_type="image/png")


def confirm_view(request: Request, object_id: int) -> HttpResponse:
    ruling = _scanned(object_id)
    with refusal_as_message(request):
        scan.confirm(ruling.pk, request.POST.get("part", ""), request.POST.get("version", ""), request.user)
        return _back(request, ruling, request.POST["part"])
    return _back(request, ruling)


def withdraw_view(request: Request, object_id: int) -> HttpResponse:
    ruling = _scanned(object_id)
    scan.withdraw(ruling.pk, request.POST.get("part", ""), request.user)
    messages.success(request, _("The confirmation was taken back."))
    return _back(request, ruling)


def _back(request: Request, ruling: CaseLaw, part: str = "") -> HttpResponse:
    query = {PARAMETER: request.POST.get("page", "1")}
    return redirect(reverse("admin:citations_caselaw_scan", args=[ruling.pk], query=query, fragment=part or None))


def _scanned(object_id: int) -> CaseLaw:
    return get_object_or_404(CaseLaw, pk=object_id, scan__isnull=False)
