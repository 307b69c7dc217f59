"""Plain text."""

import charset_normalizer

from citations.errors import InputError, gettext_noop

ENCODINGS = ["utf_8", "utf_16", "cp1255"]


def decode(data: bytes) -> str:
    """The text exactly as it was saved, less a byte order mark."""
    match = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=1).best()
    if match is None:
        raise InputError(gettext_noop("The file is not text in UTF-8, UTF-16 or Windows-1255. Save it as UTF-8."))
    return str(match)
