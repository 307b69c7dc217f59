"""A ruling's file to its text."""

from pathlib import Path, PurePath

from citations.errors import InputError, gettext_noop
from citations.readers.archive import is_archive, is_junk, unpack
from citations.readers.html import read_html
from citations.readers.limits import load
from citations.readers.text import decode

__all__ = ["SUFFIXES", "is_archive", "is_junk", "load", "read_bytes", "read_file", "unpack"]

READERS = {".txt": decode, ".html": read_html, ".htm": read_html}
SUFFIXES = frozenset(READERS)


def read_bytes(name: str, data: bytes) -> str:
    suffix = PurePath(name).suffix.lower()
    if suffix not in READERS:
        raise InputError(gettext_noop("Files of this type cannot be read."))
    return READERS[suffix](data)


def read_file(path: Path) -> str:
    return read_bytes(path.name, load(path))
