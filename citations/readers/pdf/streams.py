"""pdfminer reads a damaged stream as an empty one, which would drop a page's text without a word."""

import zlib
from collections.abc import Iterable
from typing import Any

from pdfminer.ascii85 import ascii85decode
from pdfminer.pdftypes import LITERALS_ASCII85_DECODE, LITERALS_FLATE_DECODE, PDFStream, dict_value, resolve1

from citations.errors import InputError, gettext_noop
from citations.readers import limits
from citations.readers.faults import damaged

ZLIB_HEADER, ZLIB_CHECKSUM = 2, 4  # bytes
WIPED = bytes(8)


def check_streams(contents: Iterable[Any], resources: Any) -> None:
    """Of a page, or of a form that is drawn on it: its drawing, and the tables that name its fonts' letters."""
    resources = dict_value(resources)
    fonts = [resolve1(font) for font in dict_value(resources.get("Font")).values()]
    figures = [resolve1(figure) for figure in dict_value(resources.get("XObject")).values()]
    drawings = [resolve1(content) for content in contents]
    if None in fonts or not all(isinstance(stream, PDFStream) for stream in drawings + figures):
        raise damaged()
    tables = [resolve1(dict_value(font).get("ToUnicode")) for font in fonts]
    size = 0
    for stream in drawings + [table for table in tables if isinstance(table, PDFStream)]:
        size += _unpacked_size(stream)
        if size > limits.MAX_PAGE_BYTES:
            raise InputError(
                gettext_noop("A page unpacks to more than the limit of %(limit)s MB."),
                limit=limits.MAX_PAGE_BYTES // limits.MEGABYTE,
            )


def _unpacked_size(stream: PDFStream) -> int:
    data = stream.rawdata
    if not data:  # empty, or already checked and decoded for an earlier page
        return 0
    if stream.decipher:
        data = stream.decipher(stream.objid or 0, stream.genno or 0, data, stream.attrs)
    for method, _ in stream.get_filters():
        if method in LITERALS_ASCII85_DECODE:
            data = ascii85decode(data)
        elif method in LITERALS_FLATE_DECODE:
            return len(_inflated(data)) if data.strip() else 0
        else:
            return len(data)
    if WIPED in data and b"ID" not in data:  # only a picture, which follows ID, holds such bytes
        raise damaged()
    return len(data)


def _inflated(packed: bytes) -> bytes:
    """Some producers leave the checksum out. One that is there must be right."""
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    data = inflater.decompress(packed[ZLIB_HEADER:], limits.MAX_PAGE_BYTES + 1)
    checksum = inflater.unused_data[:ZLIB_CHECKSUM]
    is_altered = len(checksum) == ZLIB_CHECKSUM and int.from_bytes(checksum) != zlib.adler32(data)
    if len(data) <= limits.MAX_PAGE_BYTES and (is_altered or not inflater.eof):
        raise damaged()
    return data
