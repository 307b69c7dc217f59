"""Files on their way to a worker, through the database, and what the worker makes of them."""

import logging
import time
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django_tasks import TaskContext, task

from citations.analysis import File
from citations.errors import InputError, gettext_noop, storable_text
from citations.mentions import Mention
from citations.models import ImportBatch, IncomingContent, IncomingFile, Original
from citations.readers.faults import NeedsOcr
from citations.services import jobs
from citations.services.intake import originals
from citations.services.intake.importing import file_groups, import_files, parse_case
from citations.services.intake.storing import MAY_BE_A_COPY, NO_DOCKET, FileResult, Receipt, store
from citations.services.locking import library_lock

logger = logging.getLogger(__name__)

State = IncomingFile.State
AHEAD = 2  # groups that a command queues for each worker; the rest stay on disk
OPENING_LINES = 15
OPENING_CHARACTERS = 1500
STOPS_WORKERS = gettext_noop("Reading this file stopped the worker twice. Save it in another format and try again.")


def receive(batch: ImportBatch, files: list[File], own: bool, sought: str = "") -> list[IncomingFile]:
    """Call in the transaction that queues their job. A file that already has an error is only recorded."""
    rows = [IncomingFile(batch=batch, name=storable_text(f.name), own=own, ocr=f.ocr, sought=sought) for f in files]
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


def share_files(
    batch: ImportBatch, files: Iterable[File], own: bool, case: str | None, answer: str = ""
) -> Iterator[Receipt]:
    """A command's import by the workers. Groups are read at once and stored in order, as by a single process."""
    queued: deque[dict[int, str]] = deque()  # each file's name by its row
    previous = ""
    for group in file_groups(files):
        with transaction.atomic():
            queued.append({row.pk: file.name for row, file in zip(receive(batch, group, own), group, strict=True)})
            previous = import_share.enqueue(list(queued[-1]), case=case, after=previous, answer=answer).id
        while len(queued) > AHEAD * jobs.live_workers().count() + 1:
            yield from _collect(queued.popleft())
    for names in queued:
        yield from _collect(names)


@task(takes_context=True, priority=jobs.BULK)
def import_share(context: TaskContext, ids: list[int], case: str | None, after: str, answer: str = "") -> None:
    import_incoming(context, ids, parse_case(case) if case else None, after, answer)


def unfinished() -> QuerySet[IncomingFile]:
    return IncomingFile.objects.filter(state__in=IncomingFile.UNFINISHED)


def import_incoming(
    context: TaskContext, ids: list[int], case: Mention | None = None, after: str = "", answer: str = ""
) -> None:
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
            _import(ids, case, after, answer)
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
    """For a file that waits for a person's answer."""
    with library_lock():
        if IncomingFile.objects.filter(pk=row.pk, state__in=IncomingFile.HELD).update(state=State.QUEUED):
            _fail([row.pk], error)


def _collect(names: dict[int, str]) -> list[Receipt]:
    """Waits for a command's files, and then forgets them: the command reports them itself."""
    while unfinished().filter(pk__in=names).exists():
        time.sleep(jobs.POLL_SECONDS)
    rows = IncomingFile.objects.filter(pk__in=names).select_related("ruling").order_by("pk")
    receipts = [
        Receipt(names[row.pk], FileResult(row.state), row.ruling, warning=row.error)
        if row.state in (State.ADDED, State.UNCHANGED)
        else Receipt(names[row.pk], FileResult.FAILED, error=row.error, differences=row.differences)
        for row in rows
    ]
    for row in rows.filter(state__in=IncomingFile.HELD):
        discard(row, InputError(NO_DOCKET))
    rows.delete()
    return receipts


def _split(context: TaskContext, ids: list[int]) -> None:
    job = context.task_result
    with transaction.atomic():
        for pk in sorted(ids):
            job.task.enqueue([pk], **job.kwargs)


def _load(ids: list[int]) -> dict[IncomingFile, File]:
    contents = IncomingContent.objects.filter(file__in=unfinished().filter(pk__in=ids)).select_related("file")
    return {one.file: File(one.file.name, bytes(one.data), ocr=one.file.ocr) for one in contents.order_by("file")}


def _import(ids: list[int], case: Mention | None, after: str, answer: str) -> None:
    unfinished().filter(pk__in=ids).update(state=State.READING)
    files = _load(ids)
    rows = deque(files)

    def store_and_record(group: list[File], *options: Any) -> list[Receipt]:
        read = {rows.popleft(): file for file in group}
        if after:
            jobs.wait_while_running(after)
        with library_lock():
            # A worker that was taken for dead may have finished them meanwhile.
            due = {row: read[row] for row in unfinished().filter(pk__in=[row.pk for row in read]).order_by("pk")}
            return _record(due, store(list(due.values()), *options))

    own = any(row.own for row in files)
    list(import_files(files.values(), own, case, answer=answer, store_group=store_and_record))


def _fail(ids: list[int], error: InputError) -> None:
    with library_lock():
        files = _load(ids)
        _record(files, [Receipt(file.name, FileResult.FAILED, error=error) for file in files.values()])


def _record(files: dict[IncomingFile, File], receipts: list[Receipt]) -> list[Receipt]:
    for (row, file), receipt in zip(files.items(), receipts, strict=True):
        row.state, row.ruling = receipt.result.value, receipt.ruling or receipt.resembles
        row.error, row.opening, row.differences = receipt.error or receipt.warning, "", receipt.differences
        if file.analysis and row.failure == NO_DOCKET:
            row.state, row.opening = State.WAITING, _opening(file.analysis.text)
        elif row.failure == MAY_BE_A_COPY:
            row.state = State.UNCLEAR
        elif isinstance(receipt.error, NeedsOcr):
            row.state = State.NEEDS_OCR
        elif receipt.error and not Original.objects.filter(sha256=file.sha256).exists():
            originals.path_of(file.sha256).unlink(missing_ok=True)
        row.save(update_fields=["state", "ruling", "failure", "failure_params", "opening", "differences"])
    IncomingContent.objects.filter(file__in=[row for row in files if row.state not in IncomingFile.HELD]).delete()
    return receipts


def _opening(text: str) -> str:
    lines = filter(None, map(str.strip, text.lstrip()[:OPENING_CHARACTERS].splitlines()))
    return "\n".join(list(lines)[:OPENING_LINES])
