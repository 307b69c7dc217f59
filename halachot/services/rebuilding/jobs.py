"""Rebuilds that workers run: a whole one in one job, or one that any number of workers share."""

import time
from collections import deque
from dataclasses import asdict
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django_tasks import TaskResult, TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from citations.models import CaseLaw
from citations.parallel import cores
from citations.permissions import MAINTAIN, require
from citations.services import jobs
from halachot.models import RebuildRun
from halachot.services.rebuilding import runs, settings_changes
from halachot.services.rebuilding.groups import precedent_groups
from halachot.services.rebuilding.runs import Change, Progress, Report

OTHER_SETTINGS = "A worker has other settings of approval or of the model than this command, and left them alone."


def start_rebuild(actor: User, ruling: CaseLaw | None = None, full: bool = False) -> None:
    require(actor, MAINTAIN)
    rebuild_library.enqueue(actor.get_username(), [ruling.pk] if ruling else None, full)


def pending_rebuilds() -> QuerySet[DBTaskResult]:
    return jobs.pending().filter(task_path=rebuild_library.module_path)


@task()
def rebuild_library(actor_name: str, ruling_ids: list[int] | None = None, full: bool = False) -> None:
    runs.rebuild(ruling_ids, actor_name=actor_name, full=full, processes=cores())


def share_precedents(ids: list[int], report: Report, full: bool, progress: Progress) -> None:
    """Like `rebuild_precedents`, through the workers. A group that fails is tried again a precedent at a time."""
    assert report.run
    run_id = report.run.pk
    shares = deque((group, rebuild_share.enqueue(group, run_id, full)) for group in precedent_groups(ids))
    done = 0
    while shares:
        group, job = shares.popleft()
        if _succeeds(job) and job.return_value:
            _add(report, job.return_value)
        elif len(group) > 1:
            shares.extendleft(reversed([([pk], rebuild_share.enqueue([pk], run_id, full)) for pk in group]))
            continue
        else:
            runs.record_failure(report, group[0], RuntimeError(job.errors[-1].traceback.splitlines()[-1]))
        done += len(group)
        progress(done, len(ids))


@task(priority=jobs.BULK)
def rebuild_share(ids: list[int], run_id: int, full: bool) -> dict[str, Any]:
    run = RebuildRun.objects.get(pk=run_id)
    report = Report(run)
    if run.thresholds == settings_changes.in_force():
        runs.rebuild_precedents(ids, report, full=full)
    else:
        report.failures.append({"ruling": f"{len(ids)} precedents", "error": OTHER_SETTINGS})
    changes = [asdict(change) for change in report.changes]
    return {"totals": report.totals, "alerts": report.alerts, "changes": changes, "failures": report.failures}


def _succeeds(job: TaskResult) -> bool:
    job.refresh()
    while not job.is_finished:
        time.sleep(jobs.POLL_SECONDS)
        job.refresh()
    return job.status == TaskResultStatus.SUCCESSFUL


def _add(report: Report, share: dict[str, Any]) -> None:
    for name, count in share["totals"].items():
        report.totals[name] += count
    report.alerts += share["alerts"]
    report.failures += share["failures"]
    report.changes += [Change(**change) for change in share["changes"]]
