"""The files as they were imported, kept in the data folder under their hashes."""

import hashlib
import os
import tempfile
from pathlib import Path

from django.conf import settings


def path_of(sha256: str) -> Path:
    """No name or suffix of the user's reaches the disk."""
    return Path(settings.MEDIA_ROOT) / sha256[:2] / sha256


def read_intact(sha256: str) -> bytes | None:
    """Nothing if the file is missing or was altered."""
    path = path_of(sha256)
    data = path.read_bytes() if path.is_file() else None
    return data if data is not None and hashlib.sha256(data).hexdigest() == sha256 else None


def keep(sha256: str, data: bytes) -> None:
    """Whole or not at all. Call it before the row that names the file is committed."""
    path = path_of(sha256)
    if path.exists():
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
