"""No real disk is filled: a process gets a limit on file size, or the test's database refuses to grow."""

import errno
import os
import threading
from contextlib import contextmanager

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import Error, connection, transaction
from django.db.backends.signals import connection_created
from django.urls import reverse

from citations.faults import explained
from citations.models import CaseLaw, IncomingFile
from citations.services import jobs
from halachot.models import Halacha, ReviewEvent
from halachot.services.card.versions import version_of
from halachot.services.intake import upload
from legalreview import worker
from tests import processes
from tests.faults.conftest import assert_whole, doomed, only_sqlite, outcome
from tests.halachot.drafts.documents import docx, paragraph, run
from tests.library import follows, ruling_text

REFUSAL = """
CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
CREATE TRIGGER no_room BEFORE INSERT ON {table} EXECUTE FUNCTION no_room()
"""


@contextmanager
def no_room_for(table):
    """The engine's own error for a full disk, in the middle of a transaction."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(REFUSAL.format(table=table))
            undo = ["DROP FUNCTION no_room() CASCADE"]
        else:
            cursor.execute("CREATE TABLE ballast (data)")
            cursor.execute(
                f"CREATE TRIGGER no_room BEFORE INSERT ON {table} BEGIN INSERT INTO ballast SELECT zeroblob(2e7); END"
            )
            pages = cursor.execute("PRAGMA page_count").fetchone()[0]
            cursor.execute(f"PRAGMA max_page_count = {pages + 500}")
            undo = ["DROP TRIGGER no_room", "DROP TABLE ballast", "PRAGMA max_page_count = 1000000000"]
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            for statement in undo:
                cursor.execute(statement)


def no_room(handle):
    raise OSError(errno.ENOSPC, "No space left on device")


def assert_names_the_disk(done):
    assert done.returncode == 1
    assert "The disk is full" in done.stderr
    assert "Traceback" not in done.stderr


def test_an_import_into_a_full_database_says_so_and_stores_no_part_of_a_ruling(folder):
    with no_room_for("citations_citation"), pytest.raises(CommandError, match="The disk is full"):
        call_command("import_rulings", folder)
    assert CaseLaw.objects.count() == 6  # those that cite nothing
    assert_whole()
    call_command("import_rulings", folder)
    assert CaseLaw.objects.count() == 20


def test_a_rebuild_in_a_full_database_says_so_and_changes_no_status_without_its_event(unbuilt):
    def statuses():
        return list(Halacha.objects.order_by("pk").values_list("review_status", "reviewer", "hold"))

    before, events = statuses(), ReviewEvent.objects.count()
    with no_room_for("halachot_reviewevent"), pytest.raises(CommandError, match="The disk is full"):
        call_command("corroboration_rebuild")
    assert (statuses(), ReviewEvent.objects.count()) == (before, events)
    call_command("corroboration_rebuild")
    assert statuses() != before
    assert_whole()


def test_a_full_disk_is_named_even_when_undoing_the_step_fails_too(chair):
    with no_room_for("auth_user"), pytest.raises(Error) as caught, transaction.atomic(), transaction.atomic():
        User.objects.create_user("deputy")
    assert explained(caught.value).startswith("The disk is full")


def test_a_decision_in_a_full_database_gets_a_page_that_says_so(unbuilt, chair, client):
    client.force_login(chair)
    client.raise_request_exception = False
    call_command("corroboration_rebuild")
    before, halacha = outcome(), Halacha.objects.latest("pk")
    with no_room_for("halachot_reviewevent"):
        response = client.post(
            reverse("admin:halachot_halacha_change", args=[halacha.pk]),
            {"action": "approve", "version": version_of(halacha.pk)},
        )
    assert (response.status_code, outcome()) == (503, before)
    assert "הדיסק בשרת מלא" in response.text


def test_a_worker_says_that_the_disk_is_full_and_keeps_its_job_until_there_is_room(staff, monkeypatch, caplog):
    def complaints():
        return caplog.text.count("The disk is full")

    def limit_pages(connection, **signal):
        if connection.vendor == "sqlite" and not room.is_set():
            connection.cursor().execute("PRAGMA max_page_count = 3000")  # which each connection keeps for itself

    batch = upload.start_upload(staff)
    upload.add_files(batch, [SimpleUploadedFile("ruling.txt", ruling_text('עע"ם 1/20').encode())])
    room, stop = threading.Event(), threading.Event()
    monkeypatch.setattr(worker, "RETRY_SECONDS", 0.01)
    connection_created.connect(limit_pages)
    runner = threading.Thread(target=worker._run_jobs, args=("worker", stop))
    try:
        with no_room_for("citations_docket"):
            runner.start()
            processes.wait_until(lambda: complaints() > jobs.MOST_ATTEMPTS or not jobs.pending().exists())
            assert not CaseLaw.objects.exists()
        room.set()
        processes.wait_until(lambda: not jobs.pending().exists())
    finally:
        stop.set()
        runner.join()
        connection_created.disconnect(limit_pages)
    assert (IncomingFile.objects.get().state, CaseLaw.objects.count()) == ("added", 1)


def test_an_original_that_does_not_fit_leaves_no_file_and_no_ruling(tmp_path, settings):
    path = tmp_path / "long.txt"
    path.write_text(ruling_text('עע"ם 1/20', *["אין ממש בטענה זו."] * 5000), encoding="utf-8")
    connection.close()
    assert_names_the_disk(doomed("limit_files", 100_000, "import_rulings", path))
    assert not CaseLaw.objects.exists()
    assert not [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]


@only_sqlite
def test_an_import_whose_database_file_cannot_grow_stops_between_rulings(folder):
    connection.close()  # which empties the write-ahead log
    assert_names_the_disk(doomed("limit_files", 400_000, "import_rulings", folder))
    assert 0 < CaseLaw.objects.count() < 20
    assert_whole()


def test_a_backup_that_does_not_fit_leaves_the_last_one_as_it_was(unbuilt, tmp_path):
    path = tmp_path / "backups/library.zip"
    call_command("backup", str(path))
    last = path.read_bytes()
    assert_names_the_disk(doomed("limit_files", len(last) // 2, "backup", path))
    assert [(file, file.read_bytes()) for file in path.parent.iterdir()] == [(path, last)]


def test_an_export_that_does_not_fit_leaves_the_last_one_as_it_was(unbuilt, tmp_path, monkeypatch):
    """The disk of the output is full, and that of temporary files is not."""
    (path := tmp_path / "exports/halachot.jsonl").parent.mkdir()
    path.write_bytes(b"the last export")
    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(CommandError, match="The disk is full"):
        call_command("export_halachot", "-o", path)
    assert [(file, file.read_bytes()) for file in path.parent.iterdir()] == [(path, b"the last export")]


def test_a_commented_draft_that_does_not_fit_leaves_the_last_one_as_it_was(tmp_path):
    (draft := tmp_path / "draft.docx").write_bytes(docx(paragraph(run(follows())), picture=os.urandom(200_000)))
    (path := tmp_path / "commented.docx").write_bytes(b"the last copy")
    assert_names_the_disk(doomed("limit_files", 100_000, "check_draft", draft, "--docx", path))
    assert path.read_bytes() == b"the last copy"
