from django.db import migrations, models

from citations.services import inverted_index

TABLE = "citations_rulingentry"
# An entry with no version is outdated, so the next rebuild fills it.
EMPTY_ENTRIES = f"INSERT INTO {TABLE} (ruling_id, version, words, terms) SELECT id, '', '', '' FROM citations_caselaw"


class Migration(migrations.Migration):
    dependencies = [("citations", "0002_intake")]
    operations = [
        migrations.CreateModel(
            name="RulingEntry",
            fields=[
                (
                    "ruling",
                    models.OneToOneField(
                        on_delete=models.CASCADE,
                        primary_key=True,
                        related_name="search_entry",
                        serialize=False,
                        to="citations.caselaw",
                    ),
                ),
                ("version", models.CharField(db_index=True, max_length=12)),
                ("words", models.TextField()),
                ("terms", models.TextField()),
            ],
        ),
        migrations.RunPython(
            lambda apps, editor: inverted_index.create(editor, TABLE, "ruling_id"),
            lambda apps, editor: inverted_index.drop(editor, TABLE),
        ),
        migrations.RunSQL(EMPTY_ENTRIES, migrations.RunSQL.noop),
    ]
