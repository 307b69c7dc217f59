"""Real `worker` and `serve` processes on the test's database."""

import os
import re
import subprocess
import sys
import time
from io import StringIO
from pathlib import Path
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from citations.analysis import File
from citations.models import CaseLaw, Citation, ImportBatch, IncomingFile, Original, Worker
from citations.services import jobs
from citations.services.intake import importing, waiting_files
from citations.services.intake.waiting_files import import_share
from halachot.models import Halacha, Link
from halachot.services.rebuilding import groups
from tests.library import OBJECTOR, ROOF, add_halacha, add_precedent, follows, fresh, overrules, ruling_text
from tests.uploading import source, states, upload

pytestmark = pytest.mark.django_db(transaction=True)

MANAGE = Path(__file__).parents[2] / "manage.py"
PATIENCE_SECONDS = 120


def database_url():
    db = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{db['NAME']}"
    host = quote(db["HOST"], safe="") + (f":{db['PORT']}" if db["PORT"] else "")
    return f"postgres://{quote(db['USER'])}:{quote(db['PASSWORD'], safe='')}@{host}/{db['NAME']}"


@pytest.fixture
def start():
    processes = []
    environment = os.environ | {"DATABASE_URL": database_url(), "DJANGO_SETTINGS_MODULE": "legalreview.settings"}

    def start_process(*arguments):
        command = [sys.executable, MANAGE, *arguments]
        processes.append(subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True))
        return processes[-1]

    yield start_process
    for process in processes:
        process.terminate()
    for process in processes:
        process.communicate()


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def run(*arguments):
    out, errors = StringIO(), StringIO()
    try:
        call_command(*arguments, stdout=out, stderr=errors)
    except CommandError as error:
        errors.write(str(error))
    return out.getvalue(), errors.getvalue()


def rule_of(number):
    """The third is overruled, and its fall would hold any restatement."""
    return ROOF if number == 3 else OBJECTOR


def write_library(folder):
    """Three precedents with two sources each, an overruling, a ruling in two formats and two bad files."""
    texts = {"bad.pdf": "not a PDF", "nameless.txt": "החלטה\nהערר נדחה."}
    for number in range(1, 4):
        case = f'בר"ם 700{number}/14'
        texts[f"{number}.txt"] = ruling_text(case, f"הכלל הוא כי {rule_of(number)}.", date="3.3.2015")
        for other in range(2):
            texts[f"{number}-{other}.txt"] = ruling_text(
                f'עמ"נ 800{number}{other}-01-19', follows(rule_of(number), case)
            )
    texts["overruling.txt"] = ruling_text('עע"ם 7600/20', overrules(rule_of(3), 'בר"ם 7003/14'))
    texts["twin.html"] = "".join(f"<p>{line}</p>" for line in texts["1.txt"].splitlines())
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")


def import_and_rebuild(folder, *options):
    said = [run("import_rulings", folder, *options)]
    for number in range(1, 4):
        add_halacha(rule_of(number), case=f'בר"ם 700{number}/14')
    said.append(run("corroboration_rebuild", *options))
    tables = [
        CaseLaw.objects.values_list("key", "fingerprint", "litigation", "needs_rebuild"),
        Original.objects.values_list("name", "ruling__key"),
        Citation.objects.values_list("citing__key", "start", "target__key", "treatment"),
        Halacha.objects.values_list("ruling__key", "review_status", "reviewer"),
        Link.objects.values_list("halacha__ruling__key", "citation__citing__key", "effect", "reason"),
    ]
    return said, [sorted(rows) for rows in tables]


@pytest.mark.parametrize("count", [1, 2])
def test_any_number_of_workers_gives_the_result_and_the_report_of_the_direct_commands(
    start, tmp_path, monkeypatch, count
):
    for _ in range(count):
        start("worker")
    write_library(tmp_path)
    until(lambda: jobs.live_workers().count() == count)
    with transaction.atomic():
        direct = import_and_rebuild(tmp_path)
        assert Halacha.objects.filter(review_status="approved").count() == 2
        transaction.set_rollback(True)
    monkeypatch.setattr(importing, "GROUP_FILES", 1)
    monkeypatch.setattr(groups, "GROUP_PRECEDENTS", 1)
    assert import_and_rebuild(tmp_path, "--queue") == direct
    assert len({ids[0] for ids in DBTaskResult.objects.values_list("worker_ids", flat=True)}) == count
    assert not IncomingFile.objects.exists()


def test_the_job_of_a_killed_worker_is_run_again(start):
    # The job cannot end while the one before it seems to be running, so the kill surely comes in its middle.
    before = import_share.enqueue([], case=None, after="")
    Worker.objects.create(name="busy", seen_at=timezone.now() + jobs.KEPT)
    DBTaskResult.objects.get().claim("busy")
    batch = ImportBatch.objects.create(actor_name="test")
    [row] = waiting_files.receive(batch, [File("a.txt", source(1).read())], own=False)
    job = import_share.enqueue([row.pk], case=None, after=before.id)
    doomed = start("worker")
    until(lambda: states(batch) == ["reading"])
    doomed.kill()
    doomed.wait()
    DBTaskResult.objects.filter(pk=before.id).delete()
    Worker.objects.update(seen_at=timezone.now() - 2 * jobs.SILENCE)
    start("worker")
    until(lambda: not jobs.pending().exists())
    assert states(batch) == ["added"]
    assert len(set(DBTaskResult.objects.get(pk=job.id).worker_ids)) == 2


def test_serve_answers_on_localhost_with_a_worker_and_both_stop_together(start, staff):
    server = start("serve", "--port", "0")
    add_precedent()
    halacha = add_halacha()
    address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
    with build_opener(ProxyHandler({})).open(address) as answer:
        assert "/admin/login/" in answer.url
    upload(staff, source(1), source(2))
    until(lambda: fresh(halacha).review_status == "approved")
    server.terminate()
    assert server.wait() == 0
    assert not Worker.objects.exists()


def test_a_dry_run_cannot_be_queued():
    assert "Leave out --queue" in run("corroboration_rebuild", "--dry-run", "--queue")[1]
