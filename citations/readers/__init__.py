"""A ruling's file to its text. Anything but plain text is read in a child process; see `isolation`."""

from pathlib import Path, PurePath

from citations.errors import InputError, gettext_noop
from citations.readers import formats, isolation
from citations.readers.archive import is_archive, is_junk, unpack
from citations.readers.faults import empty
from citations.readers.formats import PICTURE_SUFFIXES, SUFFIXES
from citations.readers.limits import check_size, load
from citations.readers.reading import Ocr, Reading

__all__ = [
    "PICTURE_SUFFIXES",
    "SUFFIXES",
    "Ocr",
    "Reading",
    "is_archive",
    "is_junk",
    "load",
    "read",
    "read_bytes",
    "read_file",
    "unpack",
]


def read_file(path: Path) -> str:
    return read_bytes(path.name, load(path))


def read_bytes(name: str, data: bytes) -> str:
    """A paragraph a line, in reading order. A `.txt` file is given exactly as decoded, because spans index it."""
    return read(name, data, Ocr.NEVER).text


def read(name: str, data: bytes, ocr: Ocr) -> Reading:
    suffix = PurePath(name).suffix.lower()
    if suffix not in SUFFIXES | PICTURE_SUFFIXES:
        raise InputError(
            gettext_noop("A ruling cannot be read from this type of file. Use PDF, DOCX, DOC, RTF, HTML or TXT.")
        )
    check_size(name, len(data))
    if not data:
        raise empty()
    if formats.format_of(suffix, data) == "text":
        return formats.convert(suffix, data, ocr)
    return isolation.call(formats.convert, suffix, data, ocr)
