"""A table of halachot from the browser. A worker tries it or imports it."""

import logging
import zlib
from collections import Counter

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone
from django_tasks import TaskContext, task

from citations.errors import InputError, gettext_noop, storable_text
from citations.models import ImportBatch
from citations.permissions import MAINTAIN, require
from citations.readers.limits import check_size
from citations.services import jobs
from halachot.models import TableUpload
from halachot.services.intake.imports import conclude
from halachot.services.intake.tables import import_rows
from halachot.tables import read_rows

logger = logging.getLogger(__name__)


def upload_table(upload: UploadedFile, actor: User, dry_run: bool) -> TableUpload:
    require(actor, MAINTAIN)
    name = storable_text(upload.name or "")
    check_size(name, upload.size or 0)
    # Uncompressed, the largest table would not fit in one of PostgreSQL's messages.
    return _queue(TableUpload(name=name, actor=actor, dry_run=dry_run, packed=zlib.compress(upload.read(), 1)))


def import_tried(tried: TableUpload, actor: User) -> TableUpload:
    """Imports the file of a dry run, with the rights of whoever asks for it now."""
    require(actor, MAINTAIN)
    with transaction.atomic():
        tried = TableUpload.objects.select_for_update().get(pk=tried.pk)
        if not (tried.dry_run and tried.ended_at and tried.packed):
            raise InputError(gettext_noop("This file is no longer kept. Upload it again."))
        TableUpload.objects.filter(pk=tried.pk).update(packed=b"")
        return _queue(TableUpload(name=tried.name, actor=actor, dry_run=False, packed=tried.packed))


def forget_tried() -> None:
    TableUpload.objects.filter(dry_run=True, ended_at__lt=timezone.now() - jobs.KEPT).delete()


def fail_orphans() -> None:
    """Fails the tables whose job was given up before it could say so."""
    unended = TableUpload.objects.filter(ended_at=None)
    # Read before the jobs are, since a table and its job are queued together.
    if (ids := list(unended.values_list("pk", flat=True))) and not jobs.pending().exists():
        for table in unended.filter(pk__in=ids):
            table.error = InputError(jobs.KEPT_STOPPING)
            _end(table)


def _queue(table: TableUpload) -> TableUpload:
    with transaction.atomic():
        table.save()
        import_table.enqueue(table.pk)
    return table


@task(takes_context=True)
def import_table(context: TaskContext, table_id: int) -> None:
    table = TableUpload.objects.select_related("actor", "batch").get(pk=table_id)
    if table.ended_at:
        return
    try:
        if jobs.is_last_attempt(context):
            raise InputError(jobs.KEPT_STOPPING)
        _import(table)
    except InputError as error:
        table.error = error
    except jobs.DATABASE_FAULTS:
        raise
    except Exception as error:
        logger.exception("The table %s failed", table_id)
        table.error = InputError(gettext_noop("The file could not be read: %(error)s"), error=repr(error))
    _end(table)


def _import(table: TableUpload) -> None:
    rows = read_rows(table.name, zlib.decompress(table.packed))
    actor_name = table.actor.get_username()
    if not table.dry_run and table.batch is None:
        with transaction.atomic():
            table.batch = ImportBatch.objects.create(actor_name=actor_name)
            table.save(update_fields=["batch"])
    receipts = import_rows(rows, actor_name, table.actor, table.dry_run)
    table.counts = Counter(receipt.result.value for receipt in receipts)
    table.bad_rows = [[receipt.line, *receipt.error.storable()] for receipt in receipts if receipt.error]


def _end(table: TableUpload) -> None:
    table.ended_at = timezone.now()
    if table.failure or not table.dry_run:
        table.packed = b""
    with transaction.atomic():
        table.save()
        if table.batch:
            conclude(table.batch.pk)
