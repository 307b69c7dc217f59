import json
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction

import halachot.migrations
from citations.models import CaseLaw, ImportBatch, IncomingContent, IncomingFile, Original
from citations.services.intake import originals
from halachot.models import Halacha, RebuildRun, ReviewEvent
from halachot.services.rebuilding.jobs import start_rebuild
from legalreview.backups import restoring, rows, writing
from tests import processes
from tests.faults.conftest import assert_whole, outcome, start_over
from tests.library import add_ruling, decide, follows

FIRST_RELEASE = Path(__file__).parent.parent / "fixtures/backups/0.1.zip"
LATER_MIGRATION = """
from django.db import migrations, models

def mark(apps, editor):
    apps.get_model("halachot", "Halacha").objects.update(paragraph="later")
    apps.get_model("halachot", "Link").objects.all().delete()

class Migration(migrations.Migration):
    dependencies = [("halachot", "{previous}")]
    operations = [{operation}]
"""


def everything():
    models = [m for m in apps.get_models(include_auto_created=True) if m._meta.app_label not in rows.PASSING_APPS]
    return {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in models}


def rewritten(path, change):
    """A copy of the archive, with sound checksums, after `change` has had its entries."""
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    entries["manifest.json"] = json.loads(entries["manifest.json"])
    change(entries)
    entries["manifest.json"] = json.dumps(entries["manifest.json"])
    with zipfile.ZipFile(copy := path.with_name("changed.zip"), "w") as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return copy


@pytest.fixture
def backup(unbuilt, chair, staff, tmp_path):
    call_command("corroboration_rebuild")
    decide(Halacha.objects.latest("pk"), "reject", chair, reason='שורה\nועוד\t"אחת" \\N \u2028 %s 🙂')
    start_rebuild(staff)
    IncomingContent.objects.create(
        file=IncomingFile.objects.create(batch=ImportBatch.objects.get(), name="scan.pdf"), data=bytes(range(256))
    )
    RebuildRun.objects.create(thresholds={}).delete()
    call_command("backup", str(path := tmp_path / "backup.zip"))
    return path


def test_a_library_comes_back_whole_by_way_of_sqlite(backup, settings, tmp_path):
    before, last_run = everything(), RebuildRun.objects.latest("pk").pk
    elsewhere = {"DATABASE_URL": "", "LEGALREVIEW_DATA_DIR": tmp_path / "elsewhere"}
    assert processes.run("restore", backup, **elsewhere).returncode == 0
    second = processes.run("backup", **elsewhere).stdout.strip()
    start_over()
    shutil.rmtree(settings.MEDIA_ROOT)

    call_command("restore", second)
    assert everything() == before
    assert_whole()
    assert User.objects.get(username="chair").has_perm("halachot.decide_halacha")
    assert RebuildRun.objects.create(thresholds={}).pk == last_run + 2  # The id of the deleted run is not given again.
    assert add_ruling('עע"ם 1/21').pk > max(row["id"] for row in before["citations.CaseLaw"])
    with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
        ReviewEvent.objects.update(reason="")


def test_a_library_is_overwritten_only_when_told(backup):
    before = everything()
    originals.path_of(Original.objects.first().sha256).write_bytes(b"altered")
    later = add_ruling('עע"ם 1/21')
    with pytest.raises(CommandError, match="--overwrite"):
        call_command("restore", backup)
    assert CaseLaw.objects.filter(pk=later.pk).exists()
    call_command("restore", backup, "--overwrite")
    assert everything() == before
    assert_whole()


def test_a_backup_is_of_one_moment_and_stops_nobody(unbuilt, chair, tmp_path, monkeypatch):
    before, write_table = outcome(), writing._write_table

    def work():
        with closing(connection):
            add_ruling(f'עע"ם {CaseLaw.objects.count()}/21')
            decide(Halacha.objects.latest("pk"), "defer", chair)

    def meanwhile(archive, model):
        if model.__name__ in ("Halacha", "ReviewEvent", "CaseLaw", "Docket"):
            with ThreadPoolExecutor(1) as pool:
                pool.submit(work).result()
        return write_table(archive, model)

    monkeypatch.setattr(writing, "_write_table", meanwhile)
    call_command("backup", str(tmp_path / "backup.zip"))
    assert CaseLaw.objects.count() == 24
    call_command("restore", tmp_path / "backup.zip", "--overwrite")
    assert outcome() == before


def test_a_damaged_archive_is_refused_before_anything_is_touched(backup, tmp_path, monkeypatch):
    monkeypatch.delattr(restoring, "engine")
    data = backup.read_bytes()
    middle = data.index(b"tables/citations_rulingtext") + 100
    for spoilt in b"", b"text", data[: len(data) // 2], data[:middle] + b"flipped" + data[middle + 7 :]:
        (tmp_path / "spoilt.zip").write_bytes(spoilt)
        with pytest.raises(CommandError, match="is damaged, or is not a backup"):
            call_command("restore", tmp_path / "spoilt.zip", "--overwrite")
    for change, words in [
        (lambda entries: entries.pop("tables/auth_user.jsonl"), "auth_user.jsonl is missing"),
        (lambda entries: entries["manifest.json"].pop("tables"), "is damaged"),
        (lambda entries: entries["manifest.json"]["originals"].append("../x"), "not named by its hash"),
        (lambda entries: entries["manifest.json"].update(format=2), "later release"),
        (lambda entries: entries["manifest.json"]["migrations"].append("halachot.9999_next"), "later release"),
    ]:
        with pytest.raises(CommandError, match=words):
            call_command("restore", rewritten(backup, change), "--overwrite")


def test_a_restore_that_fails_half_way_leaves_the_library_as_it_was(backup):
    def lose_a_table(entries):
        entries["tables/halachot_halacha.jsonl"] = b""
        entries["manifest.json"]["tables"]["halachot_halacha"]["rows"] = 0

    add_ruling('עע"ם 1/21', follows())
    before = everything()
    with pytest.raises(CommandError, match="Nothing was changed"):
        call_command("restore", rewritten(backup, lose_a_table), "--overwrite")
    assert everything() == before
    assert_whole()


def test_a_later_release_restores_the_archive_and_migrates_it(backup, settings, tmp_path, monkeypatch):
    later = shutil.copytree(Path(halachot.migrations.__file__).parent, tmp_path / "later_migrations")
    previous = max(path.stem for path in later.glob("0*.py"))
    for name, operation in [
        ("9001_data", "migrations.RunPython(mark)"),
        ("9002_schema", "migrations.AddField('halacha', 'novel', models.IntegerField(default=7))"),
    ]:
        (later / f"{name}.py").write_text(LATER_MIGRATION.format(previous=previous, operation=operation))
        previous = name
    monkeypatch.syspath_prepend(tmp_path)
    settings.MIGRATION_MODULES = {"halachot": later.name}
    try:
        call_command("backup", str(tmp_path / "before_migrating.zip"))
        call_command("restore", tmp_path / "before_migrating.zip", "--overwrite")
        with connection.cursor() as cursor:
            cursor.execute("SELECT paragraph, novel FROM halachot_halacha")
            assert cursor.fetchall() == [("later", 7)] * 12
    finally:
        settings.MIGRATION_MODULES = {}
        call_command("restore", backup, "--overwrite")


def test_an_archive_of_the_first_release_still_restores():
    """The file is never made anew: if this fails, so will the offices' backups."""
    call_command("restore", FIRST_RELEASE)
    call_command("corroboration_rebuild")
    assert (CaseLaw.objects.count(), Halacha.objects.filter(automatic=True).count()) == (20, 4)
    assert_whole()


def test_a_lost_original_is_reported_and_the_rest_is_backed_up(unbuilt, tmp_path, capsys):
    originals.path_of(Original.objects.get(name="00.txt").sha256).unlink()
    with pytest.raises(CommandError, match="1 failed"):
        call_command("backup", f"{tmp_path}/new/")
    assert "The original of 00.txt is missing" in capsys.readouterr().err
    [path] = (tmp_path / "new").iterdir()
    assert len(json.loads(zipfile.Path(path, "manifest.json").read_text())["originals"]) == 19


def test_a_backup_overwrites_no_file_but_a_backup(tmp_path):
    (path := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(CommandError, match="is not a backup"):
        call_command("backup", str(path))
    assert path.read_text() == "mine"
