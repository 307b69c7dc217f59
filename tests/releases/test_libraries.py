"""A library and a backup that an earlier release made open whole, on the engine that the tests run on.

The recorded files are never made anew: if this fails, so will an office's upgrade.
"""

import json
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.urls import reverse
from django_tasks_db.models import DBTaskResult

from citations.models import CaseHistory, CaseLaw, Original
from citations.services.intake import originals
from halachot.models import Alert, Halacha, Link, RebuildRun, ReviewEvent
from halachot.services.exports.rows import export
from tests import processes
from tests.uploading import work

# What a migration changed on purpose, by table.
MIGRATED_COLUMNS = {
    "django_tasks_database_dbtaskresult": {"task_path"},
    "citations_rulingentry": {"version"},  # A restore marks the search index as due to be made again.
    "halachot_halachaentry": {"version"},
    "halachot_assessment": {"need"},  # The queue's order, which is derived.
}
# What people decided or typed, which no rebuild may change either.
PEOPLES_COLUMNS = {
    "halachot_halacha": {"rule_statement", "supporting_quote", "tags", "external_id"},
    "halachot_reviewevent": {"halacha_id", "action", "new_status", "actor_name", "rule_statement", "snapshot"},
    "halachot_alert": {"halacha_id", "kind", "acknowledged_at"},
    "halachot_edit": {"state", "author_id"},
    "citations_missingruling": {"added_by", "unobtainable_by"},
}


def tables_of(backup):
    """Rows by table and id."""
    tables = {}
    with ZipFile(backup) as archive:
        for name, table in json.loads(archive.read("manifest.json"))["tables"].items():
            lines = archive.read(f"tables/{name}.jsonl").splitlines()
            rows = [dict(zip(table["columns"], json.loads(line), strict=True)) for line in lines]
            tables[name] = {row[table["columns"][0]]: row for row in rows}
    return tables


def parsed(value):
    """PostgreSQL writes JSON with its own order of keys."""
    try:
        return json.loads(value)
    except (TypeError, ValueError):
        return value


def losses(old_backup, new_backup, only=None):
    """Each row of the old that is gone from the new, and each column that differs."""
    old, new = tables_of(old_backup), tables_of(new_backup)
    lost = set()
    for table in only or old:
        for pk, row in old[table].items():
            kept = new.get(table, {}).get(pk)
            if kept is None:
                lost.add(f"a row of {table}")
                continue
            columns = set(only[table] if only else row) - MIGRATED_COLUMNS.get(table, set())
            lost |= {f"{table}.{name}" for name in columns if parsed(kept.get(name, "gone")) != parsed(row[name])}
    return sorted(lost)


def test_a_library_migrates_with_every_row_and_a_rebuild_keeps_what_people_did(release, library, tmp_path):
    def run(*command):
        done = processes.run(*command, **library)
        assert done.returncode == 0, done.stderr

    run("migrate")
    run("backup", tmp_path / "migrated.zip")
    assert losses(release / "backup.zip", tmp_path / "migrated.zip") == []
    run("corroboration_rebuild", "--full")
    run("backup", tmp_path / "rebuilt.zip")
    assert losses(release / "backup.zip", tmp_path / "rebuilt.zip", PEOPLES_COLUMNS) == []


@pytest.fixture
def restored(release, transactional_db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "originals"
    call_command("restore", release / "backup.zip")


def her_word():
    return (
        set(Halacha.objects.filter(events__actor__username="chair").values_list("pk", "review_status", "hold")),
        set(Link.objects.exclude(correction="").values_list("pk", "halacha", "correction", "corrected_treatment")),
        set(CaseHistory.objects.values_list("citation__citing", "citation__target", "outcome")),
    )


def assert_every_page_opens(client):
    client.force_login(User.objects.get(username="chair"))
    for model in Halacha, CaseLaw, ReviewEvent, RebuildRun:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        pages = [reverse(f"{name}_change", args=[pk]) for pk in model.objects.values_list("pk", flat=True)]
        for page in reverse(f"{name}_changelist"), *pages:
            assert client.get(page, follow=True).status_code == 200, page
    for name in "index", "halachot_alert_changelist", "halachot_edit_changelist":
        assert client.get(reverse(f"admin:{name}")).status_code == 200, name


def test_a_backup_restores_whole_and_its_queued_jobs_run(release, restored, tmp_path, client):
    call_command("backup", str(tmp_path / "restored.zip"))
    assert losses(release / "backup.zip", tmp_path / "restored.zip") == []
    assert all(originals.read_intact(original.sha256) for original in Original.objects.all())
    assert_every_page_opens(client)
    before, rulings, halachot = her_word(), CaseLaw.objects.count(), Halacha.objects.count()
    overruled = set(Halacha.objects.filter(assessment__state="overruled"))
    assert all([*before, overruled, Alert.objects.exists()])

    work()
    assert set(DBTaskResult.objects.values_list("status", flat=True)) == {"SUCCESSFUL"}
    assert (CaseLaw.objects.count() > rulings, Halacha.objects.count() > halachot) == (True, True)
    call_command("corroboration_rebuild", "--full")
    assert all(was <= now for was, now in zip(before, her_word(), strict=True))
    assert overruled <= set(Halacha.objects.filter(assessment__state="overruled"))
    call_command("audit_verify")


def test_an_export_keeps_its_fields_and_still_imports_as_no_change(release, restored, capsys):
    records = [json.loads(line) for line in (release / "export.jsonl").read_bytes().splitlines()]
    for was, now in zip(records, export([record["id"] for record in records]), strict=True):
        assert set(was) <= set(now)
        assert all(set(old) <= set(new) for old, new in zip(was["links"], now["links"], strict=True))
    call_command("import_halachot", release / "export.jsonl")
    assert f"0 added, 0 updated, {len(records)} unchanged" in capsys.readouterr().out
