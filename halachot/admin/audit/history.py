"""A halacha's history, and the answer to "why does it have this status?", now or on any date."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from citations.admin.pages import Request, page
from halachot.admin.audit.snapshots import Snapshot, add_passages
from halachot.admin.fields import date_options
from halachot.models import Halacha, ReviewEvent
from halachot.services.audit.actors import actor_label
from halachot.services.audit.replay import deciding_event

Action = ReviewEvent.Action

LINKS_SHOWN = 10  # of each event; its own page has them all
ANSWERS: dict[str, Any] = {
    Action.IMPORT: _("It was imported with this status by %(actor)s. No decision on it was made here."),
    Action.CREATE: _("It was added by %(actor)s, and has not been decided."),
    Action.DEMOTE: _("It had been approved, and was returned to the chair automatically because it was overruled."),
    Action.APPROVE: _("It was approved by %(actor)s."),
    Action.REJECT: _("It was rejected by %(actor)s."),
    Action.PUBLISH: _("It was published by %(actor)s."),
    Action.UNDO: _(
        "%(actor)s undid an action. Its earlier automatic approval no longer held, so it waits for the chair."
    ),
    Action.REOPEN: _("It was reopened by %(actor)s, and waits for the chair."),
}


class AsOfForm(forms.Form):
    on = forms.DateField(**date_options(_("Status at the end of")))


@dataclass
class Step:
    event: ReviewEvent
    snapshot: Snapshot
    reworded: bool
    undone: bool


def history_view(request: Request, halacha: Halacha) -> HttpResponse:
    form = AsOfForm(request.GET)
    day = form.cleaned_data["on"] if form.is_valid() else None
    events = [e for e in halacha.events.order_by("pk") if day is None or timezone.localdate(e.created_at) <= day]
    steps = _steps(events)
    deciding = deciding_event(events)
    basis = next((step for step in steps if step.event is deciding), None)
    add_passages([link for step in steps for link in step.snapshot.links[:LINKS_SHOWN]])
    context = {
        "halacha": Halacha.objects.with_marks().get(pk=halacha.pk),
        "form": form,
        "day": day,
        "last": events[-1] if events else None,
        "basis": basis,
        "answer": basis and _answer(basis),
        "reworded_since": basis and _wording(basis.event) != _wording(events[-1]),
        "steps": steps[::-1],
        "links_shown": LINKS_SHOWN,
    }
    return page(request, "halachot/audit/history.html", _("History of halacha %(id)s") % {"id": halacha.pk}, **context)


def _steps(events: list[ReviewEvent]) -> list[Step]:
    undone = {event.undoes_id for event in events}
    return [
        Step(event, Snapshot(event), previous is None or _wording(previous) != _wording(event), event.pk in undone)
        for previous, event in zip([None, *events], events, strict=False)
    ]


def _wording(event: ReviewEvent) -> tuple[str, str]:
    return event.rule_statement, event.supporting_quote


def _answer(step: Step) -> str:
    event = step.event
    if event.action != Action.AUTO_APPROVE:
        return str(ANSWERS[event.action]) % {"actor": f"\u2068{actor_label(event.actor_name)}\u2069"}
    sources, needed = step.snapshot.sources or 0, (step.snapshot.thresholds or {}).get("min_cites")
    return ngettext(
        "It was approved automatically: %(sources)s later ruling had adopted it (%(needed)s needed), "
        "none had treated it negatively, and its quote was found in its ruling.",
        "It was approved automatically: %(sources)s independent later rulings had adopted it (%(needed)s needed), "
        "none had treated it negatively, and its quote was found in its ruling.",
        sources,
    ) % {"sources": sources, "needed": needed}
