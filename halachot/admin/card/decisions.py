"""What the card's buttons do: decide, and go to the next or the previous card."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from citations.admin.pages import Request
from citations.admin.parameters import numbers
from citations.errors import InputError
from citations.permissions import DECIDE, require
from halachot.admin.card.forms import RejectionForm, WordingForm
from halachot.admin.card.page import Card, draw_card
from halachot.admin.consequences import named
from halachot.admin.queue.bulk import versions_in
from halachot.admin.queue.filters import Queue
from halachot.models import Halacha, ReviewEvent
from halachot.services.card import decisions
from halachot.services.card.family_decisions import FamilyDecision, decide_family
from halachot.services.card.versions import changes_since, edited_since
from halachot.services.desk import recommendations

Action = ReviewEvent.Action

USE_QUOTE = "use_quote"
ACCEPT = "accept"  # a recommendation


def decide_view(request: Request, halacha: Halacha) -> HttpResponse:
    require(request.user, DECIDE)
    action, version, queue = request.POST.get("action", ""), request.POST.get("version", ""), Queue(request.GET)
    place = queue.place_of(halacha.pk)
    edits = "rule" in request.POST
    form = WordingForm(halacha, request.POST) if edits else RejectionForm(request.POST, action == Action.REJECT)
    if not form.is_valid():
        refusal = [_("Nothing was saved. See the note in the form."), *changes_since(halacha.pk, version)]
        return _refused(request, halacha.pk, " ".join(refusal), form)
    values = {"draft": form.draft()} if isinstance(form, WordingForm) else form.cleaned_data
    if action == USE_QUOTE:  # The version refuses it if the quote is no longer the one that she saw.
        action, values = Action.EDIT, {"draft": decisions.Rewording(halacha.supporting_quote, halacha.supporting_quote)}
    try:
        members = versions_in(request, "members")
        if action == ACCEPT:
            accepted = max(numbers(request.POST.getlist("recommendation")), default=0)
            decision = recommendations.accept(halacha.pk, accepted, request.user, members)
        else:
            decision = decide_family(halacha.pk, action, request.user, version, members, **values)
    except InputError as error:
        return _refused(request, halacha.pk, error.translated(_), form if edits or action == Action.REJECT else None)
    _tell(request, decision)
    if "tab" not in request.GET:
        return redirect("admin:halachot_halacha_change", halacha.pk)
    if decision.event.action in (Action.EDIT, Action.CONFIRM_WORDING):
        return redirect(queue.card_url(halacha.pk, at=place))
    return _go(request, queue, queue.beside(halacha.pk, place))


def _tell(request: Request, decision: FamilyDecision) -> None:
    done = decision.event.get_action_display()
    if decision.covered:
        done = _("%(action)s, with %(count)s more of its family") % {"action": done, "count": len(decision.covered)}
    messages.success(request, f"{done}: {decision.event.halacha}")
    if decision.left_out:
        left = _("Left as they are, because they have changed since: %(halachot)s.")
        messages.warning(request, left % {"halachot": named(decision.left_out)})


def _refused(request: Request, halacha_id: int, refusal: str, typed: forms.Form | None) -> HttpResponse:
    """The card's version is read first, so that an edit made while her form is redrawn is refused again."""
    card = Card(request, halacha_id)
    if isinstance(typed, WordingForm):
        typed = typed.brought_up_to_date(card.halacha, edited_since(card.halacha, request.POST.get("version", "")))
    return draw_card(card, refusal, typed)


def step_view(request: Request, halacha_id: int, forward: bool) -> HttpResponse:
    get_object_or_404(Halacha, pk=halacha_id)
    queue = Queue(request.GET)
    return _go(request, queue, queue.beside(halacha_id, queue.place_of(halacha_id), forward))


def _go(request: Request, queue: Queue, halacha_id: int | None) -> HttpResponse:
    if halacha_id is None:
        messages.info(request, _("There are no more cards in this direction."))
    return redirect(queue.url() if halacha_id is None else queue.card_url(halacha_id))
