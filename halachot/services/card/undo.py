"""Takes back the chair's last action. Nothing is deleted: each of its events gets an event that undoes it."""

from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q

from citations.errors import InputError, gettext_noop
from citations.models import Candidate
from citations.services.plain_rows import id_list
from halachot.models import Fall, Halacha, ReviewEvent
from halachot.services.audit.events import snapshots, state_of
from halachot.services.card.actions import on_card
from halachot.services.card.deeds import Deed
from halachot.services.card.reversals import REVERSALS, Events
from halachot.services.cases.corrections import undo_correction, undoable
from halachot.services.evidence import dossiers, linking
from halachot.services.evidence.dossiers import Dossier
from halachot.services.evidence.settling import settle
from halachot.services.families import upkeep
from halachot.services.families.doubt_alerts import raise_doubts
from halachot.services.search.indexing import index_halachot

UNDOABLE = (*REVERSALS, ReviewEvent.Action.CORRECT_CASE)
MOST_SKIPPED = 20  # in a row; what lies behind so many is no longer her last action


@dataclass
class LastAction:
    """Each action is given as its first event."""

    event: ReviewEvent | None = None
    halachot: int = 0  # on which she acted in it
    skipped: list[ReviewEvent] = field(default_factory=list)  # later ones that can no longer be undone

    @property
    def offered(self) -> ReviewEvent | None:
        return self.event or next(iter(self.skipped), None)


@dataclass
class Undone:
    events: list[ReviewEvent] = field(default_factory=list)  # the new ones
    left: list[int] = field(default_factory=list)  # the halachot that have changed since, and stay as they are


def last_action(actor: User) -> LastAction:
    """Her latest action that she has not undone and still can."""
    parts_undone = ReviewEvent.objects.filter(part_of=OuterRef("pk"), undone_by__isnull=False)
    hers = ReviewEvent.objects.filter(actor=actor, part_of=None, action__in=UNDOABLE, undone_by=None)
    last = LastAction()
    for first in hers.filter(~Exists(parts_undone)).defer("snapshot", "before").order_by("-pk")[:MOST_SKIPPED]:
        if _standing(_events_of(first)):
            last.event = first
            last.halachot = _events_of(first).filter(automatic=False).values("halacha").distinct().count()
            break
        last.skipped.append(first)
    return last


def undo(event_id: int, actor: User) -> Undone:
    """Takes back the whole action of which the event is a part. A halacha that is then pending waits for her."""
    named = ReviewEvent.objects.get(pk=event_id)
    first = named.part_of or named
    events, undoing, undone = _events_of(first), Deed(actor), Undone()
    if first.halacha_id is None:
        undone.events = undo_correction(first.pk, actor) if first.action in UNDOABLE else []
    elif not first.automatic and first.action in REVERSALS:
        if _corrects_evidence(events):
            with on_card(first.halacha_id, actor, None, wide=True):
                undone.events = _undo_with_links(_standing(events), undoing)
        else:
            undone.events = _undo_one_by_one(events, undoing)
    if not undone.events:
        raise InputError(gettext_noop("This action cannot be undone: the halacha has changed since."))
    restored = id_list(event.halacha_id for event in undone.events if event.halacha_id)
    if Fall.objects.filter(halacha__in=restored).exists():
        raise_doubts(None)  # an approval may have come back, which a doubt found pending
    undone.left = sorted(set(events.values_list("halacha", flat=True)))
    return undone


def _events_of(first: ReviewEvent) -> Events:
    """Those that have not been undone."""
    return ReviewEvent.objects.filter(Q(pk=first.pk) | Q(part_of=first), undone_by=None)


def _kinds(events: Events) -> set[str]:
    return set(events.values_list("action", flat=True).distinct())


def _corrects_evidence(events: Events) -> bool:
    return any(REVERSALS[kind].is_evidence for kind in _kinds(events))


def _standing(events: Events) -> list[int]:
    """The ids of those that can be undone. Undoing half of a move could leave a negative on neither halacha."""
    standing: list[int] = []
    for kind in _kinds(events):
        if kind == ReviewEvent.Action.CORRECT_CASE:
            return list(undoable(events).values_list("pk", flat=True))
        reversal, of_kind = REVERSALS[kind], events.filter(action=kind)
        ids = list(reversal.standing(of_kind).values_list("pk", flat=True))
        if reversal.is_evidence and len(ids) < of_kind.count():
            return []
        standing += ids
    return standing


def _undo_one_by_one(events: Events, undoing: Deed) -> list[ReviewEvent]:
    undone = []
    with upkeep.once_for_all():
        for pk, halacha_id in list(events.order_by("-pk").values_list("pk", "halacha")):
            with on_card(halacha_id, undoing.actor, None) as (dossier, _shown):
                if _standing(events.filter(pk=pk)):
                    undone.append(_undo_decision(ReviewEvent.objects.get(pk=pk), dossier, undoing))
    return undone


def _undo_decision(event: ReviewEvent, dossier: Dossier, undoing: Deed) -> ReviewEvent:
    halacha = dossier.halacha
    wording = halacha.rule_statement, halacha.supporting_quote
    undone = _take_back(event, dossier, undoing)
    was_reworded = wording != (halacha.rule_statement, halacha.supporting_quote)
    _settle(_relinked({halacha.ruling_id}) if was_reworded else [dossier])
    return undone


def _undo_with_links(event_ids: list[int], undoing: Deed) -> list[ReviewEvent]:
    """The links come first, so that a status is restored on the evidence as it then stands."""
    undone, ruling_ids = [], set()
    for event in ReviewEvent.objects.filter(pk__in=event_ids).select_related("halacha").order_by("pk"):
        citations = [link["citation"] for link in event.before.get("links", ())]
        ruling_ids |= set(Candidate.objects.filter(citation__in=citations).values_list("ruling", flat=True))
        ruling_ids.add(event.its_halacha.ruling_id)
        linking.relink([event.its_halacha.ruling_id])
        [dossier] = dossiers.load(Halacha.objects.filter(pk=event.its_halacha.pk))
        undone.append(_take_back(event, dossier, undoing))
    _settle(_relinked(ruling_ids))
    return undone


def _take_back(event: ReviewEvent, dossier: Dossier, undoing: Deed) -> ReviewEvent:
    halacha, evidence = dossier.halacha, dossier.assess()
    before = state_of(halacha)
    REVERSALS[event.action].restore(event, halacha, evidence)
    halacha.save()
    index_halachot([halacha])
    values = {"undoes": event, "before": before, "snapshot": snapshots([evidence])[0]}
    return undoing.record(halacha, ReviewEvent.Action.UNDO, before["review_status"], **values)


def _relinked(ruling_ids: set[int]) -> list[Dossier]:
    linking.relink(ruling_ids)
    return dossiers.load(Halacha.objects.filter(ruling__in=ruling_ids))


def _settle(cases: list[Dossier]) -> None:
    """An undo may lead to a demotion. An approval that is due is left to the next rebuild."""
    overruled = [case for case in cases if case.assess().action == "demote"]
    rest = [case for case in cases if case.assess().action != "demote"]
    settle(overruled, act=True)
    settle(rest, act=False)
