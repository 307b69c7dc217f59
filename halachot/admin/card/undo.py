"""The undo button: what it took back, what it had to leave, and what it passed over."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from citations.admin.case_links import case_url
from citations.admin.pages import Request, sent_from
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
    if event.halacha_id:
        return redirect(queue.card_url(event.halacha_id))
    cited = event.correction.citation if event.correction else None
    return redirect(f"{case_url(cited.key)}#citation-{cited.pk}" if cited and cited.key else sent_from(request))


def _subjects(events: list[ReviewEvent]) -> str:
    """Their halachot, or the case on whose page a passage was corrected."""
    return named(one.halacha_id for one in events) or f"\u2068{events[0].rule_statement}\u2069"


def _tell(request: Request, event: ReviewEvent, undone: Undone) -> None:
    values = {"action": event.get_action_display(), "halachot": _subjects(undone.events)}
    messages.success(request, _("Undone: %(action)s, %(halachot)s.") % values)
    if undone.left:
        left = _("Left as they are, because they have changed since: %(halachot)s.")
        messages.warning(request, left % {"halachot": named(undone.left)})


def _tell_skipped(request: Request, skipped: list[ReviewEvent]) -> None:
    for event in skipped[:SKIPS_TOLD]:
        values = {"action": event.get_action_display(), "halachot": _subjects([event])}
        messages.warning(request, _("Skipped, since it can no longer be undone: %(action)s, %(halachot)s.") % values)


def _has_acted_outside_undo(request: Request, since: ReviewEvent) -> bool:
    added = ReviewEvent.objects.filter(actor=request.user, action=ReviewEvent.Action.CREATE, pk__gt=since.pk)
    return added.exists() or Edit.objects.filter(author=request.user, created_at__gt=since.created_at).exists()
