"""The files as they were imported, kept in the data folder under their hashes."""

import hashlib
from pathlib import Path

from django.conf import settings

from citations.whole_files import replacing


def path_of(sha256: str) -> Path:
    """No name or suffix of the user's reaches the disk."""
    return Path(settings.MEDIA_ROOT) / sha256[:2] / sha256


def read_intact(sha256: str) -> bytes | None:
    """Nothing if the file is missing or was altered."""
    path = path_of(sha256)
    data = path.read_bytes() if path.is_file() else None
    return data if data is not None and hashlib.sha256(data).hexdigest() == sha256 else None


def keep(sha256: str, data: bytes) -> None:
    """On disk when it returns, in place of any damaged file. Call it before the row that names it is committed."""
    if read_intact(sha256) is None:
        path_of(sha256).parent.mkdir(parents=True, exist_ok=True)
        with replacing(path_of(sha256)) as file:
            file.write(data)
