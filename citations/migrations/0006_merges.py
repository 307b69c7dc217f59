from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def hold_earlier_rulings(apps: Any, editor: Any) -> None:
    """Case history that a person entered points from now on at the ruling that it was resolved to."""
    target = apps.get_model("citations", "Citation").objects.filter(pk=models.OuterRef("citation")).values("target")
    apps.get_model("citations", "CaseHistory").objects.filter(corrected=True).update(earlier=models.Subquery(target))


class Migration(migrations.Migration):
    dependencies = [
        ("citations", "0005_docket_numbers"),
    ]

    operations = [
        migrations.AddField(
            model_name="casehistory",
            name="earlier",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="citations.caselaw",
            ),
        ),
        migrations.AddField(
            model_name="caselaw",
            name="distinct_from",
            field=models.ManyToManyField(editable=False, to="citations.caselaw"),
        ),
        migrations.AddField(
            model_name="caselaw",
            name="merged_into",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="citations.caselaw",
            ),
        ),
        migrations.AddField(
            model_name="caselaw",
            name="removed",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="importbatch",
            name="own",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="incomingfile",
            name="differences",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="incomingfile",
            name="given",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="incomingfile",
            name="state",
            field=models.CharField(
                choices=[
                    ("queued", "Waiting to be read"),
                    ("reading", "Being read"),
                    ("added", "Added to the library"),
                    ("unchanged", "Already in the library"),
                    ("waiting", "Needs its docket"),
                    ("unclear", "May be a copy"),
                    ("failed", "Not imported"),
                ],
                default="queued",
                max_length=10,
                verbose_name="result",
            ),
        ),
        migrations.RunPython(hold_earlier_rulings, migrations.RunPython.noop),
    ]
