import io
import json
from dataclasses import replace
from datetime import datetime

import pytest
from openpyxl import Workbook

from citations.errors import InputError
from halachot.tables import BadRow, Row, read_rows, sheets

# Fictional.
CASE, RULE = 'ע"א 9001/20', "הקלה אינה זכות"
ROW = Row(2, "12", CASE, RULE)
RECORD = {"id": 12, "case": CASE, "rule_statement": RULE}


def read(name, text, encoding="utf-8"):
    return list(read_rows(name, text.encode(encoding)))


def workbook(**contents):
    book = Workbook()
    book.remove(book.active)
    for title, rows in contents.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def fault(row):
    assert isinstance(row, BadRow)
    return str(row.error)


def test_a_json_line_gives_every_column_and_extras_are_ignored():
    record = RECORD | {"external_id": "a-1", "supporting_quote": "א\u2028ב", "review_status": "Pending Review"}
    record |= {"role": "אמרת אגב", "tags": ["הקלה", "הקלה"], "paragraph": 7.0, "links": [{}], "status": 5}
    assert read("a.JSONL", "\n" + json.dumps(record, ensure_ascii=False)) == [
        Row(2, "a-1", CASE, RULE, "א\u2028ב", "pending_review", "obiter", ("הקלה",), "7")
    ]


def test_a_json_array_is_read_like_lines():
    assert read("a.json", json.dumps([RECORD, RECORD], indent=2)) == [replace(ROW, line=1), ROW]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"case": ', "not valid JSON"),
        ("{", "not valid JSON"),
        ("[", "not valid JSON"),
        ("[" * 5_000, "not valid JSON"),
        ("[1]", "JSON object"),
        (json.dumps(RECORD | {"case": 5}), "case must hold text"),
        (json.dumps(RECORD | {"id": True}), "id must hold text"),
        (json.dumps(RECORD | {"tags": [["a"]]}), "tags must hold text"),
        (json.dumps(RECORD | {"rule_statement": " \u200f"}), "rule_statement has no value"),
        (json.dumps(RECORD | {"rule_statement": "a\x00"}), "not text"),
        (json.dumps(RECORD | {"rule_statement": "a\ud800"}), "not text"),
        (json.dumps(RECORD | {"id": "1" * 201}), "limit of 200"),
        (json.dumps(RECORD | {"review_status": "לא אושרה"}), "Use one of"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_costs_only_itself(line, message):
    bad, good = read("a.jsonl", f"{line}\n{json.dumps(RECORD)}\n")
    assert message in fault(bad)
    assert (bad.line, good) == (1, ROW)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1255"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("header", ["ID,Case,Rule statement", "מזהה,מס' תיק, נוסח ההלכה (חובה)"])
def test_csv_is_read_as_excel_saves_it(encoding, separator, header):
    text = f'{header}\r\n12.0,"ע""א 9001/20",{RULE}\r\n,,\r\n'.replace(",", separator)
    assert read("a.csv", text, encoding) == [ROW]


def test_a_separator_line_a_title_and_a_repeated_header_are_passed_over():
    text = f"sep=;\nהלכות, לשנת 2024\n\nid;case;rule\n12;{CASE};{RULE}\nid;case;rule\n"
    assert read("a.csv", text) == [replace(ROW, line=4)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,Mar-22,כלל", "cell B2 into a date"),
        ("1,01/03/2022,כלל", "cell B2 into a date"),
        ("1,דצמ-20,כלל", "cell B2 into a date"),
        (f"1.23E+15,{CASE},כלל", "cell A2 into a number"),
        (f"1,{CASE},#NAME?", "Cell C2 holds an error"),
        (f"1,{CASE},כלל, ועוד", "more cells than the header"),
        (f'1,{CASE},"כלל" ועוד', "quotation mark"),
    ],
)
def test_a_spoiled_csv_row_is_named(row, message):
    bad, good = read("a.csv", f"id,case,rule\n{row}\n12,{CASE},{RULE}")
    assert message in fault(bad)
    assert good == replace(ROW, line=3)


def test_a_docket_of_net_hamishpat_is_not_taken_for_a_date():
    assert read("a.csv", "case,rule\n2020-03-19,כלל")[0].case == "2020-03-19"


def test_every_visible_sheet_with_a_header_is_read():
    table = [["מזהה", "תיק", "הלכה"], [12.0, CASE, RULE]]
    data = workbook(notes=[["הסבר"]], first=table, second=[["כותרת"], [], *table], hidden=table)
    assert list(read_rows("a.xlsx", data)) == [ROW, replace(ROW, line=4)]


def test_a_docket_that_excel_turned_into_a_date_is_named_with_its_sheet():
    data = workbook(notes=[], main=[["rule", "case"], [RULE, datetime(2022, 3, 1)]])
    assert "cell main!B2 into a date" in fault(*read_rows("a.xlsx", data))


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.csv", b"", "is empty"),
        ("a.csv", b"case,quote\na,b", "No header row"),
        ("a.csv", b"case,rule,halacha\na,b,c", "name one column"),
        ("a.json", b'[\n{"case": "a"},\n', "not valid JSON"),
        ("a.json", b'// a remark\n[\n {\n  "case": "a"\n }\n]', "not valid JSON"),
        ("a.json", b"", "empty"),
        ("a.xlsx", b"case,rule", "damaged"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.xls", b"x", "Save it as XLSX"),
    ],
)
def test_a_fault_of_the_whole_file_is_raised_before_any_row(name, data, message):
    with pytest.raises(InputError, match=message):
        read_rows(name, data)


def test_a_huge_quoted_cell_is_one_fault_and_the_next_row_is_read():
    cell = "שורה ארוכה, ועוד\n" * 9000
    bad, good = read("a.csv", f'id,case,rule\n1,{CASE},"{cell}"\n12,{CASE},{RULE}')
    assert "longer than the limit" in fault(bad)
    assert good == replace(ROW, line=3)


def test_too_many_rows_are_refused_before_any_is_checked(monkeypatch):
    monkeypatch.setattr(sheets, "MAX_ROWS", 3)
    assert len(read("a.csv", "case,rule\n" + f'{CASE},"א\nב\nג"\n' * 2)) == 2
    monkeypatch.delattr(sheets, "checked_row")
    with pytest.raises(InputError, match="limit of 3 rows"):
        read("a.csv", "case,rule\n" + f"{CASE},{RULE}\n" * 3)
