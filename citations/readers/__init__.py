"""A ruling's file to its text. The readers of PDF and Word are imported on use, since they are slow to load."""

from pathlib import Path, PurePath

from citations.errors import InputError, gettext_noop
from citations.readers.archive import OLE_SIGNATURE, is_archive, is_junk, refuse_if_locked, unpack
from citations.readers.docx import read_docx
from citations.readers.faults import damaged, empty
from citations.readers.html import is_web_archive, read_html, read_web_archive
from citations.readers.limits import check_length, check_size, load
from citations.readers.text import read_text

__all__ = ["SUFFIXES", "is_archive", "is_junk", "load", "read_bytes", "read_file", "unpack"]

SUFFIXES = frozenset({".txt", ".html", ".htm", ".mht", ".mhtml", ".pdf", ".docx", ".doc", ".rtf"})


def read_file(path: Path) -> str:
    return read_bytes(path.name, load(path))


def read_bytes(name: str, data: bytes) -> str:
    """A paragraph a line, in reading order. A `.txt` file is given exactly as decoded, because spans index it."""
    suffix = PurePath(name).suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(
            gettext_noop("A ruling cannot be read from this type of file. Use PDF, DOCX, DOC, RTF, HTML or TXT.")
        )
    check_size(name, len(data))
    if not data:
        raise empty()
    text = _read(suffix, data)
    check_length(len(text))
    if not text.strip():
        raise InputError(gettext_noop("The file holds no text. If it is a scan, run text recognition (OCR) on it."))
    return text


def _read(suffix: str, data: bytes) -> str:
    """The content decides, since legal databases serve RTF and HTML under the name `.doc`."""
    if data.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        from citations.readers.pdf import read_pdf

        return read_pdf(data)
    if data.startswith(b"PK\x03\x04"):
        return read_docx(data)
    if data.startswith((OLE_SIGNATURE, b"{\\rtf")):
        from citations.readers.word import read_doc, read_rtf

        refuse_if_locked(data)
        return read_doc(data) if data.startswith(OLE_SIGNATURE) else read_rtf(data)
    if suffix != ".txt" and is_web_archive(data):
        return read_web_archive(data)
    if suffix == ".txt":
        return read_text(data)
    if suffix in (".html", ".htm") or (suffix == ".doc" and b"<html" in data[:1024].lower()):
        return read_html(data)
    raise damaged()
