"""A library and a backup that an earlier release made open whole, on the engine that the tests run on.

The recorded files are never made anew: if this fails, so will an office's upgrade.
"""

import json
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import call_command
from django.urls import reverse
from django_tasks_db.models import DBTaskResult

from citations.models import CaseHistory, CaseLaw, Original
from citations.services.intake import originals
from halachot.models import Alert, Halacha, Link, RebuildRun, ReviewEvent, Tie
from halachot.services.exports.rows import export
from legalreview.backups.rows import fields_of
from tests import processes
from tests.uploading import work

# What a migration changed on purpose, by table.
MIGRATED_COLUMNS = {
    "django_tasks_database_dbtaskresult": {"task_path"},
    "citations_rulingentry": {"version"},  # A restore marks the search index as due to be made again.
    "halachot_halachaentry": {"version"},
    "halachot_assessment": {"need"},  # The queue's order, which is derived.
}
# What people decided or typed, which no rebuild may change either. A release is held to those that it had.
PEOPLES_COLUMNS = {
    "halachot_halacha": {
        *("rule_statement", "supporting_quote", "tags", "external_id", "corrected_subject", "confirmed_by", "edited")
    },
    "halachot_reviewevent": {
        *("halacha_id", "correction_id", "action", "new_status", "actor_name", "reason", "rule_statement", "snapshot")
    },
    "halachot_link": {"halacha_id", "citation_id", "correction", "corrected_treatment", "corrected_by_id"},
    "halachot_alert": {"halacha_id", "kind", "acknowledged_at", "acknowledged_by_id", "note"},
    "halachot_edit": {"ruling_id", "kind", "values", "journal", "state", "author_id", "decided_by_id"},
    "halachot_tie": {"halacha_id", "other_id", "wording", "other_wording"},
    "halachot_note": {"halacha_id", "case_key", "author_id", "text"},
    "halachot_follow": {"user_id", "halacha_id", "case_key"},
    "halachot_recommendation": {"halacha_id", "author_id", "action", "rejection", "rule_statement", "reason"},
    "halachot_basketitem": {"user_id", "halacha_id"},
    "halachot_pointeranswer": {"ruling_id", "author", "raw_text"},
    "halachot_construction": {"halacha_id", "key", "correction"},
    "halachot_amendment": {
        *("key", "number", "date", "note", "recorded_by", "withdrawal_asked_by", "withdrawal_reason", "withdrawn_at")
    },
    "halachot_amendmentanswer": {"halacha_id", "amendment_id", "answer"},
    "halachot_suggestion": {"key", "number", "dismissed_by"},
    "citations_caselaw": {"corrected", "removed", "merged_into_id"},
    "citations_caselaw_distinct_from": {"from_caselaw_id", "to_caselaw_id"},
    "citations_casehistory": {"citation_id", "outcome", "corrected"},
    "citations_citationcorrection": {"citation_id", "treatment", "corrected_by_id"},
    "citations_confirmation": {"ruling_id", "part", "words", "author_id", "withdrawn_at"},
    "citations_missingruling": {"added_by", "unobtainable_by"},
    "citations_scopeentry": {"kind", "value"},
}
# Where the readers write rows too, a row is a person's if one of these columns is set.
PEOPLES_MARKS = {
    "halachot_link": {"correction"},
    "halachot_construction": {"correction"},
    "halachot_suggestion": {"dismissed_by"},
    "citations_caselaw": {"corrected", "removed"},
    "citations_casehistory": {"corrected"},
}
RECORDED_EMPTY = {"0.1.0": {"halachot_pointeranswer"}}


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


def peoples_part(tables):
    def is_a_persons(table, row):
        return table not in PEOPLES_MARKS or any(parsed(row.get(name)) for name in PEOPLES_MARKS[table])

    return {
        table: {
            pk: {name: row[name] for name in PEOPLES_COLUMNS[table] & row.keys()}
            for pk, row in rows.items()
            if is_a_persons(table, row)
        }
        for table, rows in tables.items()
        if table in PEOPLES_COLUMNS
    }


def losses(old, new_backup):
    """Each row of the old tables that is gone from the backup, and each column that differs."""
    new, lost = tables_of(new_backup), set()
    for table, rows in old.items():
        for pk, row in rows.items():
            kept = new.get(table, {}).get(pk)
            if kept is None:
                lost.add(f"a row of {table}")
                continue
            columns = set(row) - MIGRATED_COLUMNS.get(table, set())
            lost |= {f"{table}.{name}" for name in columns if parsed(kept.get(name, "gone")) != parsed(row[name])}
    return sorted(lost)


@pytest.fixture
def recorded(release):
    return tables_of(release / "backup.zip")


def test_peoples_columns_are_real():
    """One that is misspelt would pass for one that no release had."""
    models = apps.get_models(include_auto_created=True)
    columns = {model._meta.db_table: set(fields_of(model)) for model in models}
    for table, names in PEOPLES_COLUMNS.items():
        assert PEOPLES_MARKS.get(table, set()) <= names <= columns[table], table


def test_people_wrote_in_each_of_their_tables_that_the_release_had(release, recorded):
    empty = {table for table, rows in peoples_part(recorded).items() if not rows}
    assert empty == RECORDED_EMPTY.get(release.name, set())


def test_a_library_migrates_with_every_row_and_a_rebuild_keeps_what_people_did(recorded, library, tmp_path):
    def run(*command):
        done = processes.run(*command, **library)
        assert done.returncode == 0, done.stderr

    run("migrate")
    run("backup", tmp_path / "migrated.zip")
    assert losses(recorded, tmp_path / "migrated.zip") == []
    run("corroboration_rebuild", "--full")
    run("backup", tmp_path / "rebuilt.zip")
    assert losses(peoples_part(recorded), tmp_path / "rebuilt.zip") == []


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


def her_families():
    """For each joining or parting, whether the halacha is alone, and whether it shares the other's family."""
    ties = Tie.objects.values_list("pk", "halacha__assessment__family", "other__assessment__family")
    return {(pk, family is None, family == others) for pk, family, others in ties}


def assert_every_page_opens(client):
    client.force_login(User.objects.get(username="chair"))
    for model in Halacha, CaseLaw, ReviewEvent, RebuildRun:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        pages = [reverse(f"{name}_change", args=[pk]) for pk in model.objects.values_list("pk", flat=True)]
        for page in reverse(f"{name}_changelist"), *pages:
            assert client.get(page, follow=True).status_code == 200, page
    lists = "halachot_alert_changelist", "halachot_edit_changelist", "citations_missingruling_changelist"
    for name in "index", "basket", "following", "statutes", "scope", *lists:
        assert client.get(reverse(f"admin:{name}")).status_code == 200, name


def test_a_backup_restores_whole_and_its_queued_jobs_run(recorded, restored, tmp_path, client):
    call_command("backup", str(tmp_path / "restored.zip"))
    assert losses(recorded, tmp_path / "restored.zip") == []
    assert all(originals.read_intact(original.sha256) for original in Original.objects.all())
    assert_every_page_opens(client)
    before, rulings, halachot = her_word(), CaseLaw.objects.count(), Halacha.objects.count()
    overruled, families = set(Halacha.objects.filter(assessment__state="overruled")), her_families()
    assert all([*before, overruled, Alert.objects.exists()])

    work()
    assert set(DBTaskResult.objects.values_list("status", flat=True)) == {"SUCCESSFUL"}
    assert (CaseLaw.objects.count() > rulings, Halacha.objects.count() > halachot) == (True, True)
    call_command("corroboration_rebuild", "--full")
    assert all(was <= now for was, now in zip(before, her_word(), strict=True))
    assert overruled <= set(Halacha.objects.filter(assessment__state="overruled"))
    assert her_families() == families
    call_command("audit_verify")
    call_command("backup", str(tmp_path / "worked.zip"))
    assert losses(peoples_part(recorded), tmp_path / "worked.zip") == []


def test_an_export_keeps_its_fields_and_still_imports_as_no_change(release, restored, capsys):
    records = [json.loads(line) for line in (release / "export.jsonl").read_bytes().splitlines()]
    for was, now in zip(records, export([record["id"] for record in records]), strict=True):
        assert set(was) <= set(now)
        assert all(set(old) <= set(new) for old, new in zip(was["links"], now["links"], strict=True))
    call_command("import_halachot", release / "export.jsonl")
    assert f"0 added, 0 updated, {len(records)} unchanged" in capsys.readouterr().out
