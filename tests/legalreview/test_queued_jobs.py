"""What the first release left in the queue, or in a backup's copy of it, runs after an upgrade."""

import json
from dataclasses import asdict
from importlib import import_module

from django.apps import apps
from django_tasks_db.models import DBTaskResult, get_date_max

from citations.analysis import File
from citations.models import ImportBatch
from citations.services.intake import waiting_files
from halachot.models import RebuildRun
from halachot.services.intake.table_uploads import upload_table
from halachot.services.rebuilding.stamps import thresholds
from tests.library import CASE, ROOF, add_precedent
from tests.uploading import source, states, upload_of, work

migration = import_module("legalreview.migrations.0002_moved_jobs")


def test_a_first_release_job_of_each_kind_runs(staff):
    ruling = add_precedent()
    batch = ImportBatch.objects.create(actor_name="staff")
    shared, uploaded = waiting_files.receive(batch, [File(f"{n}.txt", source(n).read()) for n in (1, 2)], own=False)
    rows = json.dumps({"case": CASE, "rule_statement": ROOF, "supporting_quote": ROOF})
    table = upload_table(upload_of("rows.jsonl", rows), staff, dry_run=False)
    run = RebuildRun.objects.create(actor_name="staff", thresholds=asdict(thresholds()))
    DBTaskResult.objects.all().delete()
    # Each task's path and arguments, as the first release wrote them.
    queued = {
        "citations.services.shared_import.import_share": ([[shared.pk]], {"case": None, "after": ""}),
        "halachot.services.uploads.import_upload": ([[uploaded.pk]], {"batch_id": batch.pk}),
        "halachot.services.table_uploads.import_table": ([table.pk], {}),
        "halachot.services.rebuild_jobs.rebuild_share": ([[ruling.pk], run.pk, False], {}),
        "halachot.services.rebuild_jobs.rebuild_library": (["staff", None, False], {}),
        "halachot.services.proposal_jobs.propose_for_import": ([], {"batch_id": batch.pk, "actor_name": "staff"}),
        "halachot.services.proposal_jobs.ask_model": ([], {"ruling_id": ruling.pk, "actor_name": "staff"}),
    }
    for path, (args, kwargs) in queued.items():
        arguments = {"args": args, "kwargs": kwargs}
        DBTaskResult.objects.create(
            task_path=path, args_kwargs=arguments, backend_name="default", run_after=get_date_max()
        )

    migration.follow_tasks(apps, None)
    work()

    assert set(DBTaskResult.objects.values_list("status", flat=True)) == {"SUCCESSFUL"}
    assert states(batch) == ["added", "added"]
    assert ruling.halachot.get().review_status == "approved"
