"""The undo button: what it took back, what it had to leave, and what it passed over."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from citations.admin.pages import Request
from citations.admin.refusals import refusal_as_message
from halachot.admin.consequences import named
from halachot.admin.queue.filters import Queue
from halachot.models import Edit, ReviewEvent
from halachot.services.card.undo import Undone, last_action, undo

SKIPS_TOLD = 3


def undo_view(request: Request, event_id: int) -> HttpResponse:
    """The button names its event, so that a page left open cannot undo a later action."""
    event, queue = get_object_or_404(ReviewEvent, pk=event_id), Queue(request.GET)
    if event.actor != request.user:
        raise Http404
    last = last_action(request.user)
    with refusal_as_message(request):
        _tell(request, event, undo(event.pk, request.user))
        if event == last.event:
            _tell_skipped(request, last.skipped)
            if _has_acted_outside_undo(request, since=event):
                messages.warning(request, _("Adding a halacha and editing a ruling are not undone, and stay as made."))
            if last.halachot > 1 and event.action in ReviewEvent.DECISIONS:
                return redirect(queue.url())
    return redirect(queue.card_url(event.halacha_id))


def _tell(request: Request, event: ReviewEvent, undone: Undone) -> None:
    values = {"action": event.get_action_display(), "halachot": named(one.halacha_id for one in undone.events)}
    messages.success(request, _("Undone: %(action)s, %(halachot)s.") % values)
    if undone.left:
        left = _("Left as they are, because they have changed since: %(halachot)s.")
        messages.warning(request, left % {"halachot": named(undone.left)})


def _tell_skipped(request: Request, skipped: list[ReviewEvent]) -> None:
    for event in skipped[:SKIPS_TOLD]:
        values = {"action": event.get_action_display(), "halachot": named([event.halacha_id])}
        messages.warning(request, _("Skipped, since it can no longer be undone: %(action)s, %(halachot)s.") % values)


def _has_acted_outside_undo(request: Request, since: ReviewEvent) -> bool:
    added = ReviewEvent.objects.filter(actor=request.user, action=ReviewEvent.Action.CREATE, pk__gt=since.pk)
    return added.exists() or Edit.objects.filter(author=request.user, created_at__gt=since.created_at).exists()
