from datetime import date
from io import StringIO
from itertools import permutations

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from citations.models import CaseLaw, Citation
from citations.services.intake import importing, originals
from citations.services.intake.batches import open_batches
from tests.library import CASE, CITE, add_precedent, add_ruling, add_text, contents, follows, ruling_text

pytestmark = pytest.mark.django_db


def run(*arguments):
    out, errors = StringIO(), StringIO()
    try:
        call_command("import_rulings", *arguments, stdout=out, stderr=errors)
    except CommandError as error:
        errors.write(str(error))
    return out.getvalue(), errors.getvalue()


def write(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def test_the_details_come_from_the_ruling_and_the_original_is_kept(tmp_path):
    path = write(tmp_path / "anything.txt", ruling_text("ערר 9001/21", follows(), "כאמור בערר 9001/21 לעיל."))
    assert run(tmp_path, "--own") == ("Rulings: 1 added, 0 unchanged, 0 failed.\n", "")
    ruling = CaseLaw.objects.get()
    assert (ruling.key, ruling.date, ruling.kind, ruling.is_own) == (
        "ערר(חיפה)|9001-21",
        date(2020, 6, 1),
        "judgment",
        True,
    )
    assert [citation.key for citation in ruling.citations.all()] == ["ברמ|7001-14"]
    assert originals.path_of(ruling.originals.get().sha256).read_bytes() == path.read_bytes()


def test_importing_again_changes_nothing(tmp_path):
    write(tmp_path / "a.txt", ruling_text(CASE, "נימוקים."))
    run(tmp_path, "--own")
    before = contents()
    assert run(tmp_path)[0] == "Rulings: 0 added, 1 unchanged, 0 failed.\n"
    assert contents() == before


def test_two_formats_are_one_ruling_and_two_decisions_are_two(tmp_path):
    text = ruling_text(CASE, "הבקשה תידון לפני הרכב.")
    write(tmp_path / "a.txt", text)
    write(tmp_path / "a.html", "".join(f"<p>{line}</p>" for line in text.splitlines()))
    write(tmp_path / "b.txt", ruling_text(CASE, "הבקשה לעיכוב ביצוע נדחית, ללא צו להוצאות."))
    run(tmp_path)
    assert [ruling.originals.count() for ruling in CaseLaw.objects.order_by("pk")] == [2, 1]


def test_a_ruling_with_no_docket_is_reported_and_can_be_given_one(tmp_path):
    path = write(tmp_path / "a.txt", f"החלטה\n1. לפנינו ערר על שומה.\n2. {follows()}")
    write(tmp_path / "b.txt", ruling_text(CASE, "נימוקים."))
    out, errors = run(tmp_path, tmp_path / "absent.txt")
    assert out == "Rulings: 1 added, 0 unchanged, 2 failed.\n"
    assert ("a.txt" in errors, "--case" in errors, "absent.txt" in errors) == (True, True, True)
    assert "one file" in run(tmp_path, "--case", "ערר (חיפה) 9001/21")[1]
    assert "not a citation" in run(path, "--case", "ערר ראשון")[1]
    run(path, "--case", "ערר (חיפה) 9001/21 (2.2.2022)")
    assert CaseLaw.objects.get(key="ערר(חיפה)|9001-21").date == date(2022, 2, 2)
    assert run(tmp_path)[1] == ""
    assert "already stored as" in run(path, "--case", "ערר (חיפה) 9002/21")[1]


def test_an_import_that_was_cut_short_stays_open_until_it_is_run_again(tmp_path, monkeypatch):
    path = write(tmp_path / "a.txt", ruling_text(CASE, "נימוקים."))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(importing, "store", lambda *arguments: 1 / 0)
        run(path)
    run(write(tmp_path / "b.txt", ruling_text('בר"ם 7002/14', "נימוקים.")))
    assert open_batches().count() == 1
    run(tmp_path)
    assert not open_batches().exists()


def test_the_order_of_import_makes_no_difference():
    head = 'ערעור על פסק דינו של בית המשפט המחוזי בחיפה בעמ"נ 80001-01-19'
    steps = [
        add_precedent,
        lambda: add_precedent(date="1.1.2015"),
        lambda: add_ruling('עמ"נ 80001-01-19', follows(), follows(cite=f"{CITE} (3.3.2015)")),
        lambda: add_ruling('עע"ם 7600/20', "הערעור מתקבל, ופסק דינו של בית המשפט המחוזי מבוטל.", head=head),
    ]
    libraries = set()
    for order in permutations(steps):
        with transaction.atomic():
            for step in order:
                step()
            citations = Citation.objects.values_list("key", "resolution", "target__date", "candidates__ruling__date")
            libraries.add(
                (frozenset(citations), frozenset(CaseLaw.objects.values_list("key", "litigation", "is_unsettled")))
            )
            transaction.set_rollback(True)
    [(citations, rulings)] = libraries
    assert {row[1] for row in citations} == {"resolved", "ambiguous"}
    assert ("עמנ|80001-01-19", "עמנ|80001-01-19", True) in rulings


def test_each_docket_of_a_ruling_leads_to_it():
    ruling = add_text(ruling_text(f'{CASE}\nבר"ם 7002/14', "נימוקים."))
    citing = add_ruling('עמ"נ 80001-01-19', follows(cite='בר"ם 7002/14'))
    assert citing.citations.get().target == ruling


def test_importing_a_file_again_brings_back_its_lost_original(tmp_path):
    path = write(tmp_path / "a.txt", ruling_text(CASE, "נימוקים."))
    run(path)
    kept = originals.path_of(CaseLaw.objects.get().originals.get().sha256)
    kept.unlink()
    run(path)
    assert kept.read_bytes() == path.read_bytes()
