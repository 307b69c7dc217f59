"""A halacha's whole family, and the buttons that join and part."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from citations.admin.pages import Request, sent_from
from citations.admin.paging import page_of
from citations.admin.parameters import numbers
from citations.admin.refusals import refusal_as_message
from citations.permissions import DECIDE
from halachot.admin.card.page import Card
from halachot.admin.families.lookalikes import lookalikes
from halachot.admin.families.panel import FamilyPanel
from halachot.models import Halacha
from halachot.services.card import tying
from halachot.services.card.undo import last_action
from halachot.services.families import kin

PER_PAGE = 25
LOOKALIKES = 8


def family_view(request: Request, halacha_id: int) -> HttpResponse:
    get_object_or_404(Halacha, pk=halacha_id)
    card = Card(request, halacha_id)
    context: dict[str, Any] = {
        "lookalikes": lookalikes(card.halacha, LOOKALIKES),
        "last_action": last_action(request.user) if request.user.has_perm(DECIDE) else None,
    }
    if family := card.halacha.assessment.family:
        others = kin.members_of(family).exclude(pk=halacha_id).order_by("-date", "pk")
        shown = page_of(request, others.values_list("pk", flat=True), PER_PAGE)
        context |= {"page": shown, "family": FamilyPanel(card.halacha, family, list(shown))}
    return card.render("family", _("The family of halacha %(id)s") % {"id": halacha_id}, context)


def join_view(request: Request, halacha_id: int) -> HttpResponse:
    get_object_or_404(Halacha, pk=halacha_id)
    other = numbers([request.POST.get("other", "").strip().lstrip("#")])
    with refusal_as_message(request):
        tying.join(halacha_id, other[0] if other else 0, request.user)
        messages.success(
            request, _("Halachot %(id)s and %(other)s are now one family.") % {"id": halacha_id, "other": other[0]}
        )
    return redirect(sent_from(request))


def part_view(request: Request, halacha_id: int) -> HttpResponse:
    get_object_or_404(Halacha, pk=halacha_id)
    with refusal_as_message(request):
        tying.part(halacha_id, request.user)
        messages.success(request, _("Halacha %(id)s was parted from its family.") % {"id": halacha_id})
    return redirect(sent_from(request))
