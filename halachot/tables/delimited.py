"""CSV and TSV, read as Excel saves them and written as Excel opens them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from citations.errors import InputError, gettext_noop
from citations.readers.text import decode
from halachot.tables.rows import BadRow, Row
from halachot.tables.sheets import Cells, has_header, is_header, no_header, read_grid

SEPARATORS = ",;\t|"
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
# Apostrophes before the sign are part of the pattern, so that a value that starts with one comes back whole.
FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
# How programs keep Excel from reading a value as a number or a date.
TEXT_FORMULA = re.compile(r'="([^"]*)"')


def read_csv(data: bytes) -> Iterator[Row | BadRow]:
    text, separators = decode(data), SEPARATORS
    if declared := SEPARATOR_LINE.match(text):
        text, separators = text[declared.end() :], declared[1]
    for separator in separators:
        if has_header(_grid(text, separator)):
            return read_grid(_grid(text, separator))
    raise no_header()


def _grid(text: str, separator: str) -> Iterator[Cells | InputError]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True, skipinitialspace=True)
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
    if re.fullmatch(r"\d+\.0", cell):
        return cell.removesuffix(".0")
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _guarded(value: object) -> str:
    text = "" if value is None else str(value)
    return f"'{text}" if FORMULA.match(text) else text


def write_csv(header: Sequence[object], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    """A row at a time. The byte order mark is what makes Excel read Hebrew; no cell can run as a formula."""
    yield "\ufeff".encode()
    for row in chain([header], rows):
        line = io.StringIO()
        csv.writer(line).writerow(map(_guarded, row))
        yield line.getvalue().encode()
