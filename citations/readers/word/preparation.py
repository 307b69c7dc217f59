"""What anydoc would get wrong is put into terms that it reads rightly, in a copy in memory.

It drops the non-breaking hyphens of DOCX, keeps the tracked deletions of DOC and RTF, and numbers a list of Hebrew
letters in digits. So those hyphens become plain ones, deletions become struck text, and the letters Latin capitals.
"""

import io
import re
import struct
from collections.abc import Callable
from itertools import pairwise
from zipfile import ZipFile

from citations.readers.archive import ZIP_FAULTS, open_office_file
from citations.readers.faults import damaged
from citations.readers.word.headers import header_into_body

# [MS-DOC]: character properties lie in 512-byte pages. Each is a code of two bytes, whose top three bits give the
# size of its value.
PAGE_SIZE = 512
MOST_RUNS_IN_PAGE = 101
DELETED, STRUCK = b"\x00\x08", b"\x37\x08"
VALUE_SIZES = (1, 1, 2, 4, 2, 2, None, 3)


def _docx(data: bytes) -> bytes:
    source, copy = open_office_file(data), io.BytesIO()
    try:
        with ZipFile(copy, "w") as target:
            for name, entry in {entry.filename: entry for entry in source.infolist()}.items():
                if name.endswith((".xml", ".rels")):
                    with source.open(entry) as part:
                        xml = re.sub(rb"<w:noBreakHyphen\s*/>", b"<w:t>-</w:t>", part.read(entry.file_size))
                    target.writestr(name, re.sub(rb'(<w:numFmt w:val=")hebrew[12]', rb"\1upperLetter", xml))
    except ZIP_FAULTS as error:
        raise damaged() from error
    return copy.getvalue()


def _rtf(data: bytes) -> bytes:
    unescaped = re.sub(rb"\\[\\{}]", b"", data)
    # A picture stored as raw bytes may hold any number of braces.
    if unescaped.count(b"{") > unescaped.count(b"}") and not re.search(rb"\\bin\d", data):
        raise damaged()  # cut short, which anydoc would pass over
    data = re.sub(rb"(?<!\\)\\deleted(?![a-z])", rb"\\strike", data)
    return header_into_body(re.sub(rb"(\\levelnfcn?)4[57](?!\d)", rb"\g<1>3", data))


def _doc(data: bytes) -> bytes:
    pages = (data[start : start + PAGE_SIZE] for start in range(0, len(data), PAGE_SIZE))
    return b"".join(_strike_deletions(page) if DELETED in page else page for page in pages)


def _strike_deletions(page: bytes) -> bytes:
    """A page of character properties has the rising bounds of its runs, each run's offset, and last their count."""
    runs = page[-1]
    if len(page) < PAGE_SIZE or not 0 < runs <= MOST_RUNS_IN_PAGE:
        return page
    bounds = struct.unpack_from(f"<{runs + 1}I", page)
    offsets = {2 * offset for offset in page[4 * runs + 4 : 5 * runs + 4] if offset}
    if any(a >= b for a, b in pairwise(bounds)) or min(offsets, default=0) < 5 * runs + 4:
        return page
    changed = bytearray(page)
    for offset in offsets:
        position, end = offset + 1, min(offset + 1 + page[offset], PAGE_SIZE - 1)
        while position + 2 < end:
            if page[position : position + 2] == DELETED:
                changed[position : position + 2] = STRUCK
            position += 2 + (VALUE_SIZES[page[position + 1] >> 5] or 1 + page[position + 2])
    return bytes(changed)


PREPARE: dict[str, Callable[[bytes], bytes]] = {"docx": _docx, "doc": _doc, "rtf": _rtf}
