"""Files on their way to a worker, through the database, and what the worker makes of them."""

import logging

from django.db import transaction
from django.db.models import QuerySet
from django_tasks import TaskContext

from citations.analysis import File, analyse_files
from citations.errors import InputError, gettext_noop, storable_text
from citations.mentions import Mention
from citations.models import ImportBatch, IncomingContent, IncomingFile, Original
from citations.readers.gaps import gap_warning
from citations.services import jobs
from citations.services.intake import originals
from citations.services.intake.importing import spare_known
from citations.services.intake.storing import NO_DOCKET, Receipt, Result, store
from citations.services.locking import library_lock

logger = logging.getLogger(__name__)

State = IncomingFile.State
OPENING_LINES = 15
OPENING_CHARACTERS = 1500
STOPS_WORKERS = gettext_noop("Reading this file stopped the worker twice. Save it in another format and try again.")


def receive(batch: ImportBatch, files: list[File], own: bool, sought: str = "") -> list[IncomingFile]:
    """Call in the transaction that queues their job. A file that already has an error is only recorded."""
    rows = [IncomingFile(batch=batch, name=storable_text(file.name), own=own, sought=sought) for file in files]
    for row, file in zip(rows, files, strict=True):
        if file.error:
            row.state, row.error = State.FAILED, file.error
        else:
            # The originals are served from this host, and the worker may be on another.
            originals.keep(file.sha256, file.data)
    IncomingFile.objects.bulk_create(rows)
    IncomingContent.objects.bulk_create(
        IncomingContent(file=row, data=file.data) for row, file in zip(rows, files, strict=True) if not file.error
    )
    return rows


def unfinished() -> QuerySet[IncomingFile]:
    return IncomingFile.objects.filter(state__in=IncomingFile.UNFINISHED)


def import_incoming(context: TaskContext, ids: list[int], case: Mention | None = None, after: str = "") -> None:
    """The body of a job whose one positional argument is `ids`. It stores only once the job `after` has.

    When a group fails or stops its worker, each file gets a job of its own, so that only the bad one is lost.
    """
    ids = list(unfinished().filter(pk__in=ids).values_list("pk", flat=True))
    if len(ids) > 1 and context.attempt > 1:
        _split(context, ids)
    elif jobs.is_last_attempt(context):
        _fail(ids, InputError(STOPS_WORKERS))
    elif ids:
        try:
            _import(ids, case, after)
        except jobs.DATABASE_FAULTS:
            raise
        except Exception as error:
            logger.exception("The files %s could not be stored", ids)
            if len(ids) > 1:
                _split(context, ids)
            else:
                _fail(ids, InputError(gettext_noop("The file could not be stored: %(error)s"), error=repr(error)))


def fail_orphans() -> set[int]:
    """Fails the files whose job was given up before it could say so. Returns their batches."""
    # Read before the jobs are, since a file and its job are queued together.
    rows = dict(unfinished().filter(pk__in=IncomingContent.objects.values("file")).values_list("pk", "batch"))
    if not rows or jobs.pending().exists():
        return set()
    for pk in rows:
        _fail([pk], InputError(jobs.KEPT_STOPPING))
    return set(rows.values())


def discard(row: IncomingFile, error: InputError) -> None:
    """For a file that waits for its docket."""
    with library_lock():
        if IncomingFile.objects.filter(pk=row.pk, state=State.WAITING).update(state=State.QUEUED):
            _fail([row.pk], error)


def forget(rows: QuerySet[IncomingFile]) -> None:
    """For a command's files, once it has reported them."""
    for row in rows.filter(state=State.WAITING):
        discard(row, InputError(NO_DOCKET))
    rows.delete()


def _split(context: TaskContext, ids: list[int]) -> None:
    job = context.task_result
    with transaction.atomic():
        for pk in sorted(ids):
            job.task.enqueue([pk], **job.kwargs)


def _load(ids: list[int]) -> dict[int, File]:
    contents = IncomingContent.objects.filter(file__in=ids).select_related("file").order_by("file")
    return {content.pk: File(content.file.name, bytes(content.data)) for content in contents}


def _import(ids: list[int], case: Mention | None, after: str) -> None:
    unfinished().filter(pk__in=ids).update(state=State.READING)
    files = _load(ids)
    analyse_files(spare_known(list(files.values())))
    if after:
        jobs.wait_while_running(after)
    with library_lock():
        # A worker that was taken for dead may have finished them meanwhile.
        if rows := list(unfinished().filter(pk__in=files).order_by("pk")):
            group = [files[row.pk] for row in rows]
            _record(rows, group, store(group, rows[0].own, case))


def _fail(ids: list[int], error: InputError) -> None:
    with library_lock():
        files = _load(ids)
        rows = list(unfinished().filter(pk__in=files))
        group = [files[row.pk] for row in rows]
        _record(rows, group, [Receipt(file.name, Result.FAILED, error=error) for file in group])


def _record(rows: list[IncomingFile], files: list[File], receipts: list[Receipt]) -> None:
    for row, file, receipt in zip(rows, files, receipts, strict=True):
        row.state, row.ruling, row.error, row.opening = receipt.result.value, receipt.ruling, receipt.error, ""
        if file.analysis and row.failure == NO_DOCKET:
            row.state, row.opening = State.WAITING, _opening(file.analysis.text)
        elif receipt.error and not Original.objects.filter(sha256=file.sha256).exists():
            originals.path_of(file.sha256).unlink(missing_ok=True)
        elif file.analysis and not receipt.error:
            row.error = gap_warning(file.analysis.text)
        row.save(update_fields=["state", "ruling", "failure", "failure_params", "opening"])
    IncomingContent.objects.filter(file__in=[row for row in rows if row.state != State.WAITING]).delete()


def _opening(text: str) -> str:
    lines = filter(None, map(str.strip, text.lstrip()[:OPENING_CHARACTERS].splitlines()))
    return "\n".join(list(lines)[:OPENING_LINES])
