"""Two copies of a decision are one ruling. Two decisions are never taken for one without a person's word."""

import os

import pytest
from django.urls import reverse

from citations.models import CaseLaw, ImportBatch, Original
from citations.services.intake import originals
from citations.services.rulings.duplicates import likely_duplicates
from tests.citations.test_import_rulings import run, write
from tests.library import CASE, OBJECTOR, ROOF, add_text, follows, overrules, ruling_text
from tests.uploading import source, states, upload, upload_of, work

pytestmark = pytest.mark.django_db

REASONS = [f"הכלל הוא כי {ROOF}.", f"ועוד נקבע כי {OBJECTOR}.", "המשיבה תשיב בתוך 30 ימים, עד יום 2.7.2020."]
TEXT = ruling_text(CASE, *REASONS)
NEAR = TEXT.replace("בתוך 30", "בתוך 60")


@pytest.mark.parametrize(
    "copy",
    [
        TEXT.replace("פסק דין", 'חקיקה שאוזכרה:\nחוק התכנון והבניה, תשכ"ה-1965\nפסק דין'),
        TEXT + "\nר' בדויה, שופטת\nנוסח מסמך זה כפוף לשינויי ניסוח ועריכה",
        TEXT.replace("המבקש: אורנית", "המבקשים: 1. אורנית 2. אחרת").replace("כבוד השופטת", "כב' השופטת"),
        TEXT.replace("ההתנגדות.", "ההתנגדות [פורסם בנבו]."),
        TEXT.replace("2.7.2020", "2020.2.7"),
        TEXT.replace("בנייה", "בניה").replace("הכלל", "הַכְּלָל").replace("מתנגד", "מ ת נ גד"),
    ],
    ids=["publisher's list", "signature and notice", "caption", "publisher's mark", "date drawn backwards", "spelling"],
)
def test_a_second_copy_is_another_original_of_the_same_ruling(copy):
    assert add_text(TEXT) == add_text(copy)
    assert Original.objects.count() == 2


@pytest.mark.parametrize(
    "other",
    [
        ruling_text(CASE, "הבקשה לעיכוב ביצוע נדחית, ללא צו להוצאות."),
        ruling_text(CASE, *REASONS, date="2.6.2020"),
        ruling_text(CASE, *REASONS[:2], "הבקשה נדחית.", head="טיוטה"),
    ],
    ids=["another body", "another day", "a draft"],
)
def test_another_decision_of_the_docket_is_another_ruling(other):
    assert add_text(TEXT) != add_text(other)


@pytest.mark.parametrize(
    "near",
    [NEAR, TEXT.replace("תשיב", "לא תשיב"), TEXT.replace("פסק דין", "החלטה"), ruling_text(CASE, *REASONS[:2])],
    ids=["a number", "a negation", "the kind", "a missing paragraph"],
)
def test_the_command_stores_nothing_of_an_unclear_file_and_says_how_to_answer(tmp_path, near):
    add_text(TEXT)
    out, errors = run(write(tmp_path / "a.txt", near))
    assert (out, Original.objects.count()) == ("Rulings: 0 added, 0 unchanged, 1 failed.\n", 1)
    assert all(words in errors for words in ("--copy", "--separate", "this file:"))


def test_one_formula_under_two_captions_is_a_question(tmp_path):
    add_text(ruling_text(CASE, "הבקשה נדחית.", head="בקשה לעיכוב ביצוע"))
    assert "--copy" in run(write(tmp_path / "a.txt", ruling_text(CASE, "הבקשה נדחית.", head="בקשה לפטור מאגרה")))[1]


@pytest.mark.parametrize(("flag", "rulings"), [("--copy", 1), ("--separate", 2)])
def test_a_flag_answers_the_question(tmp_path, flag, rulings):
    add_text(TEXT)
    assert run(write(tmp_path / "a.txt", NEAR), flag)[1] == ""
    assert (CaseLaw.objects.count(), Original.objects.count(), likely_duplicates()) == (rulings, 2, [])


def test_a_negative_that_only_the_unclear_file_has_is_stored_whatever_the_answer(tmp_path):
    cite = 'בר"ם 7002/14'
    stored = add_text(ruling_text(CASE, *REASONS, follows(cite=cite)))
    errors = run(write(tmp_path / "a.txt", ruling_text(CASE, *REASONS, overrules(cite=cite))), "--copy")[1]
    [(kept, other)] = likely_duplicates()
    assert (kept, other.citations.get().treatment, "stored apart" in errors) == (stored, "overruled", True)


def test_a_true_text_of_a_scanned_ruling_is_stored_and_offered_as_the_one_to_keep(browse):
    scanned = add_text(NEAR)
    CaseLaw.objects.update(by_ocr=True)
    true = add_text(TEXT)
    page = browse.get(reverse("admin:citations_caselaw_merge", args=[scanned.pk]), {"other": true.pk})
    assert (likely_duplicates(), f'value="{true.pk}" checked' in page.text) == ([(scanned, true)], True)


@pytest.mark.parametrize(
    ("answer", "state", "rulings"), [("same", "unchanged", 1), ("different", "added", 2), ("discard", "failed", 1)]
)
def test_the_import_page_asks_and_takes_the_answer(browse, staff, answer, state, rulings):
    batch = upload(staff, upload_of("a.txt", TEXT), upload_of("b.txt", NEAR))
    work()
    assert states(batch) == ["added", "unclear"]
    page = browse.get(reverse("admin:citations_importbatch_change", args=[batch.pk])).text
    assert all(words in page for words in ("a copy of a stored ruling?", "בתוך 30", "בתוך 60"))
    for _ in range(2):
        browse.post(reverse("admin:answer_likeness", args=[batch.files.last().pk]), {"answer": answer})
    work()
    assert (states(batch), CaseLaw.objects.count()) == (["added", state], rulings)


def test_the_rest_of_an_upload_of_our_own_decisions_is_offered_with_the_mark(browse):
    browse.post(reverse("admin:start_upload"), {"own": "on"})
    rest = browse.get(reverse("admin:upload_rulings"), {"batch": ImportBatch.objects.get().pk})
    assert 'name="own" checked' in rest.text
    assert 'name="own" checked' not in browse.get(reverse("admin:upload_rulings")).text


def test_a_courts_ruling_that_is_marked_as_ours_is_warned_of(browse, tmp_path):
    assert "a court's ruling" in run(write(tmp_path / "a.txt", TEXT), "--own")[1]
    page = browse.post(reverse("admin:upload_rulings"), {"files": source(1), "own": "on"}).url
    work()
    assert "yet it is marked as the committee" in browse.get(page).text


def test_importing_again_repairs_an_emptied_original():
    path = originals.path_of(add_text(TEXT).originals.get().sha256)
    path.write_bytes(b"")
    add_text(TEXT)
    assert path.read_bytes() == TEXT.encode()


def test_an_original_is_on_disk_before_its_row_is_written(monkeypatch, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    rows_at_sync = []
    monkeypatch.setattr(os, "fsync", lambda handle: rows_at_sync.append(Original.objects.count()))
    add_text(TEXT)
    assert set(rows_at_sync) == {0}


def test_the_command_refuses_an_impossible_date(tmp_path):
    assert "No ruling can be dated" in run(write(tmp_path / "a.txt", TEXT), "--case", f"{CASE} (1.1.2204)")[1]
