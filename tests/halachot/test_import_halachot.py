import json
from io import StringIO
from itertools import permutations

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from citations.models import CaseLaw
from halachot.models import Halacha
from halachot.services.card.decisions import Rewording
from halachot.services.intake import tables
from halachot.services.intake.tables import import_rows
from halachot.tables import Row, read_rows
from tests.library import (
    CASE,
    OBJECTOR,
    ROOF,
    add_halacha,
    add_precedent,
    add_ruling,
    add_sources,
    contents,
    decide,
    distinguishes,
    fresh,
    rebuild,
)

pytestmark = pytest.mark.django_db
ROW = {"id": "a", "case": CASE, "rule_statement": ROOF, "supporting_quote": ROOF}


@pytest.fixture
def load(tmp_path):
    def load(*rows, options=()):
        """Returns what the command said of the rows that failed."""
        path, errors = tmp_path / "halachot.jsonl", StringIO()
        path.write_text("\n".join(row if isinstance(row, str) else json.dumps(row) for row in rows), encoding="utf-8")
        try:
            call_command("import_halachot", path, *options, stdout=StringIO(), stderr=errors)
        except CommandError:
            assert errors.getvalue()
        return errors.getvalue()

    return load


def exported():
    out = StringIO()
    call_command("export_halachot", "--format", "jsonl", stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_each_bad_row_is_named_and_the_rest_are_imported(load):
    errors = load("{", ROW | {"case": "הלכה ידועה", "id": "b"}, ROW, ROW | {"rule_statement": OBJECTOR}).splitlines()
    assert ["line 1" in errors[0], "line 2" in errors[1], "line 4" in errors[2]] == [True] * 3
    assert "not a citation" in errors[1]
    assert "also on line 3" in errors[2]
    assert Halacha.objects.get().ruling.is_placeholder


def test_a_dry_run_writes_nothing(load):
    before = contents()
    assert load(ROW, options=["--dry-run"]) == ""
    assert contents() == before


@pytest.mark.parametrize("dry_run", [True, False])
def test_a_dry_run_knows_a_row_that_an_earlier_group_held(db, monkeypatch, dry_run):
    monkeypatch.setattr(tables, "GROUP_ROWS", 1)
    rows = [Row(line, "a", CASE, rule, ROOF) for line, rule in enumerate([ROOF, ROOF, "כלל אחר"])]
    results = [receipt.result for receipt in tables.import_rows(rows, "test", dry_run=dry_run)]
    assert results == ["added", "unchanged", "failed"]


def test_the_export_gives_each_link_and_its_reason(load):
    add_precedent()
    add_sources(1)
    load(ROW)
    rebuild()
    [halacha] = exported()
    assert (halacha["external_id"], halacha["case"], halacha["review_status"]) == ("a", "ברמ|7001-14", "pending_review")
    [link] = halacha["links"]
    assert (link["citing"], link["treatment"], link["counted"]) == ("עמנ|80001-01-19", "followed", True)
    assert link["reason"] == "Adopts the rule in its own voice."


def test_importing_the_librarys_own_export_changes_nothing_even_after_an_edit(load, chair):
    add_precedent()
    unnamed = add_halacha()
    add_halacha(OBJECTOR, external_id=str(unnamed.pk), status="published")
    old_export = exported()
    decide(unnamed, "approve", chair, draft=Rewording("נוסח אחר", ROOF))
    before = contents()
    assert load(*exported()) == load(*old_export) == ""
    assert contents() == before


def test_a_status_applies_only_to_a_new_halacha(load, chair):
    load(ROW | {"review_status": "approved"})
    halacha = Halacha.objects.get()
    assert (halacha.reviewer, halacha.events.get().action) == ("imported", "import")
    decide(halacha, "reject", chair)
    assert load(ROW | {"review_status": "approved"}) == ""
    assert fresh(halacha).review_status == "rejected"


def test_in_the_browser_only_the_chair_imports_a_status(staff, chair):
    row = Row(1, "a", CASE, ROOF, ROOF, "approved")
    assert [import_rows([row], "x", user)[0].result for user in (staff, chair)] == ["failed", "added"]
    assert CaseLaw.objects.count() == 1


@pytest.mark.parametrize("action", ["approve", "reject", "edit"])
def test_a_row_does_not_reword_what_she_decided_or_edited(load, chair, action):
    load(ROW)
    decide(Halacha.objects.get(), action, chair, draft=Rewording(ROOF, ROOF, tags=["גג"]))
    assert "not applied" in load(ROW | {"rule_statement": OBJECTOR})
    assert Halacha.objects.get().rule_statement == ROOF


def test_a_row_rewords_a_pending_halacha_and_keeps_even_an_unlinked_negative(load):
    add_precedent()
    load(ROW)
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    add_sources(2, OBJECTOR)
    load(ROW | {"rule_statement": OBJECTOR, "supporting_quote": OBJECTOR}, ROW | {"id": "b"})
    rebuild()
    halacha = Halacha.objects.get(external_id="a")
    assert (halacha.review_status, halacha.assessment.sources, halacha.assessment.negatives) == ("pending_review", 2, 1)


def test_an_id_of_another_rulings_halacha_is_refused(load):
    load(ROW)
    assert "another ruling" in load(ROW | {"case": 'בר"ם 7002/14', "rule_statement": OBJECTOR})


def test_a_row_that_fits_two_decisions_asks_for_the_date(load):
    first, _ = add_precedent(), add_precedent(date="4.4.2016")
    assert "(4.4.2016)" in load(ROW)
    assert load(ROW | {"case": f"{CASE} (3.3.2015)"}) == ""
    assert Halacha.objects.get().ruling == first


@pytest.mark.parametrize("case", [CASE, f"{CASE} (3.3.2015)"])
def test_a_halacha_finds_its_decision_in_whatever_order_things_arrive(case):
    def interim():
        add_ruling(CASE, "תוגש תשובה בתוך שלושים יום.", date="1.1.2015")

    for steps in permutations([add_precedent, interim, lambda: add_halacha(case=case)]):
        with transaction.atomic():
            for step in steps:
                step()
                rebuild()
            halacha = Halacha.objects.get()
            assert (str(halacha.ruling.date), halacha.quote_found, CaseLaw.objects.count()) == ("2015-03-03", True, 2)
            transaction.set_rollback(True)


DETAILS = [{"role": "obiter"}, {"tags": ["גג"]}, {"paragraph": "9"}]


@pytest.mark.parametrize("row", [ROW, ROW | {"id": ""}], ids=["by id", "by wording"])
@pytest.mark.parametrize("detail", DETAILS, ids=str)
def test_a_row_with_other_details_is_applied_once_and_logged(load, row, detail):
    load(row)
    assert load(row | detail) == ""
    assert Halacha.objects.values(*detail).get() == detail
    before = contents()
    assert load(row | detail) == load(row) == ""
    assert contents() == before
    assert Halacha.objects.get().events.get(action="reword").reason.startswith(*detail)


@pytest.mark.parametrize("detail", [*DETAILS, {"review_status": "published"}], ids=str)
def test_other_details_of_what_she_decided_are_reported(load, chair, detail):
    load(ROW)
    decide(Halacha.objects.get(), "approve", chair)
    before = contents()
    assert "not applied" in load(ROW | detail).lower()
    assert contents() == before


def test_another_status_is_reported_even_when_the_rest_of_the_row_is_applied(load):
    load(ROW)
    assert "The status differs" in load(ROW | {"review_status": "approved", "role": "obiter"})
    assert Halacha.objects.values_list("review_status", "role").get() == ("pending_review", "obiter")


@pytest.mark.parametrize("group_rows", [1, 200])
@pytest.mark.parametrize("case", [CASE, "ברמ 7001-14"])
def test_two_rows_of_one_halacha_must_agree(load, monkeypatch, case, group_rows):
    monkeypatch.setattr(tables, "GROUP_ROWS", group_rows)
    for _ in range(2):
        assert "also on line 1" in load(ROW | {"role": "holding"}, ROW | {"case": case, "role": "obiter"})
        assert Halacha.objects.get().role == "holding"


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_odd_ids_and_tags_come_back_from_an_export(load, tmp_path, kind):
    tags = ["a,b", 'תמ"א 38', '"גג"', "א; ב|ג"]
    load(ROW | {"id": "1.0", "tags": tags, "paragraph": "3.0"}, ROW | {"id": "'2.0", "rule_statement": OBJECTOR})
    path, before = tmp_path / f"out.{kind}", contents()
    call_command("export_halachot", "-o", path)
    first, second = read_rows(path.name, path.read_bytes())
    assert (first.external_id, list(first.tags), first.paragraph, second.external_id) == ("1.0", tags, "3.0", "'2.0")
    call_command("import_halachot", path)
    assert contents() == before


def test_a_csv_of_the_first_release_which_guarded_neither_changes_nothing(load):
    load(ROW | {"id": "1.0", "tags": ["a,b"]})
    rows = read_rows("old.csv", f'external_id,case,rule,quote,tags\n1.0,{CASE},{ROOF},{ROOF},"a,b"'.encode())
    assert [receipt.result for receipt in import_rows(rows, "test")] == ["unchanged"]
