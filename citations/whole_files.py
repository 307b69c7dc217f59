"""Writes a file whole or not at all, so that a full disk or a killed run leaves the earlier file as it was."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """What is written takes the name `path` when the block ends, and is on disk by then."""
    if path.exists() and not path.is_file():  # A pipe or a device holds nothing to lose, and must not be replaced.
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()  # A link goes on pointing at the file.
    try:
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".", suffix=".part")
    except OSError as error:
        error.filename = str(path)  # not the draft's name, which nobody typed
        raise
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        if target.exists():
            shutil.copymode(target, draft)
        Path(draft).replace(target)
        _sync_folder(target.parent)
    finally:
        Path(draft).unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """Makes the new name outlast a power cut. Windows cannot open a folder, nor can anyone one that is write-only."""
    if os.name == "posix" and os.access(folder, os.R_OK):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
