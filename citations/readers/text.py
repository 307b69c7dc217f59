"""Plain text."""

import re

import charset_normalizer

from citations.errors import InputError, gettext_noop

ENCODINGS = ["utf_8", "utf_16", "cp1255"]
BINARY = re.compile("[\x00-\x08]")


def decode(data: bytes, encodings: list[str] = ENCODINGS) -> str:
    """The text exactly as it was saved, less a byte order mark."""
    match = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=100).best()
    if match is None:
        raise _not_text()
    return str(match)


def read_text(data: bytes) -> str:
    """As `decode`, for a document: one that is full of control characters is some other kind of file."""
    text = decode(data)
    if len(BINARY.findall(text, 0, 10_000)) > min(len(text), 10_000) / 50:
        raise _not_text()
    # PostgreSQL cannot store NUL. A space keeps every position.
    return text.replace("\x00", " ")


def _not_text() -> InputError:
    return InputError(gettext_noop("The file is not text in UTF-8, UTF-16 or Windows-1255. Save it as UTF-8."))
