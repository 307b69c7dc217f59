"""The task queue's bookkeeping: who is alive, who runs what, and what becomes of a job whose worker died."""

import logging
import time
from datetime import timedelta
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from django_tasks import TaskContext, TaskResultStatus
from django_tasks_db.models import DBTaskResult

from citations.errors import InputError, gettext_noop
from citations.models import Worker

logger = logging.getLogger(__name__)

DATABASE_FAULTS = (OperationalError, InterfaceError)  # the database failed, rather than the job
POLL_SECONDS = 0.1
SILENCE = timedelta(seconds=30)  # after which a worker is taken for dead
KEPT = timedelta(days=7)
MOST_ATTEMPTS = 3
BULK = -10  # the priority of a command's work, so that what people wait for in the browser goes first
NO_WORKER = "No worker is running, so this waits for one. Start `worker` or `serve`."
KEPT_STOPPING = gettext_noop("The work was stopped each time it was tried. The worker's log may say why.")


def live_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gt=Now() - SILENCE)


def beat(worker: str) -> None:
    if not Worker.objects.filter(name=worker).update(seen_at=Now()):
        Worker.objects.create(name=worker, seen_at=Now())


def run_next(worker: str) -> bool:
    """Runs one job, if any is ready. After a database fault, call `release` once the database answers."""
    job = _claim(worker)
    if job is None:
        return False
    try:
        if len(job.worker_ids) > MOST_ATTEMPTS:
            raise InputError(KEPT_STOPPING)
        result: Any = job.task_result  # the two packages declare this type apart
        context = [TaskContext(task_result=result)] if result.task.takes_context else []
        job.set_successful(result.task.call(*context, *result.args, **result.kwargs))
    except DATABASE_FAULTS:
        raise
    except Exception as error:
        logger.exception("The job %s failed", job.task_path)
        job.set_failed(error)
    return True


def _claim(worker: str) -> DBTaskResult | None:
    ready = DBTaskResult.objects.ready()
    # On SQLite a transaction takes the one write lock, which an idle worker must leave alone.
    if not ready.exists():
        return None
    with transaction.atomic():
        if job := ready.get_locked():
            job.claim(worker)
    return job


def is_last_attempt(context: TaskContext) -> bool:
    """A job that must record its own failure spends this attempt on that alone."""
    return context.attempt >= MOST_ATTEMPTS


def pending() -> QuerySet[DBTaskResult]:
    return DBTaskResult.objects.filter(status__in=[TaskResultStatus.READY, TaskResultStatus.RUNNING])


def failed() -> QuerySet[DBTaskResult]:
    """The latest first."""
    return DBTaskResult.objects.failed().order_by("-finished_at")


def wait_while_running(job_id: str) -> None:
    """Never for a job that is only queued, since every worker might then be waiting."""
    while DBTaskResult.objects.running().filter(pk=job_id).exists():
        time.sleep(POLL_SECONDS / 5)


def release(worker: str, *, blameless: bool = False) -> None:
    """Queues again what this worker was running. The attempt counts, unless it was `blameless`."""
    for job in DBTaskResult.objects.running():
        if job.worker_ids[-1] == worker:
            attempts = job.worker_ids[:-1] if blameless else job.worker_ids
            same_attempt = DBTaskResult.objects.running().filter(pk=job.pk, started_at=job.started_at)
            same_attempt.update(status=TaskResultStatus.READY, worker_ids=attempts)


def retire(worker: str, *, blameless: bool = False) -> None:
    release(worker, blameless=blameless)
    Worker.objects.filter(name=worker).delete()


def recover() -> None:
    """Queues again the jobs of workers that fell silent."""
    # Read before the living are, so that a worker which has just started is among them.
    known = {ids[-1] for ids in DBTaskResult.objects.running().values_list("worker_ids", flat=True)}
    known.update(Worker.objects.values_list("name", flat=True))
    for worker in known - set(live_workers().values_list("name", flat=True)):
        logger.warning("The worker %s fell silent. Any job that it had will run again.", worker)
        retire(worker)


def forget_old() -> None:
    DBTaskResult.objects.filter(finished_at__lt=timezone.now() - KEPT).delete()
