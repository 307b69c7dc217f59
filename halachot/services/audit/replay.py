"""Replays a halacha's events: which of them gave it its status, and whether they account for it as it stands."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Case, JSONField, When

from citations.parallel import chunked
from citations.terms import Treatment
from halachot.models import Halacha, ReviewEvent
from halachot.services.audit.events import links_of
from halachot.services.card.decisions import DECIDED_AS
from halachot.terms import AGAINST, Effect

Action = ReviewEvent.Action

FIRST = (Action.IMPORT, Action.CREATE)
SETS_STATUS = frozenset({*FIRST, *DECIDED_AS, Action.AUTO_APPROVE, Action.DEMOTE, Action.REOPEN, Action.WITHDRAW})
CLEAR_TO_APPROVE = {"ready", "enough_sources", "amended"}  # the only reasons of an assessment with nothing against it
GROUP = 2000


def deciding_event(events: Iterable[Any]) -> Any:
    """Of one halacha's events, oldest first, the one on which its status rests. An undone decision is not it."""
    deciding = None
    before: dict[int, Any] = {}
    for event in events:
        if event.action in SETS_STATUS:
            before[event.pk], deciding = deciding, event
        elif event.action == Action.UNDO and event.undoes_id in before:
            earlier = before[event.undoes_id]
            # An automatic approval whose evidence has worsened is not restored, and the undo leaves it pending.
            deciding = earlier if earlier and earlier.new_status == event.new_status else event
    return deciding


class EventRow(NamedTuple):
    """A halacha as it stands, beside one of its events."""

    halacha_id: int
    review_status: str
    automatic: bool
    rule_statement: str
    supporting_quote: str
    pk: int | None
    action: str
    old_status: str
    new_status: str
    undoes_id: int | None
    rule: str
    quote: str
    snapshot: Any


def verify() -> Iterator[tuple[int, list[str]]]:
    """Every halacha's id, with each way in which its events fail to account for it."""
    for ids in chunked(list(Halacha.objects.order_by("pk").values_list("pk", flat=True)), GROUP):
        for pk, rows in groupby(_rows(ids[0], ids[-1]), attrgetter("halacha_id")):
            yield pk, list(_faults(list(rows)))


def _rows(first: int, last: int) -> Iterator[EventRow]:
    """One statement, so that a decision made meanwhile is seen in both the halacha and its events, or in neither."""
    wording = ("rule_statement", "supporting_quote")
    of_event = [f"events__{name}" for name in ("pk", "action", "old_status", "new_status", "undoes", *wording)]
    automatic = When(events__action__in=[Action.AUTO_APPROVE, Action.DEMOTE], then="events__snapshot")
    rows = Halacha.objects.filter(pk__range=(first, last)).values_list(
        "pk", "review_status", "automatic", *wording, *of_event, Case(automatic, output_field=JSONField())
    )
    return map(EventRow._make, rows.order_by("pk", "events__pk"))


def _faults(rows: list[EventRow]) -> Iterator[str]:
    first, last = rows[0], rows[-1]
    if first.pk is None:
        yield "it has no events"
        return
    if first.action not in FIRST or first.old_status:
        yield f"its first event, {first.pk}, does not create it"
    for previous, row in pairwise(rows):
        if row.old_status != previous.new_status:
            yield f"event {row.pk} starts from {row.old_status}, but the one before left {previous.new_status}"
    if last.review_status != last.new_status:
        yield f"it is {last.review_status}, but its events end in {last.new_status}"
    elif last.automatic != (getattr(deciding_event(rows), "action", "") == Action.AUTO_APPROVE):
        yield "it and its events disagree on whether it was approved automatically"
    if (last.rule_statement, last.supporting_quote) != (last.rule, last.quote):
        yield "its wording is not that of its last event"
    for row in rows:
        if row.action in (Action.AUTO_APPROVE, Action.DEMOTE):
            yield from (f"event {row.pk} ({row.action}) {fault}" for fault in _unfounded(row.action, row.snapshot))


def _unfounded(action: str, snapshot: Any) -> list[str]:
    try:
        switched_off = [] if snapshot["thresholds"]["auto_approve"] else ["was made with the switch off"]
        return [*switched_off, *(_demotion_faults if action == Action.DEMOTE else _approval_faults)(snapshot)]
    except (KeyError, TypeError):
        return ["has no readable snapshot"]


def _approval_faults(snapshot: dict[str, Any]) -> Iterator[str]:
    thresholds, links = snapshot["thresholds"], links_of(snapshot)
    counted = [link for link in links if link["effect"] == Effect.COUNTS]
    sources = {link["ruling"] for link in counted if thresholds["count_own"] or not link["own"]}
    if len(sources) < thresholds["min_cites"]:
        yield f"rests on {len(sources)} of the {thresholds['min_cites']} sources needed"
    if any(link["effect"] in AGAINST for link in links):
        yield "was made despite a negative"
    if obstacles := {reason["code"] for reason in snapshot["reasons"]} - CLEAR_TO_APPROVE:
        yield f"was made despite its assessment: {', '.join(sorted(obstacles))}"


def _demotion_faults(snapshot: dict[str, Any]) -> Iterator[str]:
    if (Effect.NEGATIVE, Treatment.OVERRULED) not in {
        (link["effect"], link["treatment"]) for link in snapshot["links"]
    }:
        yield "rests on no overruling"
