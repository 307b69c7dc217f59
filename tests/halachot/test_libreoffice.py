"""What we write, LibreOffice opens; and what it saves of that, we read."""

import csv
import subprocess
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from lxml import etree

from citations.readers import read_bytes
from halachot.models import Halacha
from halachot.tables import read_rows, template
from tests.halachot.drafts.documents import docx, paragraph, run
from tests.library import (
    CASE,
    OBJECTOR,
    ROOF,
    add_halacha,
    add_precedent,
    add_ruling,
    contents,
    follows,
    overrules,
    rebuild,
)
from tests.processes import PATIENCE
from tests.programs import required_program

pytestmark = pytest.mark.django_db

FORMULA = '=1+1 <b>& "כלל"'
TAGS = ["a,b", 'תמ"א 38']
CSV_FILTER = "Text - txt - csv (StarCalc):44,34,76"  # commas, double quotes, UTF-8
OPEN_DOCUMENT = {"office": "urn:oasis:names:tc:opendocument:xmlns:office:1.0"}


@pytest.fixture(scope="module")
def save_as(tmp_path_factory):
    """`save_as(path, "docx")` opens the file in LibreOffice, and gives the copy that it saved."""
    program, profile = required_program("soffice"), tmp_path_factory.mktemp("profile")

    def convert(path, kind, *reading):
        folder = tmp_path_factory.mktemp("saved")
        options = [f"-env:UserInstallation={profile.as_uri()}", "--headless", "--convert-to", kind, "--outdir", folder]
        subprocess.run([program, *options, *reading, path], check=True, capture_output=True, timeout=PATIENCE)
        [copy] = folder.iterdir()
        return copy

    return convert


@pytest.fixture
def library():
    add_precedent()
    add_halacha(status="published", external_id="007")
    add_halacha(OBJECTOR, external_id="1.0")
    add_halacha(FORMULA, "-שורה\nשורה", external_id="3/22")
    Halacha.objects.filter(external_id="007").update(tags=TAGS)
    add_ruling('עע"ם 7002/19', overrules())
    rebuild()


def exported(path):
    call_command("export_halachot", "-o", path, "--language", "en")
    return path


def test_the_word_digest_keeps_its_rules_its_warning_and_its_direction(library, save_as, tmp_path):
    copy = save_as(exported(tmp_path / "digest.docx"), "docx")
    text = read_bytes(copy.name, copy.read_bytes())
    assert [words for words in (ROOF, OBJECTOR, FORMULA, "7001/14", "Overruled") if words not in text] == []
    assert b"<w:rtl" in ZipFile(copy).read("word/document.xml")


def test_a_draft_that_it_saved_gets_comments_that_it_shows(library, save_as, tmp_path):
    (typed := tmp_path / "draft.docx").write_bytes(docx(paragraph(run(follows())), paragraph(run('ראו ע"א 11/20.'))))
    draft, commented = save_as(typed, "docx"), tmp_path / "commented.docx"
    call_command("check_draft", draft, "--docx", commented, "--language", "en")
    opened = etree.parse(save_as(commented, "fodt"))
    comments = [" ".join(each.itertext()).lower() for each in opened.iterfind(".//office:annotation", OPEN_DOCUMENT)]
    assert (len(comments), "overruled" in comments[0]) == (2, True)
    etree.strip_elements(opened, f"{{{OPEN_DOCUMENT['office']}}}annotation", with_tail=False)
    assert follows() in "".join(opened.find(".//office:text", OPEN_DOCUMENT).itertext())


@pytest.mark.parametrize("kind", ["xlsx", f"csv:{CSV_FILTER}"], ids=["xlsx", "csv"])
def test_a_workbook_that_it_saved_again_imports_as_no_change(library, save_as, tmp_path, kind):
    copy, before = save_as(exported(tmp_path / "halachot.xlsx"), kind), contents()
    rows = list(read_rows(copy.name, copy.read_bytes()))
    assert [row.rule_statement for row in rows] == [ROOF, OBJECTOR, FORMULA]
    assert (rows[0].external_id, list(rows[0].tags), rows[2].external_id) == ("007", TAGS, "3/22")
    call_command("import_halachot", copy)
    assert contents() == before


def test_a_workbook_that_it_made_is_imported(save_as, tmp_path):
    (typed := tmp_path / "typed.csv").write_bytes(template("csv"))
    with typed.open("a", encoding="utf-8", newline="") as file:
        csv.writer(file).writerow([12, CASE, ROOF, ROOF, "אושרה", "דיונית", "גג; היטל", 4])
    call_command("import_halachot", save_as(typed, "xlsx", f"--infilter={CSV_FILTER}"))
    stored = Halacha.objects.values_list("external_id", "rule_statement", "review_status", "role", "tags", "paragraph")
    assert stored.get() == ("12", ROOF, "approved", "procedural", ["גג", "היטל"], "4")
