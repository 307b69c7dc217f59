from typing import Any

from django.db import migrations, models
from django.db.models import Q, Value
from django.db.models.functions import StrIndex, Substr


def fill_numbers(apps: Any, schema_editor: Any) -> None:
    number = Substr("key", StrIndex("key", Value("|")) + 1)
    apps.get_model("citations", "Docket").objects.update(number=number)
    against = Q(origin="history") | Q(treatment__in=["distinguished", "questioned", "criticized", "overruled"])
    apps.get_model("citations", "Citation").objects.filter(against).update(number=number)


class Migration(migrations.Migration):
    dependencies = [
        ("citations", "0004_audit_indexes"),
    ]

    operations = [
        migrations.AddField(
            model_name="citation",
            name="number",
            field=models.CharField(blank=True, default="", max_length=30),
        ),
        migrations.AddField(
            model_name="docket",
            name="number",
            field=models.CharField(db_index=True, default="", max_length=30),
        ),
        migrations.AddIndex(
            model_name="citation",
            index=models.Index(condition=models.Q(("number__gt", "")), fields=["number"], name="citation_by_number"),
        ),
        migrations.RunPython(fill_numbers, migrations.RunPython.noop),
    ]
