"""ZIP archives, read in memory. An entry's name is only ever a label, so no archive can write anywhere."""

import io
import struct
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from citations.errors import InputError, gettext_noop
from citations.readers import limits
from citations.readers.faults import damaged, locked
from citations.readers.text import decode

ZIP_FAULTS = (BadZipFile, EOFError, NotImplementedError, OSError, ValueError, struct.error, zlib.error)
JUNK_NAMES = frozenset({"thumbs.db", "desktop.ini"})
ENCRYPTED_FLAG = 0x1
UTF8_FLAG = 0x800
UNICODE_FIELD, UNICODE_NAME_AT = 0x7075, 5
# Office wraps a locked file in its older container format.
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# What macOS and Hebrew Windows write names in, when an entry is not flagged as UTF-8.
NAME_ENCODINGS = ["utf_8", "cp862"]


def is_archive(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_junk(name: str) -> bool:
    """Whether an operating system or Word left this file beside the user's own."""
    path = PurePosixPath(name.replace("\\", "/"))
    return "__MACOSX" in path.parts or path.name.startswith((".", "~$")) or path.name.lower() in JUNK_NAMES


def _open(data: bytes, max_unpacked: int) -> ZipFile:
    try:
        archive = ZipFile(io.BytesIO(data))
    except ZIP_FAULTS as error:
        raise damaged() from error
    if len(archive.infolist()) > limits.MAX_ENTRIES:
        raise InputError(
            gettext_noop("The file holds more than the limit of %(limit)s entries."), limit=f"{limits.MAX_ENTRIES:,}"
        )
    if sum(entry.file_size for entry in archive.infolist()) > max_unpacked:
        raise InputError(
            gettext_noop("The file unpacks to more than the limit of %(limit)s MB."),
            limit=max_unpacked // limits.MEGABYTE,
        )
    return archive


def refuse_if_locked(data: bytes) -> None:
    if data.startswith(OLE_SIGNATURE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise locked()


def open_office_file(data: bytes) -> ZipFile:
    """Opens a DOCX or XLSX file, unless it is locked, damaged or past the limits."""
    refuse_if_locked(data)
    archive = _open(data, limits.MAX_OFFICE_UNPACKED_BYTES)
    if any(map(_is_unreadable, archive.infolist())):
        raise damaged()
    return archive


def unpack(name: str, data: bytes) -> Iterator[tuple[str, bytes | InputError]]:
    """Each file's path in the archive, with its bytes or its own fault. A fault of the whole archive is raised."""
    limits.check_size(name, len(data))
    archive = _open(data, limits.MAX_UNPACKED_BYTES)
    entries = [
        (path, entry) for entry in archive.infolist() if not entry.is_dir() and not is_junk(path := _path(entry))
    ]
    if not entries:
        raise InputError(gettext_noop("The archive holds no files."))
    return ((path, _content(archive, entry)) for path, entry in entries)


def _path(entry: ZipInfo) -> str:
    name = entry.orig_filename  # since Python 3.12 `filename` may come from the Unicode field instead
    if unicode_name := _unicode_name(entry):
        name = unicode_name
    elif not (entry.flag_bits & UTF8_FLAG or name.isascii()):
        name = decode(name.encode("cp437"), NAME_ENCODINGS)  # zipfile took its bytes for cp437
    parts = name.replace("\\", "/").split("/")
    return "/".join(part for part in parts if part.strip(".") and not part.endswith(":"))


def _unicode_name(entry: ZipInfo) -> str:
    """WinRAR and 7-Zip add the name in UTF-8, beside one in which a letter may have become a question mark."""
    fields = entry.extra
    while len(fields) >= 4:
        kind, size = struct.unpack_from("<HH", fields)
        if kind == UNICODE_FIELD:
            return fields[4 : 4 + size][UNICODE_NAME_AT:].decode(errors="replace")
        fields = fields[4 + size :]
    return ""


def _is_unreadable(entry: ZipInfo) -> bool:
    """zipfile bounds the memory that unpacking takes for these two methods only."""
    return entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or bool(entry.flag_bits & ENCRYPTED_FLAG)


def _content(archive: ZipFile, entry: ZipInfo) -> bytes | InputError:
    if is_archive(entry.filename):
        return InputError(gettext_noop("An archive inside an archive is not opened. Import it by itself."))
    if entry.flag_bits & ENCRYPTED_FLAG:
        return locked()
    if _is_unreadable(entry):
        return InputError(
            gettext_noop("The file is compressed by an unusual method. Pack it again as an ordinary ZIP.")
        )
    try:
        limits.check_size(entry.filename, entry.file_size)
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except InputError as error:
        return error
    except ZIP_FAULTS:
        return damaged()
