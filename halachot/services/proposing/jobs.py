"""Proposing from the browser. Whatever proposes, the ruling is rebuilt afterwards."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from citations.errors import InputError, gettext_noop
from citations.models import CaseLaw, ImportBatch, IncomingFile
from citations.permissions import MAINTAIN, require
from citations.second_reader.language_model import required_model
from citations.services import jobs
from halachot.models import Halacha, PointerAnswer
from halachot.services.proposing.from_pointers import propose_from_lines, propose_with_model
from halachot.services.proposing.from_text import oldest_first, propose_for_ruling
from halachot.services.rebuilding.jobs import rebuild_library, start_rebuild

RULINGS_A_JOB = 10


@dataclass(frozen=True, slots=True)
class ModelRequest:
    is_pending: bool = False
    answer_id: int | None = None
    error: InputError | None = None


def propose_from_text(ruling: CaseLaw, actor: User) -> list[Halacha]:
    require(actor, MAINTAIN)
    proposed = propose_for_ruling(ruling, actor.get_username())
    start_rebuild(actor, ruling)
    return proposed


def propose_from_pasted(ruling: CaseLaw, lines: str, pack_digest: str, actor: User) -> PointerAnswer:
    require(actor, MAINTAIN)
    answer = propose_from_lines(ruling, lines, actor.get_username(), pack_digest)
    start_rebuild(actor, ruling)
    return answer


def start_proposing(batch: ImportBatch, actor: User) -> None:
    """For every ruling of an upload."""
    require(actor, MAINTAIN)
    propose_for_import.enqueue(batch_id=batch.pk, actor_name=actor.get_username())


def is_proposing(batch: ImportBatch) -> bool:
    proposing = jobs.pending().filter(task_path=propose_for_import.module_path)
    return proposing.filter(args_kwargs__kwargs__batch_id=batch.pk).exists()


@task(priority=jobs.BULK)
def propose_for_import(batch_id: int, actor_name: str, start: int = 0) -> None:
    """A few rulings a job, so that an upload never waits long for the worker."""
    uploaded = IncomingFile.objects.filter(batch=batch_id).values("ruling")
    rulings = oldest_first(CaseLaw.objects.filter(pk__in=uploaded, is_draft=False))
    failures = []
    for ruling in rulings[start : start + RULINGS_A_JOB]:
        try:
            propose_for_ruling(ruling, actor_name)
        except jobs.DATABASE_FAULTS:
            raise
        except Exception as error:  # One ruling must never cost the rest.
            failures.append(error)
    if rulings.count() > start + RULINGS_A_JOB:
        propose_for_import.enqueue(batch_id=batch_id, actor_name=actor_name, start=start + RULINGS_A_JOB)
    else:
        rebuild_library.enqueue(actor_name)
    if failures:
        raise ExceptionGroup("Proposing failed for some rulings", failures)


def start_asking(ruling: CaseLaw, actor: User) -> None:
    """Queues a question to the language model, unless one is on its way."""
    require(actor, MAINTAIN)
    required_model()
    if not last_question(ruling).is_pending:
        ask_model.enqueue(ruling_id=ruling.pk, actor_name=actor.get_username())


def last_question(ruling: CaseLaw) -> ModelRequest:
    asked = DBTaskResult.objects.filter(task_path=ask_model.module_path, args_kwargs__kwargs__ruling_id=ruling.pk)
    job = asked.order_by("enqueued_at").last()
    if job is None or job.finished_at is None:
        return ModelRequest(is_pending=job is not None)
    if job.return_value is None:
        return ModelRequest(error=InputError(gettext_noop("The job failed. The worker's log says why.")))
    message, params = job.return_value.get("error", ("", {}))
    return ModelRequest(
        answer_id=job.return_value.get("answer"), error=InputError(message, **params) if message else None
    )


@task()
def ask_model(ruling_id: int, actor_name: str) -> dict[str, Any]:
    try:
        answer, _ = propose_with_model(CaseLaw.objects.get(pk=ruling_id), actor_name)
    except InputError as error:
        return {"error": error.storable()}
    rebuild_library.enqueue(actor_name, [ruling_id])
    return {"answer": answer.pk}
