import csv
import io
import json
import zipfile

import pytest
from django.core.management import CommandError, call_command
from lxml import etree
from openpyxl import load_workbook

from halachot.models import Halacha
from halachot.services.intake.tables import import_rows
from halachot.services.records.creation import add_halacha as add_by_hand
from halachot.tables import Row, read_rows
from tests.halachot.families.restating import add_restatement
from tests.library import (
    CASE,
    OBJECTOR,
    ROOF,
    add_halacha,
    add_precedent,
    add_ruling,
    contents,
    overrules,
    rebuild,
)

pytestmark = pytest.mark.django_db
FORMULA = '=HYPERLINK("x") <b>& כלל'
WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


@pytest.fixture
def library():
    add_precedent()
    add_halacha(status="published")
    add_halacha(OBJECTOR, external_id="007")
    add_halacha(FORMULA, "-שורה\nשורה", case="ערר (חיפה) 1234/0421", status="rejected")
    add_ruling('עע"ם 7002/19', overrules())
    rebuild()


@pytest.fixture
def exported(tmp_path):
    def run(kind, *options):
        path = tmp_path / f"halachot.{kind}"
        call_command("export_halachot", "--output", path, *options)
        return path.read_bytes()

    return run


def paragraphs(docx):
    with zipfile.ZipFile(io.BytesIO(docx)) as package:
        parts = {name: etree.fromstring(package.read(name)) for name in package.namelist()}
    return list(parts["word/document.xml"].iter(f"{WORD}p"))


def rules(jsonl):
    return [json.loads(line)["rule_statement"] for line in jsonl.splitlines()]


@pytest.mark.parametrize("language", ["he", "en"])
@pytest.mark.parametrize("kind", ["xlsx", "csv", "jsonl"])
def test_what_export_writes_import_reads_back_with_no_change(library, exported, kind, language):
    roles = [Row(1, "", CASE, f"כלל {r}", "", "approved", r, ("גג", "מועד"), "2") for r in Halacha.Role.values]
    import_rows(roles, "test")
    before = contents()
    rows = list(read_rows(f"h.{kind}", exported(kind, "--language", language)))
    assert {receipt.result for receipt in import_rows(rows, "test")} == {"unchanged"}
    assert contents() == before
    fields = ("rule_statement", "supporting_quote", "review_status", "role", "paragraph")
    assert [(*(getattr(row, name) for name in fields), list(row.tags)) for row in rows] == list(
        Halacha.objects.order_by("pk").values_list(*fields, "tags")
    )


@pytest.mark.parametrize("kind", ["xlsx", "csv", "jsonl"])
def test_a_wording_with_pasted_characters_reads_back_with_no_change(exported, chair, kind):
    add_by_hand(add_precedent(), "\u200fכלל\xa0אחד\r\nושני\x0bושלישי\u200f", ROOF, chair)
    assert [r.result for r in import_rows(read_rows(f"h.{kind}", exported(kind)), "test")] == ["unchanged"]


def test_every_format_marks_an_overruling_and_an_open_alert(library, exported):
    first = json.loads(exported("jsonl").splitlines()[0])
    assert (first["overruled"], first["open_alerts"]) == (True, ["overruled"])
    marks = "Overruled; Open alert: Overruled, and its status was left as it is"
    assert marks in exported("csv", "--language", "en").decode()
    sheet = load_workbook(io.BytesIO(exported("xlsx", "--language", "en"))).active
    assert [cell.value or "" for cell in sheet["C"]] == [
        "Warnings",
        marks,
        "",
        "The rule statement differs from the quote",
    ]
    digest = ["".join(p.itertext()) for p in paragraphs(exported("docx", "--language", "en"))]
    assert digest[3:6] == [*marks.split("; "), ROOF]
    assert "Pending review: not to be relied on" in digest


def test_nothing_runs_as_a_formula(library, exported):
    assert "\"'=HYPERLINK" in exported("csv").decode()
    sheet = load_workbook(io.BytesIO(exported("xlsx"))).active
    assert (sheet["D4"].value, sheet["D4"].data_type, sheet.sheet_view.rightToLeft) == (FORMULA, "s", True)


def test_the_digest_runs_right_to_left_and_keeps_markup_as_text(library, exported):
    digest = paragraphs(exported("docx"))
    assert all(paragraph.find(f"{WORD}pPr/{WORD}bidi") is not None for paragraph in digest)
    texts = ["".join(paragraph.itertext()) for paragraph in digest]
    assert texts[0] == "לקט הלכות"
    assert texts[2] == f"1. {CASE} צבעוני נ' הוועדה המקומית גני רותם, פסקה 2 (3.3.2015)"
    assert FORMULA in texts


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--status", "published", "--status", "rejected"], [ROOF, FORMULA]),
        (["--search", "מתנגדים"], [OBJECTOR]),
        (["--state", "overruled"], [ROOF]),
        (["--court", "committee"], [FORMULA]),
        (["--from-year", "2015", "--to-year", "2015"], [ROOF, OBJECTOR]),
        (["--tag", "none"], []),
    ],
)
def test_the_command_filters(library, options, expected):
    call_command("export_halachot", "--format", "jsonl", *options, stdout=(out := io.StringIO()))
    assert rules(out.getvalue()) == expected


def test_a_table_can_go_to_standard_output(library, exported, capsysbinary):
    call_command("export_halachot", "--format", "csv")
    assert capsysbinary.readouterr().out == exported("csv")


def test_an_output_that_names_no_format_is_refused(exported):
    with pytest.raises(CommandError, match="names no format"):
        exported("pdf")


def test_the_pages_export_what_their_filters_show(library, client, auditor):
    client.force_login(auditor, "django.contrib.auth.backends.ModelBackend")
    queue = client.get("/admin/export/?tab=all&state=overruled&format=jsonl")
    assert queue["Content-Disposition"].startswith('attachment; filename="halachot-')
    assert rules(queue.getvalue()) == [ROOF]
    assert rules(client.get("/admin/search/export/?q=מתנגד&status=all&format=jsonl").getvalue()) == [OBJECTOR]
    for bad in ("export/?format=pdf", "export/?format=csv&state=x", "search/export/?format=csv&court=x"):
        assert client.get(f"/admin/{bad}").status_code == 400


def test_a_table_gives_the_members_of_a_family_one_number(exported):
    first = add_restatement(0)
    add_restatement(1)
    alone = add_restatement(2, OBJECTOR)
    rebuild()
    from_csv = csv.DictReader(io.StringIO(exported("csv", "--language", "en").decode("utf-8-sig")))
    assert [int(row["Family"]) for row in from_csv] == [first.pk, first.pk, alone.pk]
    *_, last_column = load_workbook(io.BytesIO(exported("xlsx", "--language", "en"))).active.columns
    assert [str(cell.value) for cell in last_column] == ["Family", *map(str, (first.pk, first.pk, alone.pk))]
