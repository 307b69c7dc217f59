"""CSV and TSV, read as Excel saves them and written as Excel opens them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from citations.errors import InputError, gettext_noop
from citations.readers.limits import MAX_BULK_FILE_BYTES
from citations.readers.text import decode
from halachot.tables.rows import BadRow, Row
from halachot.tables.sheets import Cells, check_row_count, has_header, is_header, no_header, read_grid

SEPARATORS = ",;\t|"
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
# Apostrophes before the sign are part of the pattern, so that a value that starts with one comes back whole.
FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
# How programs keep Excel from reading a value as a number or a date.
TEXT_FORMULA = re.compile(r'="([^"]*)"')
# How pandas writes a whole number. An id that really ends so is written, like a formula, after an apostrophe.
WHOLE_AS_FLOAT = re.compile(r"\d+\.0")

# Past its own limit the csv module stops in the middle of a cell, and takes the rest of it for rows.
csv.field_size_limit(MAX_BULK_FILE_BYTES)


def read_csv(data: bytes) -> Iterator[Row | BadRow]:
    text, separators = decode(data), SEPARATORS
    if declared := SEPARATOR_LINE.match(text):
        text, separators = text[declared.end() :], declared[1]
    for separator in separators:
        if has_header(_grid(text, separator)):
            _count_rows(text, separator)
            return read_grid(_grid(text, separator))
    raise no_header()


def _reader(text: str, separator: str, strict: bool) -> Any:
    lines = (line[0] for line in LINE.finditer(text))  # StringIO would hold a copy, at four bytes a character.
    return csv.reader(lines, delimiter=separator, strict=strict, skipinitialspace=True)


def _count_rows(text: str, separator: str) -> None:
    """Refuses too many before any is checked, which takes far longer."""
    for count, _ in enumerate(_reader(text, separator, strict=False), 1):
        check_row_count(count)


def _grid(text: str, separator: str) -> Iterator[Cells | InputError]:
    reader = _reader(text, separator, strict=True)
    width = 0
    while True:
        first = reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield InputError(
                gettext_noop("Lines %(first)s to %(last)s were not read: a quotation mark is misplaced or unclosed."),
                first=first,
                last=reader.line_num,
            )
            continue
        if not width and is_header(cells):
            width = len(cells)
        if width and any(cell.strip() for cell in cells[width:]):
            yield InputError(
                gettext_noop("The row has more cells than the header. Put a value that holds a separator in quotes.")
            )
        else:
            yield [_value(cell) for cell in cells]


def _value(cell: str) -> str:
    if text := TEXT_FORMULA.fullmatch(cell):
        return text[1]
    if WHOLE_AS_FLOAT.fullmatch(cell):
        return cell.removesuffix(".0")
    return cell[1:] if cell.startswith("'") and _needs_guard(cell) else cell


def _needs_guard(text: str) -> bool:
    return bool(FORMULA.match(text) or WHOLE_AS_FLOAT.fullmatch(text.lstrip("'")))


def _guarded(value: object) -> str:
    text = "" if value is None else str(value)
    return f"'{text}" if _needs_guard(text) else text


def write_csv(header: Sequence[object], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    """A row at a time. The byte order mark is what makes Excel read Hebrew; no cell can run as a formula."""
    yield "\ufeff".encode()
    for row in chain([header], rows):
        line = io.StringIO()
        csv.writer(line).writerow(map(_guarded, row))
        yield line.getvalue().encode()
