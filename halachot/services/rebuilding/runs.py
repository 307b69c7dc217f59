"""A rebuild run: read again what is outdated, match outside the lock, then settle group by group under it."""

import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone

from citations.models import Candidate, CaseLaw
from citations.services.intake import rereading
from citations.services.jobs import DATABASE_FAULTS
from citations.services.locking import rulings_lock
from citations.services.planner import refresh_statistics
from halachot.matching.linker import Matched
from halachot.models import Assessment, Halacha, Link, RebuildRun, ReviewEvent
from halachot.policy.assessment import Reason
from halachot.services.alerts import raise_untargeted
from halachot.services.cases.tallies import refresh_tallies
from halachot.services.evidence import dossiers, linking
from halachot.services.evidence.settling import settle
from halachot.services.families import upkeep
from halachot.services.intake import placing
from halachot.services.rebuilding import settings_changes
from halachot.services.rebuilding.groups import matched_groups
from halachot.services.rebuilding.stamps import assessment_stamp
from halachot.services.search import indexing
from halachot.services.second_reader.reading import read_precedents
from halachot.services.statutes.suggestions import read_suggestions
from halachot.terms import Status

logger = logging.getLogger(__name__)

TOTALS = ("precedents", "citations", "linked", "approved", "demoted")

Progress = Callable[[int, int], None]  # is told how many precedents are done, and of how many


@dataclass(slots=True)
class Change:
    halacha_id: int
    ruling_key: str
    new_status: str
    reasons: list[Reason]


@dataclass(slots=True)
class Report:
    run: RebuildRun | None  # a dry run has none
    totals: dict[str, int] = field(default_factory=lambda: dict.fromkeys(TOTALS, 0))
    alerts: int = 0
    changes: list[Change] = field(default_factory=list)
    failures: list[dict[str, str]] = field(default_factory=list)  # each has `ruling` and `error`
    before: dict[str, int] = field(default_factory=dict)
    after: dict[str, int] = field(default_factory=dict)


def rebuild(
    ruling_ids: Collection[int] | None = None,
    *,
    actor_name: str,
    full: bool = False,
    dry_run: bool = False,
    processes: int = 1,
    progress: Progress = lambda done, total: None,
    share: Callable[[list[int], Report, bool, Progress], None] | None = None,
    warn: Callable[[str], None] = logger.warning,
) -> Report:
    """These rulings, or with `None` all that changed. `full` also redoes what did not.

    `share` hands the precedents to other processes, and adds what they did to the report.
    """
    scope = (
        "" if ruling_ids is None else ", ".join(r.docket for r in CaseLaw.objects.filter(pk__in=list(ruling_ids)[:20]))
    )
    run = RebuildRun(actor_name=actor_name, scope=scope, full=full, thresholds=settings_changes.in_force())
    if changes := settings_changes.since_last_rebuild():
        run.settings_changes = changes
        warn(settings_changes.described(changes))
    report = Report(None if dry_run else run, before=count_statuses())
    if not dry_run:
        run.save()
    # A dry run takes back each group as it goes, so that it never holds the library for long. What has to be
    # prepared first can only be taken back at the end.
    with _rolled_back() if dry_run and _must_prepare() else nullcontext():
        moved_to = _prepare(report, processes)
        cited = refresh_tallies(full and ruling_ids is None) if report.run else set()
        ids = due_precedents(full) if ruling_ids is None else sorted({*ruling_ids, *moved_to})
        if report.run or upkeep.is_due():
            fallen = upkeep.before_settling(ids, report.run, processes, cited)
            report.alerts += fallen.alerts
            ids = sorted({*ids, *fallen.rulings}) if ruling_ids is None else ids
        if share:
            share(ids, report, full, progress)
        else:
            rebuild_precedents(ids, report, full=full, processes=processes, progress=progress)
    _finish(report, ids)
    return report


def count_statuses() -> dict[str, int]:
    counts = dict(Halacha.objects.values_list("review_status").annotate(Count("pk")))
    return {status.value: counts.get(status, 0) for status in Status}


def due_precedents(full: bool) -> list[int]:
    halachot = Halacha.objects.all()
    if full:
        return sorted(set(halachot.values_list("ruling", flat=True)))
    stamp = assessment_stamp()
    # A link that the chair made across rulings has no candidate row through which a change would mark it.
    candidate = Candidate.objects.filter(citation=OuterRef("citation"), ruling=OuterRef("halacha__ruling"))
    stale = CaseLaw.objects.filter(Exists(halachot.filter(ruling=OuterRef("pk"))), needs_rebuild=True)
    return sorted(
        {
            *stale.values_list("pk", flat=True),
            *Assessment.objects.filter(Q(stamp__lt=stamp) | Q(stamp__gt=stamp)).values_list(
                "halacha__ruling", flat=True
            ),
            *Link.objects.filter(~Exists(candidate), correction__gt="").values_list("halacha__ruling", flat=True),
        }
    )


def rebuild_precedents(
    ids: list[int],
    report: Report,
    *,
    full: bool = False,
    processes: int = 1,
    progress: Progress = lambda done, total: None,
) -> None:
    """Adds to the report. Any number of processes may do this at once, on the same precedents or on others."""
    if report.run:
        read_precedents(ids)
    done = 0
    for group, matched in matched_groups(ids, full, processes):
        _settle_or_split(group, matched, report, full)
        done += len(group)
        progress(done, len(ids))


def _finish(report: Report, ids: list[int]) -> None:
    if run := report.run:
        report.alerts += upkeep.after_settling(ids, run) + raise_untargeted(run)
        report.after = count_statuses()
        run.totals, run.failures = report.totals | {"alerts": report.alerts}, report.failures
        run.before, run.after, run.ended_at = report.before, report.after, timezone.now()
        run.save()
        refresh_statistics()
    else:
        gained = report.totals["approved"] - report.totals["demoted"]
        report.after = dict(report.before)
        report.after[Status.APPROVED] += gained
        report.after[Status.PENDING] -= gained


def _must_prepare() -> bool:
    return rereading.outdated().exists() or placing.strays().exists() or upkeep.is_due()


def _prepare(report: Report, processes: int) -> set[int]:
    for ruling_id, error in rereading.reread_outdated(processes):
        if error:
            record_failure(report, ruling_id, error)
    if report.run:
        indexing.refresh_index(processes)
        read_suggestions(processes)
    return placing.rehome_strays(report.run)


def _settle_or_split(group: list[int], matched: dict[int, Matched], report: Report, full: bool) -> None:
    try:
        _settle(group, matched, report, full)
    except DATABASE_FAULTS:
        raise  # The database itself failed, and would fail for every other precedent too.
    except Exception as error:
        if len(group) == 1:
            record_failure(report, group[0], error)
            return
        for pk in group:
            _settle_or_split([pk], matched, report, full)


def _settle(group: list[int], matched: dict[int, Matched], report: Report, full: bool) -> None:
    with nullcontext() if report.run else _rolled_back(), rulings_lock(group):
        CaseLaw.objects.filter(pk__in=group, needs_rebuild=True).update(needs_rebuild=False)
        indexing.follow_parties(group)
        citations = linking.relink(group, matched, full)
        cases = dossiers.load(Halacha.objects.filter(ruling__in=group))
        settled = settle(cases, act=True, run=report.run, rebuilding=True)
    report.alerts += settled.alerts
    report.totals["precedents"] += len({case.halacha.ruling_id for case in cases})
    report.totals["citations"] += citations
    report.totals["linked"] += len({(c.halacha.ruling_id, e.citation_id) for c in cases for e in c.evidence})
    for event in settled.events:
        report.totals["demoted" if event.action == ReviewEvent.Action.DEMOTE else "approved"] += 1
        halacha, reasons = event.its_halacha, settled.results[event.its_halacha.pk].reasons
        report.changes.append(Change(halacha.pk, halacha.ruling.key, event.new_status, reasons))


def record_failure(report: Report, ruling_id: int, error: Exception) -> None:
    logger.debug("Ruling %s failed", ruling_id, exc_info=error)
    docket = CaseLaw.objects.get(pk=ruling_id).docket
    report.failures.append({"ruling": f"{docket} (id {ruling_id})", "error": repr(error)})


@contextmanager
def _rolled_back() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
