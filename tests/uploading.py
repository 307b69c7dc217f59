"""Uploads through the real services, and a worker's turn taken in the test's own process."""

from django.core.files.uploadedfile import SimpleUploadedFile

from citations.services import jobs
from halachot.services.intake import upload as uploads
from tests.library import follows, ruling_text


def work():
    while jobs.run_next("test"):
        pass


def upload_of(name, content):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def source(number):
    """The file of an independent ruling that adopts the rule on roofs."""
    return upload_of(f"{number}.txt", ruling_text(f'עמ"נ {80000 + number}-01-19', follows()))


def upload(actor, *files, finish=True):
    batch = uploads.start_upload(actor)
    uploads.add_files(batch, files)
    if finish:
        uploads.finish_upload(batch)
    return batch


def states(batch):
    return list(batch.files.order_by("pk").values_list("state", flat=True))
