"""Tables of halachot, read from JSON Lines, CSV and XLSX, and written for Excel."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePath
from typing import Literal

from citations.errors import InputError, gettext_noop
from citations.readers.faults import empty
from citations.readers.limits import check_size
from halachot.tables.delimited import read_csv, write_csv
from halachot.tables.json_lines import read_json
from halachot.tables.rows import BLANK, BadRow, Row
from halachot.tables.workbooks import NOT_XML, read_xlsx, write_xlsx

__all__ = ["SUFFIXES", "BadRow", "Row", "comparable", "read_rows", "template", "write_csv", "write_xlsx"]

READERS: dict[str, Callable[[bytes], Iterable[Row | BadRow]]] = {
    ".jsonl": read_json,
    ".ndjson": read_json,
    ".json": read_json,
    ".csv": read_csv,
    ".tsv": read_csv,
    ".txt": read_csv,  # Excel's "Unicode text"
    ".xlsx": read_xlsx,
    ".xlsm": read_xlsx,
}
SUFFIXES = frozenset(READERS)

# External id, case, rule statement, supporting quote, status, role, tags, paragraph.
TEMPLATE_HEADER = ("מזהה חיצוני", "מספר תיק", "נוסח ההלכה", "ציטוט תומך", "סטטוס", "תפקיד", "תגיות", "פסקה")


def read_rows(name: str, data: bytes) -> Iterator[Row | BadRow]:
    """A fault of the whole file is raised by this call, before any row is given."""
    suffix = PurePath(name).suffix.lower()
    if suffix not in READERS:
        raise InputError(gettext_noop("Halachot cannot be read from this type of file. Save it as XLSX, CSV or JSONL."))
    check_size(name, len(data))
    # An empty library exports as an empty JSON Lines file.
    if not data and suffix not in (".jsonl", ".ndjson"):
        raise empty()
    return iter(list(READERS[suffix](data)))


def comparable(text: str) -> str:
    """The same for a text and for what comes back of it from any kind of table."""
    return " ".join(NOT_XML.sub(" ", text).strip(BLANK).split())


def template(kind: Literal["csv", "xlsx"]) -> bytes:
    """A table to fill in. It has no sample row, which could be imported by mistake."""
    return write_xlsx(TEMPLATE_HEADER, [], rtl=True) if kind == "xlsx" else b"".join(write_csv(TEMPLATE_HEADER, []))
