"""The most that is read. Each limit is far above real use, and input past it is refused before the work starts."""

from pathlib import Path

from citations.errors import InputError, gettext_noop

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 100 * MEGABYTE
MAX_BULK_FILE_BYTES = 500 * MEGABYTE
BULK_SUFFIXES = (".zip", ".jsonl", ".ndjson")
MAX_REQUEST_BYTES = 1000 * MEGABYTE
MAX_UNPACKED_BYTES = 2000 * MEGABYTE
MAX_OFFICE_UNPACKED_BYTES = 500 * MEGABYTE
MAX_ENTRIES = 20_000
MAX_PAGES = 3_000
MAX_PAGE_BYTES = 50 * MEGABYTE
MAX_CHARACTERS = 10_000_000
# Of the child process that reads one file.
MAX_MEMORY_BYTES = 2048 * MEGABYTE
MAX_SECONDS = 120
MORE_SECONDS_PER_PAGE = 1
MAX_OCR_PAGE_SECONDS = 180


def check_size(name: str, size: int) -> None:
    limit = MAX_BULK_FILE_BYTES if name.lower().endswith(BULK_SUFFIXES) else MAX_FILE_BYTES
    if size > limit:
        raise InputError(gettext_noop("The file is larger than the limit of %(limit)s MB."), limit=limit // MEGABYTE)


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(
            gettext_noop("The text is longer than the limit of %(limit)s characters."), limit=f"{MAX_CHARACTERS:,}"
        )


def check_pages(pages: int) -> None:
    if pages > MAX_PAGES:
        raise InputError(gettext_noop("The file has more than the limit of %(limit)s pages."), limit=f"{MAX_PAGES:,}")


def load(path: Path) -> bytes:
    """The file's bytes. One that is too large is refused unread."""
    try:
        check_size(path.name, path.stat().st_size)
        with path.open("rb") as file:
            # A pipe or a device reports no size.
            data = file.read() if path.is_file() else file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(gettext_noop("The file cannot be opened: %(cause)s."), cause=error.strerror) from error
    check_size(path.name, len(data))
    return data
