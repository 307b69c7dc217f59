from typing import Any

from django.db import migrations, models


def index_names(apps: Any, editor: Any) -> None:
    """Every word, telling or not. One that is never looked up costs only its row."""
    names = apps.get_model("citations", "CaseName")
    cited = apps.get_model("citations", "CitedKey").objects.values_list("key", "name_words")
    rows = {(word[:40], key) for key, words in cited for word in words.split()}
    names.objects.bulk_create((names(word=word, cited_id=key) for word, key in sorted(rows)), batch_size=5000)


class Migration(migrations.Migration):
    dependencies = [("citations", "0017_statutes")]
    operations = [
        migrations.CreateModel(
            name="CaseName",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("word", models.CharField(max_length=40)),
                ("cited", models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="citations.citedkey")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("word", "cited"), name="one_row_per_word_and_cited_key")
                ]
            },
        ),
        migrations.RunPython(index_names, migrations.RunPython.noop),
    ]
