"""Which reader a file goes to. The readers are imported on use, since they are slow to load."""

from citations.errors import InputError, gettext_noop
from citations.readers.archive import OLE_SIGNATURE, refuse_if_locked
from citations.readers.faults import damaged
from citations.readers.gaps import PICTURE_NOTE
from citations.readers.html import is_web_archive, read_html, read_web_archive
from citations.readers.legibility import is_reversed
from citations.readers.limits import check_length
from citations.readers.reading import Ocr, Reading
from citations.readers.text import read_text

SUFFIXES = frozenset({".txt", ".html", ".htm", ".mht", ".mhtml", ".pdf", ".docx", ".doc", ".rtf"})
PICTURE_SUFFIXES = frozenset({".tif", ".tiff", ".png", ".jpg", ".jpeg"})
SIGNATURES = {
    b"%PDF-": "pdf",
    b"PK\x03\x04": "docx",
    OLE_SIGNATURE: "doc",
    b"{\\rtf": "rtf",
    b"II*\0": "picture",
    b"MM\0*": "picture",
    b"\x89PNG": "picture",
    b"\xff\xd8\xff": "picture",
}


def format_of(suffix: str, data: bytes) -> str:
    """The content decides, since legal databases serve RTF and HTML under the name `.doc`."""
    for signature, name in SIGNATURES.items():
        if data.startswith(signature):
            return name
    if suffix == ".pdf" and b"%PDF-" in data[:1024]:
        return "pdf"
    if suffix == ".txt":
        return "text"
    if is_web_archive(data):
        return "web archive"
    if suffix in (".html", ".htm") or (suffix == ".doc" and b"<html" in data[:1024].lower()):
        return "html"
    raise damaged()


def convert(suffix: str, data: bytes, ocr: Ocr) -> Reading:
    reading = _read(format_of(suffix, data), data, ocr)
    check_length(len(reading.text))
    if not reading.text.replace(PICTURE_NOTE, "").strip():
        raise InputError(gettext_noop("The file holds no text. If it is a scan, save it as a PDF or a picture."))
    if is_reversed(reading.text):
        raise InputError(
            gettext_noop(
                "The text is reversed: its letters are stored from left to right, as when it is copied from an old "
                "PDF. Import the original file, or a PDF of it."
            )
        )
    return reading


def _read(kind: str, data: bytes, ocr: Ocr) -> Reading:
    if kind in ("pdf", "picture"):
        from citations.readers.pdf import read_pdf, read_picture

        return read_pdf(data, ocr) if kind == "pdf" else read_picture(data, ocr)
    if kind in ("doc", "rtf"):
        from citations.readers.word import read_doc, read_rtf

        refuse_if_locked(data)
        return Reading(read_doc(data) if kind == "doc" else read_rtf(data))
    if kind == "docx":
        from citations.readers.docx import read_docx

        return Reading(read_docx(data))
    return Reading({"text": read_text, "html": read_html, "web archive": read_web_archive}[kind](data))
