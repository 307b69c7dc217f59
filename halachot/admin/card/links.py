"""The pages on which the chair corrects one of a card's links, or adds one."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import F, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from citations.admin.pages import Request
from citations.admin.paging import page_of
from citations.admin.parameters import posted
from citations.admin.refusals import refusal_on_form
from citations.errors import InputError
from citations.models import Citation
from citations.services.rulings.naming import rulings_named
from halachot.admin.card.link_forms import CorrectionForm, FoundCitationForm, PastedPassageForm, citations_of
from halachot.admin.card.page import Card
from halachot.admin.consequences import named
from halachot.models import Halacha, Link, ReviewEvent
from halachot.services.card import corrections
from halachot.services.card.corrections import Events
from halachot.terms import AGAINST, Effect

PER_PAGE = 10


def correct_view(request: Request, halacha_id: int, link_id: int) -> HttpResponse:
    card = Card(request, get_object_or_404(Halacha, pk=halacha_id).pk)
    link = card.halacha.links.select_related("citation__citing").filter(pk=link_id).first()
    if link is None:
        messages.error(request, _("This link no longer exists. Open the halacha again."))
        return _back(card)
    form = CorrectionForm(link, posted(request))
    if _saved(card, form, lambda **signed: _correct(link, form.cleaned_data, signed)):
        return _back(card)
    return card.render("correct", _("Correct a link"), {"form": form, "link": link})


def add_view(request: Request, halacha_id: int) -> HttpResponse:
    card = Card(request, get_object_or_404(Halacha, pk=halacha_id).pk)
    pastes = "pasted-passage" in request.POST
    found = FoundCitationForm(card.halacha, None if pastes else posted(request))
    pasted = PastedPassageForm(request.POST if pastes else None)
    form = pasted if pastes else found
    if _saved(card, form, lambda **signed: _add(halacha_id, form.cleaned_data, signed)):
        return _back(card)
    unlinked = page_of(request, _unlinked(request, card.halacha), PER_PAGE)
    return card.render("add_link", _("Add a link"), {"found": found, "pasted": pasted, "page": unlinked})


def _correct(link: Link, values: dict[str, Any], signed: dict[str, Any]) -> Events:
    treatment = values["treatment"]
    if values["action"] == "dismiss":
        return corrections.dismiss(link.pk, **signed)
    if values["action"] == "dismiss_everywhere":
        return corrections.dismiss_everywhere(link.pk, **signed)
    if values["action"] == "assign" or values["halacha"] not in (None, link.halacha):  # whichever button saved it
        return corrections.assign(link.pk, values["halacha"].pk, treatment=treatment, **signed)
    return corrections.correct_treatment(link.pk, treatment, **signed)


def _add(halacha_id: int, values: dict[str, Any], signed: dict[str, Any]) -> Events:
    if "passage" in values:
        return corrections.link_passage(halacha_id, values["citing"], values["passage"], values["treatment"], **signed)
    return corrections.link_citation(halacha_id, values["citation"].pk, values["treatment"], **signed)


def _unlinked(request: Request, halacha: Halacha) -> QuerySet[Citation]:
    citations = citations_of(halacha).exclude(links__halacha=halacha).select_related("citing")
    if case := request.GET.get("citing", "").replace("\0", "").strip():
        try:
            citations = citations.filter(citing__in=rulings_named(case[:500]))
        except InputError as error:
            messages.warning(request, error.translated(_))
    return citations.order_by(F("citing__date").desc(nulls_last=True), "pk")


def _saved(card: Card, form: forms.Form, save: Callable[..., Events]) -> bool:
    """A refusal is added to the form, which keeps what she typed."""
    request = card.request
    if form.is_valid():
        with refusal_on_form(form):
            events = save(actor=request.user, version=request.POST.get("version", ""), note=form.cleaned_data["note"])
            _tell(card, events)
    return form.is_valid()


def _tell(card: Card, events: Events) -> None:
    request, halacha = card.request, Halacha.objects.get(pk=card.halacha.pk)
    here, *elsewhere = events
    told = _("The correction was saved, and the halacha was assessed again.")
    if halacha.review_status != card.halacha.review_status:
        told += " " + _("Its status is now: %(status)s.") % {"status": halacha.get_review_status_display()}
    messages.success(request, told)
    moved_to = [event.halacha_id for event in elsewhere if event.action == ReviewEvent.Action.MOVE_LINK_IN]
    released = [event.halacha_id for event in elsewhere if event.halacha_id not in moved_to]
    if moved_to:
        messages.info(request, _("The passage was moved to %(halachot)s.") % {"halachot": named(moved_to)})
    if released:
        messages.info(request, _("The passage was also taken off: %(halachot)s.") % {"halachot": named(released)})
    if warning := _what_remains(halacha, here.snapshot["corrected_citation"]):
        messages.warning(request, warning)


def _what_remains(halacha: Halacha, citation_id: int) -> str:
    """A ruling may cite the halacha again, where her correction did not reach."""
    citing = Citation.objects.select_related("citing").get(pk=citation_id).citing
    effects = dict(halacha.links.filter(citation__citing=citing).values_list("citation", "effect"))
    corrected = effects.pop(citation_id, Effect.NONE)
    if corrected not in AGAINST and any(effect in AGAINST for effect in effects.values()):
        return _("%(docket)s still weighs against it, through another mention.") % {"docket": citing.docket}
    if corrected == Effect.NONE and Effect.COUNTS in effects.values():
        return _("%(docket)s still counts as a source, through another mention.") % {"docket": citing.docket}
    return ""


def _back(card: Card) -> HttpResponse:
    return redirect(reverse("admin:halachot_halacha_change", args=[card.halacha.pk]) + card.params)
