"""Assesses halachot and writes what follows: the two automatic transitions, their events, alerts and assessments."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from django.utils import timezone

from citations.parallel import chunked
from citations.services.graph.staleness import IN_LIST, mark_stale
from citations.services.intake import rereading
from citations.services.intake.batches import open_batches
from halachot.models import Halacha, Link, RebuildRun, ReviewEvent
from halachot.policy import Result
from halachot.services import consequences
from halachot.services.alerts import raise_alerts
from halachot.services.audit.actors import DEMOTION, POLICY
from halachot.services.audit.events import event_for, snapshots, state_of
from halachot.services.evidence import dossiers, linking
from halachot.services.evidence.assessments import save_assessments
from halachot.services.evidence.dossiers import Dossier
from halachot.services.families import falls
from halachot.services.rebuilding import settings_changes
from halachot.services.rebuilding.stamps import thresholds
from halachot.terms import Hold, Status


@dataclass(slots=True)
class Settled:
    results: dict[int, Result] = field(default_factory=dict)  # by halacha, as it now stands
    events: list[ReviewEvent] = field(default_factory=list)
    alerts: int = 0


def settle(
    cases: list[Dossier],
    *,
    act: bool,
    run: RebuildRun | None = None,
    rebuilding: bool = False,
    part_of: ReviewEvent | None = None,
) -> Settled:
    """Call under the lock in which the dossiers were loaded. Without `act`, no status changes.

    `part_of` is the first event of a correction of the chair's, whose undo takes back these transitions too.
    """
    settled = Settled({case.halacha.pk: case.assess() for case in cases})
    due = [case for case in cases if settled.results[case.halacha.pk].action]
    # Asked after the evidence was read, so that any import which wrote some of it is seen here.
    approving = {case.halacha.pk for case in due if act and settled.results[case.halacha.pk].action == "approve"}
    waiting = approving if approving and open_batches().exists() else set()
    if approving and not (waiting or rebuilding):
        waiting = _left_to_a_rebuild(approving)
    acting = [case for case in due if act and case.halacha.pk not in waiting]
    if acting:
        settled.events = _transition(
            [(case.halacha, settled.results[case.halacha.pk]) for case in acting], run, part_of
        )
        settled.results |= {case.halacha.pk: case.assess() for case in acting}
    assessed = [(case.halacha, settled.results[case.halacha.pk]) for case in cases]
    unfinished = [case for case in cases if case.awaits_second_reader or settled.results[case.halacha.pk].action]
    mark_stale(case.halacha.ruling_id for case in unfinished)
    _save_weights(cases, settled.results)
    save_assessments(assessed, {case.halacha.ruling_id: case.citers for case in cases})
    alerts = raise_alerts(assessed, settled.events, run)
    settled.alerts = len(alerts)
    consequences.note(settled.events, alerts)
    return settled


def reassess(ruling_ids: Collection[int], *, act: bool, part_of: ReviewEvent | None = None) -> Settled:
    """Links and settles every halacha of these rulings. Call under their lock."""
    linking.relink(ruling_ids)
    return settle(dossiers.load(Halacha.objects.filter(ruling__in=ruling_ids)), act=act, part_of=part_of)


def _left_to_a_rebuild(approving: set[int]) -> set[int]:
    """Only a rebuild brings laxer settings into force, reads what an older reader read, and finds the falls first."""
    if settings_changes.are_laxer(settings_changes.since_last_rebuild()) or rereading.outdated().exists():
        return approving
    return falls.not_yet_known(approving)


def _transition(
    due: list[tuple[Halacha, Result]], run: RebuildRun | None, part_of: ReviewEvent | None
) -> list[ReviewEvent]:
    now, needed = timezone.now(), thresholds().min_cites
    events, alike = [], defaultdict(list)
    for (halacha, result), snapshot in zip(due, snapshots([result for _, result in due]), strict=True):
        old_status, before = halacha.review_status, state_of(halacha) if part_of else {}
        if result.action == "approve":
            action, reviewer = (
                ReviewEvent.Action.AUTO_APPROVE,
                f"corroborated ({result.sources} judicial citations ≥ {needed})",
            )
            values = {"review_status": Status.APPROVED.value, "reviewed_at": now, "automatic": True}
        else:
            action, reviewer = ReviewEvent.Action.DEMOTE, DEMOTION
            values = {
                "review_status": Status.PENDING.value,
                "reviewed_at": None,
                "automatic": False,
                "hold": Hold.DEMOTED.value,
            }
        values |= {"reviewer": reviewer}
        for name, value in values.items():
            setattr(halacha, name, value)
        alike[tuple(values.items())].append(halacha.pk)
        events.append(
            event_for(
                halacha,
                action,
                old_status,
                created_at=now,
                actor_name=POLICY,
                automatic=True,
                reason=reviewer,
                run=run,
                part_of=part_of,
                before=before,
                snapshot=snapshot,
            )
        )
    for shared, ids in alike.items():
        Halacha.objects.filter(pk__in=ids).update(**dict(shared))
    return ReviewEvent.objects.bulk_create(events)


def _save_weights(cases: list[Dossier], results: dict[int, Result]) -> None:
    """A dossier's evidence is weighed once, so one that is settled again has nothing more to save."""
    changed = defaultdict(list)
    for case in cases:
        stored, case.stored_weights = case.stored_weights, {}
        for weight in results[case.halacha.pk].weights if stored else ():
            new, link_id = (weight.treatment, weight.effect, weight.reason), weight.evidence.link_id
            if new != stored[link_id]:
                changed[tuple(map(str, new))].append(link_id)
    for (treatment, effect, reason), link_ids in changed.items():
        for ids in chunked(link_ids, IN_LIST):
            Link.objects.filter(pk__in=ids).update(treatment=treatment, effect=effect, reason=reason)
