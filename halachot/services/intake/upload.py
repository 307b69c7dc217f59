"""An upload of rulings is one batch. It ends when the browser has sent its last file and a worker has read it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from django_tasks import TaskContext, task

from citations.analysis import File
from citations.errors import InputError, gettext_noop
from citations.likeness import Likeness
from citations.models import ImportBatch, IncomingFile
from citations.permissions import MAINTAIN, require
from citations.readers import is_junk
from citations.readers.faults import WRONG_TEXT_LAYER
from citations.readers.limits import check_size
from citations.services.intake import waiting_files
from citations.services.intake.batches import open_batches
from citations.services.intake.importing import file_groups, parse_case, unpacked
from citations.services.rulings.dates import check_date, check_typed_date
from halachot.services.intake.imports import conclude
from halachot.services.rebuilding.jobs import rebuild_library

State = IncomingFile.State


def start_upload(actor: User, own: bool = False) -> ImportBatch:
    require(actor, MAINTAIN)
    return ImportBatch.objects.create(actor_name=actor.get_username(), heard_at=Now(), own=own)


def add_files(batch: ImportBatch, uploads: Iterable[UploadedFile], own: bool = False, sought: str = "") -> None:
    _hear_from(batch)
    for group in file_groups(_files(uploads)):
        with transaction.atomic():
            _hear_from(batch)
            rows = waiting_files.receive(batch, group, own, sought)
            if ids := [row.pk for row in rows if row.state == State.QUEUED]:
                import_upload.enqueue(ids, batch_id=batch.pk)


def finish_upload(batch: ImportBatch) -> None:
    """Every file has been sent."""
    with transaction.atomic():
        if receiving().filter(pk=batch.pk).update(heard_at=None):
            conclude(batch.pk)


def give_details(row: IncomingFile, actor: User, citation: str, day: date | None, parties: str) -> None:
    """Sends a ruling that waits for its docket back to a worker."""
    require(actor, MAINTAIN)
    check_typed_date(citation)
    parse_case(citation)
    check_date(day)
    given = {"citation": citation, "day": day.isoformat() if day else "", "parties": parties}
    if not _send_back(row, State.WAITING, given):
        raise InputError(gettext_noop("This file is no longer waiting for its details."))


def answer_likeness(row: IncomingFile, actor: User, likeness: Likeness) -> None:
    """Sends a file that may be a copy back to a worker, with a person's word on whether it is."""
    require(actor, MAINTAIN)
    if not _send_back(row, State.UNCLEAR, row.given, likeness.value):
        raise InputError(gettext_noop("This question has already been answered."))


def ask_for_ocr(row: IncomingFile, actor: User) -> None:
    """Sends back a PDF whose text layer is wrong, or a scan that came before Tesseract was installed."""
    require(actor, MAINTAIN)
    with transaction.atomic():
        wrong = IncomingFile.objects.filter(pk=row.pk, state=State.NEEDS_OCR, failure__in=WRONG_TEXT_LAYER)
        wrong.update(ocr=True)
        if not _send_back(row, State.NEEDS_OCR, row.given):
            raise InputError(gettext_noop("This question has already been answered."))


def _send_back(row: IncomingFile, state: str, given: dict[str, str], answer: str = "") -> bool:
    with transaction.atomic():
        batch = ImportBatch.objects.select_for_update().get(pk=row.batch_id)
        held = IncomingFile.objects.filter(pk=row.pk, state=state)
        if not held.update(state=State.QUEUED, failure="", ruling=None, given=given):
            return False
        import_upload.enqueue([row.pk], batch_id=batch.pk, given=given, late=batch.ended_at is not None, answer=answer)
        return True


def discard_waiting(row: IncomingFile, actor: User) -> None:
    require(actor, MAINTAIN)
    waiting_files.discard(row, InputError(gettext_noop("Set aside by %(name)s."), name=actor.get_username()))


@task(takes_context=True)
def import_upload(
    context: TaskContext,
    ids: list[int],
    batch_id: int,
    given: dict[str, str] | None = None,
    late: bool = False,
    answer: str = "",
) -> None:
    """A `late` file got its details after its batch had ended, so it has a rebuild to itself."""
    case = None
    if given:
        case = parse_case(given["citation"])
        day = date.fromisoformat(given["day"]) if given["day"] else case.cited_date
        case = replace(case, cited_date=day, parties=given["parties"] or case.parties)
    waiting_files.import_incoming(context, ids, case, answer=answer)
    if late:
        rebuild_library.enqueue(ImportBatch.objects.get(pk=batch_id).actor_name)
    else:
        conclude(batch_id)


def receiving() -> QuerySet[ImportBatch]:
    """The uploads to which files may still be added."""
    return open_batches().filter(paths=[]).exclude(heard_at=None)


def _hear_from(batch: ImportBatch) -> None:
    if not receiving().filter(pk=batch.pk).update(heard_at=Now()):
        raise InputError(gettext_noop("This upload has ended. Upload the remaining files again."))


def _files(uploads: Iterable[UploadedFile]) -> Iterator[File]:
    for upload in uploads:
        if is_junk(name := upload.name or ""):
            continue
        try:
            check_size(name, upload.size or 0)
            yield from unpacked(name, upload.read())
        except InputError as error:
            yield File(name, error=error)
