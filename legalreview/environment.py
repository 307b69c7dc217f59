"""Reads settings from the environment, refusing any value whose meaning is unclear."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

ON = ("1", "true", "yes", "on")
OFF = ("0", "false", "no", "off")


def switch(name: str, default: bool) -> bool:
    value = os.environ.get(name)
    if value is None:
        return default
    word = value.strip().lower()
    if word not in ON + OFF:
        raise ImproperlyConfigured(f"{name} is {value!r}. Use one of: {', '.join(ON + OFF)}.")
    return word in ON


def count(name: str, default: int) -> int:
    value = os.environ.get(name, str(default)).strip()
    if not value.isdecimal() or int(value) < 1:
        raise ImproperlyConfigured(f"{name} is {value!r}. Use a whole number, 1 or more.")
    return int(value)


def secret_key(data_dir: Path) -> str:
    """The key kept in the data folder, generated on first use and readable by its owner alone."""
    path = data_dir / "secret_key"
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            # Linking a finished file means that processes starting together all read one whole key.
            with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.link(draft.name, path)
        return path.read_text()
    except OSError as error:
        raise ImproperlyConfigured(f"the data folder {data_dir} (LEGALREVIEW_DATA_DIR) is unusable: {error}") from error
