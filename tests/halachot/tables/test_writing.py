import csv
import io

import pytest
from openpyxl import load_workbook

from halachot.tables import Row, read_rows, template, write_csv, write_xlsx

HEADER = ["case", "rule_statement"]
VALUES = ["=1+1", "+1", "-כלל", "@a", "'=1", '="a"', "'כלל", 'א, "ב"\nג']
ROWS = [["9001/20", value] for value in VALUES]


def test_csv_starts_with_the_mark_that_excel_needs_and_holds_no_formula():
    data = b"".join(write_csv(HEADER, [*ROWS, [None, " \t=1"]]))
    assert data.startswith(b"\xef\xbb\xbfcase,rule_statement\r\n")
    cells = [cell for row in csv.reader(io.StringIO(data.decode())) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


def test_xlsx_holds_only_text_and_runs_right_to_left():
    sheet = load_workbook(io.BytesIO(write_xlsx(HEADER, [*ROWS, [12, "a\x01b"]], rtl=True))).active
    assert {cell.data_type for row in sheet for cell in row} == {"s"}
    assert sheet.sheet_view.rightToLeft


def test_what_is_written_is_read_back_unchanged():
    for name, data in ("a.csv", b"".join(write_csv(HEADER, ROWS))), ("a.xlsx", write_xlsx(HEADER, ROWS, rtl=False)):
        assert [row.rule_statement for row in read_rows(name, data)] == VALUES


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_empty_template_is_accepted(kind):
    assert list(read_rows(f"a.{kind}", template(kind))) == []


def test_every_column_of_the_template_is_read():
    data = template("csv") + "7,9001/20,כלל,ציטוט,אושרה,דיונית,א; ב,4".encode()
    assert list(read_rows("a.csv", data)) == [
        Row(2, "7", "9001/20", "כלל", "ציטוט", "approved", "procedural", ("א", "ב"), "4")
    ]


def test_the_template_s_columns_are_text_so_that_excel_leaves_dockets_alone():
    assert load_workbook(io.BytesIO(template("xlsx"))).active.column_dimensions["B"].number_format == "@"
