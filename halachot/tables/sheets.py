"""A grid of cells, from CSV or XLSX, to rows: the header is found, and what Excel spoiled is named."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from itertools import islice

from citations.errors import InputError, gettext_noop
from halachot.tables.columns import COLUMNS, REQUIRED, spelling
from halachot.tables.rows import BLANK, BadRow, Row, checked_row

Cells = Sequence[object]
# A row that could not be split into cells is given as its fault.
Grid = Iterable[Cells | InputError]

HEADER_WITHIN = 100
MAX_ROWS = 1_048_576

MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|ינו|פבר|מרץ|אפר|מאי|יונ|יול|אוג|ספט|אוק|נוב|דצמ)"
# How Excel writes a date into CSV. 2020-03-01 alone is left out: a docket of Net HaMishpat has that shape.
WRITTEN_DATE = re.compile(
    rf"{MONTH}-\d{{2,4}}|\d\d?-{MONTH}(?:-\d{{2,4}})?|\d\d?([/.])\d\d?\1\d{{4}}(?: [\d:]+)?"
    r"|\d{4}-\d\d-\d\d[ T][\d:]+",
    re.IGNORECASE,
)
ROUNDED_NUMBER = re.compile(r"\d(?:[.,]\d+)?[Ee]\+[1-9]\d")
FORMULA_ERROR = re.compile(r"#(?:N/A|NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|##+)")


def column_names(cells: Cells | InputError) -> list[str]:
    """For each cell, the column that it names, or ""."""
    if isinstance(cells, InputError):
        return []
    return [COLUMNS.get(spelling(cell), "") if isinstance(cell, str) else "" for cell in cells]


def is_header(cells: Cells | InputError) -> bool:
    return set(REQUIRED) <= set(column_names(cells))


def has_header(grid: Grid) -> bool:
    return any(map(is_header, islice(grid, HEADER_WITHIN)))


def no_header() -> InputError:
    return InputError(
        gettext_noop("No header row was found. It must name the columns case and rule_statement, as the template does.")
    )


def check_row_count(rows: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(gettext_noop("The table has more than the limit of %(limit)s rows."), limit=f"{MAX_ROWS:,}")


def read_grid(grid: Grid, sheet: str = "") -> Iterator[Row | BadRow]:
    """The rows under the header, numbered as Excel numbers them. Titles above it and empty rows are passed over."""
    header: Cells = ()
    positions: dict[str, int] = {}
    for line, cells in enumerate(grid, 1):
        check_row_count(line)
        if isinstance(cells, InputError):
            if header:
                yield BadRow(line, cells)
        elif not header:
            if is_header(cells):
                header, positions = cells, _positions(cells)
        elif _width(cells) and cells != header:
            try:
                yield checked_row(line, _values(line, cells, positions, sheet))
            except InputError as error:
                yield BadRow(line, error)


def _width(cells: Cells) -> int:
    return max((n for n, cell in enumerate(cells, 1) if cell is not None and str(cell).strip(BLANK)), default=0)


def _positions(header: Cells) -> dict[str, int]:
    """Where each column is. A column's own name wins over another spelling; two equals are ambiguous."""
    names = column_names(header)
    positions = {}
    for name in filter(None, dict.fromkeys(names)):
        found = [n for n, each in enumerate(names) if each == name]
        found = [n for n in found if spelling(str(header[n])) == spelling(name)] or found
        if len(found) > 1:
            raise InputError(
                gettext_noop('The headers "%(first)s" and "%(second)s" name one column. Rename or remove one.'),
                first=header[found[0]],
                second=header[found[1]],
            )
        positions[name] = found[0]
    return positions


def _values(line: int, cells: Cells, positions: dict[str, int], sheet: str) -> dict[str, object]:
    values = {column: cells[position] for column, position in positions.items() if position < len(cells)}
    for column, value in values.items():
        if fault := _spoiled(column, value):
            raise InputError(fault, cell=_cell_name(sheet, positions[column], line), value=value)
    return values


def _spoiled(column: str, value: object) -> str:
    """The message for a value that Excel changed beyond repair, or ""."""
    text = "" if value is None else str(value).strip(BLANK)
    written_date = column in ("case", "paragraph") and WRITTEN_DATE.fullmatch(text)
    if written_date or isinstance(value, date | time | timedelta):
        return gettext_noop("Excel turned cell %(cell)s into a date (%(value)s). Format it as text and type it again.")
    if (column == "case" and isinstance(value, int | float)) or ROUNDED_NUMBER.fullmatch(text):
        return gettext_noop(
            "Excel turned cell %(cell)s into a number (%(value)s). Format it as text and type it again."
        )
    if FORMULA_ERROR.fullmatch(text):
        return gettext_noop("Cell %(cell)s holds an error of Excel (%(value)s) in place of a value.")
    return ""


def _cell_name(sheet: str, position: int, line: int) -> str:
    from openpyxl.utils import get_column_letter

    return f"{sheet}{'!' if sheet else ''}{get_column_letter(min(position + 1, 16_384))}{line}"
