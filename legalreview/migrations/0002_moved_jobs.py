"""A job's row names its task by module path, in the queue and in every backup. These tasks have moved."""

from typing import Any

from django.db import migrations

MOVED = {
    "citations.services.shared_import.import_share": "citations.services.intake.waiting_files.import_share",
    "halachot.services.uploads.import_upload": "halachot.services.intake.upload.import_upload",
    "halachot.services.table_uploads.import_table": "halachot.services.intake.table_uploads.import_table",
    "halachot.services.rebuild_jobs.rebuild_library": "halachot.services.rebuilding.jobs.rebuild_library",
    "halachot.services.rebuild_jobs.rebuild_share": "halachot.services.rebuilding.jobs.rebuild_share",
    "halachot.services.proposal_jobs.propose_for_import": "halachot.services.proposing.jobs.propose_for_import",
    "halachot.services.proposal_jobs.ask_model": "halachot.services.proposing.jobs.ask_model",
}


def follow_tasks(apps: Any, editor: Any) -> None:
    jobs = apps.get_model("django_tasks_database", "DBTaskResult").objects
    for old, new in MOVED.items():
        jobs.filter(task_path=old).update(task_path=new)


class Migration(migrations.Migration):
    dependencies = [
        ("legalreview", "0001_roles"),
        ("django_tasks_database", "0019_rename_django_task_new_ordering_idx_tasks_db_new_ordering_idx_and_more"),
    ]

    operations = [migrations.RunPython(follow_tasks, migrations.RunPython.noop)]
