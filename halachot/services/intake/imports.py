"""How a batch ends, which lets automatic approvals go on: by its last file, or by a person's word.

Time alone never ends one, since the files that did not arrive may hold a negative.
"""

from django.contrib.auth.models import User
from django.db import transaction

from citations.errors import InputError, gettext_noop
from citations.models import ImportBatch
from citations.permissions import MAINTAIN, require
from citations.services.intake import waiting_files
from citations.services.intake.batches import end_batch, open_batches
from halachot.models import TableUpload
from halachot.services.rebuilding.jobs import rebuild_library


def conclude(batch_id: int) -> None:
    """Ends the batch and queues its rebuild, if no more files are coming and its last one is done."""
    with transaction.atomic():
        batch = open_batches().select_for_update().filter(pk=batch_id, heard_at=None).first()
        if batch and not is_being_read(batch):
            _end(batch)


def end_import(batch: ImportBatch, actor: User) -> None:
    """A person's word that the rest of an upload or a command is not coming."""
    require(actor, MAINTAIN)
    with transaction.atomic():
        is_open = open_batches().select_for_update().filter(pk=batch.pk).first()
        if is_being_read(batch):
            raise InputError(gettext_noop("This import still has files that a worker must read. End it afterwards."))
        if is_open:
            open_batches().filter(pk=batch.pk).update(heard_at=None, cut_short=True)
            _end(batch)


def conclude_orphaned() -> None:
    """For uploads whose last files lost their job."""
    for batch_id in waiting_files.fail_orphans():
        if not ImportBatch.objects.get(pk=batch_id).paths:  # a command ends its own
            conclude(batch_id)


def is_being_read(batch: ImportBatch) -> bool:
    unread_table = TableUpload.objects.filter(batch=batch, ended_at=None)
    return waiting_files.unfinished().filter(batch=batch).exists() or unread_table.exists()


def _end(batch: ImportBatch) -> None:
    end_batch(batch)
    rebuild_library.enqueue(batch.actor_name)
