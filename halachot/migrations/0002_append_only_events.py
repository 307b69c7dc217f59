"""SQLite drops a table's triggers when a migration rebuilds the table, so such a migration must add them again."""

from typing import Any

from django.db import migrations

TABLE = "halachot_reviewevent"
REFUSAL = "review events are append-only"
TRIGGERS = {
    "sqlite": [
        f"CREATE TRIGGER events_no_{verb.lower()} BEFORE {verb} ON {TABLE} BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
        for verb in ("UPDATE", "DELETE")
    ],
    "postgresql": [
        "CREATE OR REPLACE FUNCTION events_refuse() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{REFUSAL}'; END $$",
        f"CREATE TRIGGER events_no_change BEFORE UPDATE OR DELETE ON {TABLE} FOR EACH ROW EXECUTE FUNCTION events_refuse()",
        f"CREATE TRIGGER events_no_truncate BEFORE TRUNCATE ON {TABLE} EXECUTE FUNCTION events_refuse()",
    ],
}
DROPS = {
    "sqlite": ["DROP TRIGGER events_no_update", "DROP TRIGGER events_no_delete"],
    "postgresql": ["DROP FUNCTION events_refuse() CASCADE"],
}


def add_triggers(apps: Any, schema_editor: Any) -> None:
    for statement in TRIGGERS[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


def drop_triggers(apps: Any, schema_editor: Any) -> None:
    for statement in DROPS[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("halachot", "0001_initial")]
    operations = [migrations.RunPython(add_triggers, drop_triggers)]
