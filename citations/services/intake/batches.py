"""An import as a whole. Nothing is approved automatically from half of one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db.models import QuerySet
from django.utils import timezone

from citations.models import ImportBatch


def open_batches() -> QuerySet[ImportBatch]:
    return ImportBatch.objects.filter(ended_at=None)


def end_batch(batch: ImportBatch) -> None:
    open_batches().filter(pk=batch.pk).update(ended_at=timezone.now())


@contextmanager
def batch_of(paths: list[Path], actor_name: str) -> Iterator[ImportBatch]:
    """An import that is cut short stays open, until another imports the same paths to the end."""
    paths = [path.resolve() for path in paths]
    batch = ImportBatch.objects.create(actor_name=actor_name, paths=[path.as_uri() for path in paths])
    yield batch
    covered = set(batch.paths)
    folders = tuple(f"{path.as_uri()}/" for path in paths if path.is_dir())
    for earlier in open_batches().filter(pk__lt=batch.pk):
        if earlier.paths and all(uri in covered or uri.startswith(folders) for uri in earlier.paths):
            end_batch(earlier)
    end_batch(batch)
