"""An import whose files the workers share, with the result of one that a single process does."""

import time
from collections import deque
from collections.abc import Iterable, Iterator

from django.db import transaction
from django_tasks import TaskContext, task

from citations.analysis import File
from citations.models import ImportBatch, IncomingFile
from citations.services import jobs
from citations.services.intake import waiting_files
from citations.services.intake.importing import file_groups, parse_case
from citations.services.intake.storing import Receipt, Result

AHEAD = 2  # groups queued for each worker; the rest stay on disk rather than in the database

Queued = dict[int, str]  # each file's name by its row


def share_files(batch: ImportBatch, files: Iterable[File], own: bool, case: str | None) -> Iterator[Receipt]:
    """Like `import_files`. The groups are read at once and stored in order, so that the same twin comes first."""
    queued: deque[Queued] = deque()
    previous = ""
    for group in file_groups(files):
        with transaction.atomic():
            ids = [row.pk for row in waiting_files.receive(batch, group, own)]
            previous = import_share.enqueue(ids, case=case, after=previous).id
        queued.append({pk: file.name for pk, file in zip(ids, group, strict=True)})
        while len(queued) > AHEAD * jobs.live_workers().count() + 1:
            yield from _receipts(queued.popleft())
    while queued:
        yield from _receipts(queued.popleft())


@task(takes_context=True, priority=jobs.BULK)
def import_share(context: TaskContext, ids: list[int], case: str | None, after: str) -> None:
    waiting_files.import_incoming(context, ids, parse_case(case) if case else None, after)


def _receipts(names: Queued) -> list[Receipt]:
    while waiting_files.unfinished().filter(pk__in=names).exists():
        time.sleep(jobs.POLL_SECONDS)
    rows = IncomingFile.objects.filter(pk__in=names).order_by("pk")
    receipts = [
        Receipt(names[row.pk], Result(row.state), row.ruling)
        if row.ruling
        else Receipt(names[row.pk], Result.FAILED, error=row.error)
        for row in rows.select_related("ruling")
    ]
    waiting_files.forget(rows)
    return receipts
