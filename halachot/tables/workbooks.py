"""XLSX workbooks. openpyxl is imported on use, since it is slow to load."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from citations.errors import InputError
from citations.readers.archive import open_office_file
from citations.readers.faults import damaged
from halachot.tables.rows import BadRow, Row
from halachot.tables.sheets import Cells, has_header, no_header, read_grid

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
TEXT_FORMAT = "@"
COLUMN_WIDTH = 32


def read_xlsx(data: bytes) -> list[Row | BadRow]:
    """The rows of every visible sheet that has a header."""
    from openpyxl import load_workbook

    open_office_file(data)
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            tables = [sheet for sheet in sheets if has_header(_grid(sheet))]
            rows = [row for sheet in tables for row in read_grid(_grid(sheet), sheet.title if len(sheets) > 1 else "")]
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error type of its own for a broken workbook
        raise damaged() from error
    if not tables:
        raise no_header()
    return rows


def _grid(sheet: Any) -> Iterator[Cells]:
    sheet.reset_dimensions()  # some programs state them wrongly, which would cut the table short
    for cells in sheet.iter_rows(values_only=True):
        # _x000D_ is how Excel stores a carriage return.
        yield [cell.replace("_x000D_", "\r") if isinstance(cell, str) else cell for cell in cells]


def write_xlsx(header: Sequence[object], rows: Iterable[Sequence[object]], rtl: bool) -> bytes:
    """Every cell is text, and so are the empty cells below, so that Excel leaves a typed docket alone."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.sheet_view.rightToLeft = rtl
    sheet.freeze_panes = "A2"
    for position in range(1, len(header) + 1):
        column = sheet.column_dimensions[get_column_letter(position)]
        column.width, column.number_format = COLUMN_WIDTH, TEXT_FORMAT
    for line, row in enumerate(chain([header], rows)):
        cells = [WriteOnlyCell(sheet, NOT_XML.sub(" ", "" if value is None else str(value))) for value in row]
        for cell in cells:
            cell.data_type, cell.number_format = "s", TEXT_FORMAT
            if not line:
                cell.font = Font(bold=True)
        sheet.append(cells)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()
