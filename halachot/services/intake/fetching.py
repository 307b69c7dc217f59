"""Downloading missing rulings from the browser. A worker fetches them, and they then go in as an upload does."""

from django.contrib.auth.models import User
from django.db import transaction
from django_tasks import task

from citations.errors import InputError, gettext_noop
from citations.models import ImportBatch
from citations.permissions import MAINTAIN, require
from citations.services import jobs
from citations.services.intake import fetching, waiting_files
from citations.services.locking import library_lock
from halachot.services.intake.upload import import_upload


def start_fetching(actor: User, citation: str = "") -> None:
    """One ruling, or else the most needed. One job at a time, so that the site is asked slowly."""
    require(actor, MAINTAIN)
    fetching.court_site()
    if not _wanted(citation):
        raise InputError(gettext_noop("There is nothing to download."))
    with library_lock():
        if jobs.pending().filter(task_path=fetch_rulings.module_path).exists():
            raise InputError(gettext_noop("A download is already under way. Try again when it has ended."))
        fetch_rulings.enqueue(actor.get_username(), citation)


@task(priority=jobs.BULK)
def fetch_rulings(actor_name: str, citation: str) -> None:
    """The import opens only when the files are here, since an open one holds back every automatic approval."""
    files = list(fetching.download(fetching.court_site(), _wanted(citation)))
    with transaction.atomic():
        batch = ImportBatch.objects.create(actor_name=actor_name)
        rows = waiting_files.receive(batch, files, own=False)
        import_upload.enqueue([row.pk for row in rows], batch_id=batch.pk)


def _wanted(citation: str) -> list[fetching.Wanted]:
    return fetching.named(citation) if citation else fetching.most_needed()
