"""What the card's buttons do: decide, undo, and go to the next or the previous card."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from citations.admin.pages import Request
from citations.admin.refusals import refusal_as_message
from citations.errors import InputError
from citations.permissions import DECIDE, require
from halachot.admin.card.forms import RejectionForm, WordingForm
from halachot.admin.card.page import show_card
from halachot.admin.queue.filters import Queue
from halachot.models import Halacha, ReviewEvent
from halachot.services.card import decisions
from halachot.services.card.versions import changes_since

Action = ReviewEvent.Action


def decide_view(request: Request, halacha: Halacha) -> HttpResponse:
    require(request.user, DECIDE)
    action, version, queue = request.POST.get("action", ""), request.POST.get("version", ""), Queue(request.GET)
    place = queue.place_of(halacha.pk)
    edits = "rule" in request.POST
    form = WordingForm(halacha, request.POST) if edits else RejectionForm(request.POST, action == Action.REJECT)
    typed = form if edits or action == Action.REJECT else None
    if not form.is_valid():
        refusal = [_("Nothing was saved. See the note in the form."), *changes_since(halacha.pk, version)]
        return show_card(request, halacha.pk, " ".join(refusal), form)
    values = {"draft": form.draft()} if isinstance(form, WordingForm) else form.cleaned_data
    try:
        event = decisions.decide(halacha.pk, action, request.user, version, **values)
    except InputError as error:
        return show_card(request, halacha.pk, error.translated(_), typed)
    messages.success(request, f"{event.get_action_display()}: {event.halacha}")
    if "tab" not in request.GET:
        return redirect("admin:halachot_halacha_change", halacha.pk)
    if action == Action.EDIT:
        return redirect(queue.card_url(halacha.pk, at=place))
    return _go(request, queue, queue.beside(halacha.pk, place))


def undo_view(request: Request, event_id: int) -> HttpResponse:
    """The button names its event, so that a page left open cannot undo a later decision."""
    event = get_object_or_404(ReviewEvent, pk=event_id)
    if event.actor != request.user:
        raise Http404
    with refusal_as_message(request):
        decisions.undo(event.pk, request.user)
        messages.success(request, _("The decision was undone: %(action)s.") % {"action": event.get_action_display()})
    return redirect(Queue(request.GET).card_url(event.halacha_id))


def step_view(request: Request, halacha_id: int, forward: bool) -> HttpResponse:
    get_object_or_404(Halacha, pk=halacha_id)
    queue = Queue(request.GET)
    return _go(request, queue, queue.beside(halacha_id, queue.place_of(halacha_id), forward))


def _go(request: Request, queue: Queue, halacha_id: int | None) -> HttpResponse:
    if halacha_id is None:
        messages.info(request, _("There are no more cards in this direction."))
    return redirect(queue.url() if halacha_id is None else queue.card_url(halacha_id))
