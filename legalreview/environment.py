"""Reads settings from the environment, refusing any value whose meaning is unclear."""

import ipaddress
import os
import secrets
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

ON = ("1", "true", "yes", "on")
OFF = ("0", "false", "no", "off")
SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
KEY_LENGTH = 50  # the least that Django's deployment check accepts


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


def ip_address(name: str, default: str) -> str:
    value = os.environ.get(name, "").strip() or default
    try:
        return str(ipaddress.ip_address(value))
    except ValueError:
        raise ImproperlyConfigured(f"{name} is {value!r}. Use one IP address, such as {default}.") from None


def origin(name: str) -> SplitResult | None:
    value = os.environ.get(name, "").strip().lower().removesuffix("/")
    if not value:
        return None
    with suppress(ValueError):
        url = urlsplit(value)
        bare = value == f"{url.scheme}://{url.netloc}" and value.isascii() and not set("@* ,") & set(value)
        if bare and url.scheme in ("http", "https") and url.hostname and url.port != 0:
            return url
    raise ImproperlyConfigured(f"{name} must be the site's address with no path, such as https://halacha.example.org.")


def database(name: str, default_file: Path) -> dict[str, Any]:
    """No message repeats the value, which may hold a password."""
    value = os.environ.get(name, "").strip()
    if not value:
        return {"ENGINE": SQLITE, "NAME": str(default_file)}
    with suppress(ValueError), warnings.catch_warnings(action="ignore"):
        config = environ.Env.db_url_config(value)
        # An unescaped / or ? in a password moves the rest of it into the database's name or options.
        whole = config.get("ENGINE") == SQLITE or "@" not in "".join(urlsplit(value)[2:])
        if whole and config.get("ENGINE") in (SQLITE, POSTGRESQL) and config["NAME"] not in ("", ":memory:"):
            return config
    raise ImproperlyConfigured(
        f"{name} is not understood. Use postgres://USER:PASSWORD@HOST:PORT/NAME or sqlite:////PATH/FILE. "
        "In a password, write / ? # @ % as %2F %3F %23 %40 %25."
    )


def data_folder(path: Path) -> Path:
    """Closed to other users, unless it already holds files: then it may not be ours alone."""
    try:
        path = path.expanduser().resolve()
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not any(path.iterdir()):
            with suppress(PermissionError):  # a mounted volume, or a file system with no modes
                path.chmod(0o700)
    except OSError as error:
        raise ImproperlyConfigured(f"the data folder {path} (LEGALREVIEW_DATA_DIR) is unusable: {error}") from error
    return path


def secret_key(data_dir: Path) -> str:
    """The key kept in the data folder, generated on first use and readable by its owner alone."""
    path = data_dir / "secret_key"
    try:
        if not _first_key(path):
            # Processes that start together may each append a key. All of them then use the first.
            with open(path, "a", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(f"\n{secrets.token_urlsafe(KEY_LENGTH)}\n")
        return _first_key(path)
    except OSError as error:
        raise ImproperlyConfigured(f"the secret key {path} is unusable: {error}") from error


def _first_key(path: Path) -> str:
    lines = path.read_text("ascii", "replace").split() if path.exists() else []
    return next((line for line in lines if len(line) >= KEY_LENGTH), "")
