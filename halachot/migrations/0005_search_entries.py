from django.db import migrations, models

from citations.services import inverted_index

TABLE = "halachot_halachaentry"
# An entry with no version is outdated, so the next rebuild fills it.
EMPTY_ENTRIES = (
    f"INSERT INTO {TABLE} (halacha_id, parties, version, words, terms) SELECT id, '', '', '', '' FROM halachot_halacha"
)


class Migration(migrations.Migration):
    dependencies = [("halachot", "0004_table_uploads")]
    operations = [
        migrations.CreateModel(
            name="HalachaEntry",
            fields=[
                (
                    "halacha",
                    models.OneToOneField(
                        on_delete=models.CASCADE,
                        primary_key=True,
                        related_name="search_entry",
                        serialize=False,
                        to="halachot.halacha",
                    ),
                ),
                ("parties", models.TextField()),
                ("version", models.CharField(db_index=True, max_length=12)),
                ("words", models.TextField()),
                ("terms", models.TextField()),
            ],
        ),
        migrations.RunPython(
            lambda apps, editor: inverted_index.create(editor, TABLE, "halacha_id"),
            lambda apps, editor: inverted_index.drop(editor, TABLE),
        ),
        migrations.RunSQL(EMPTY_ENTRIES, migrations.RunSQL.noop),
    ]
