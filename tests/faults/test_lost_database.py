"""Only this test's own connections are cut, and only its own files are spoilt."""

import socket

import pytest
from django.core.management import call_command
from django.db import connection

from citations.models import CaseLaw
from citations.services.locking import library_lock
from halachot.models import Halacha
from halachot.services.rebuilding.jobs import pending_rebuilds, start_rebuild
from tests import processes
from tests.faults.conftest import assert_whole, doomed, only_postgresql

OTHERS = "FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'doomed worker'"


def assert_one_line(done, words):
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    assert words in done.stderr


@only_postgresql
def test_an_import_that_loses_its_connection_says_so_and_can_be_run_again(folder):
    assert_one_line(doomed("disconnect", 70, "import_rulings", folder), "The database failed")
    assert 0 < CaseLaw.objects.count() < 20
    assert_whole()
    call_command("import_rulings", folder)
    assert CaseLaw.objects.count() == 20


@only_postgresql
def test_a_rebuild_that_loses_its_connection_says_so_and_can_be_run_again(unbuilt):
    assert_one_line(doomed("disconnect", 70, "corroboration_rebuild"), "The database failed")
    assert_whole()
    call_command("corroboration_rebuild")
    assert Halacha.objects.filter(automatic=True).count() == 4


@only_postgresql
def test_a_worker_that_loses_its_connection_in_a_job_says_so_and_finishes_it(unbuilt, staff):
    def waits_for_the_lock():
        cursor.execute("SELECT pg_stat_clear_snapshot()")
        cursor.execute(f"SELECT 1 {OTHERS} AND wait_event = 'advisory'")
        return cursor.fetchone()

    start_rebuild(staff)
    try:
        with library_lock(), connection.cursor() as cursor:
            worker = processes.start("worker", PGAPPNAME="doomed worker")
            processes.wait_until(waits_for_the_lock)
            cursor.execute(f"SELECT pg_terminate_backend(pid) {OTHERS}")
        processes.wait_until(lambda: not pending_rebuilds().exists())
    finally:
        worker.terminate()
        done = processes.finish(worker)
    assert "The database failed" in done.stderr
    assert "Traceback" not in done.stderr
    assert Halacha.objects.filter(automatic=True).count() == 4
    assert_whole()


def test_a_page_says_that_the_database_is_away_and_works_when_it_is_back(chair, client, monkeypatch, tmp_path):
    client.force_login(chair)
    client.raise_request_exception = False
    connection.close()
    with monkeypatch.context() as patch:
        patch.setitem(
            connection.settings_dict, "NAME" if connection.vendor == "sqlite" else "HOST", f"{tmp_path}/no/db"
        )
        response = client.get("/admin/")
    assert response.status_code == 503
    assert "מסד הנתונים אינו זמין" in response.text
    assert client.get("/admin/").status_code == 200


@pytest.mark.parametrize("command", ["migrate", "corroboration_rebuild"])
def test_a_server_that_does_not_answer_gets_one_line_without_the_password(command):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        done = processes.run(command, DATABASE_URL=f"postgres://u:hush-hush@127.0.0.1:{unanswered.getsockname()[1]}/x")
    assert_one_line(done, "Check DATABASE_URL")
    assert "hush-hush" not in done.stderr


@pytest.mark.parametrize("command", [["corroboration_rebuild"], ["serve", "--port", "0"], ["backup"]])
def test_a_database_that_is_not_migrated_gets_one_line(command):
    assert_one_line(processes.run(*command, DATABASE_URL=""), "Run `migrate`")


def test_a_damaged_database_file_gets_one_line(tmp_path):
    (tmp_path / "spoilt").write_bytes(b"not a database" * 100)
    assert_one_line(processes.run("audit_verify", DATABASE_URL=f"sqlite:///{tmp_path}/spoilt"), "`restore` a backup")
