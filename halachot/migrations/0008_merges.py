from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("halachot", "0007_audit_indexes"),
    ]

    operations = [
        migrations.AddField(
            model_name="edit",
            name="journal",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="edit",
            name="kind",
            field=models.CharField(
                choices=[
                    ("details", "Ruling's details"),
                    ("history", "Case history"),
                    ("merge", "Merge into another ruling"),
                    ("withdraw", "Withdrawal from the library"),
                    ("take_back", "Taking back a merge or withdrawal"),
                ],
                max_length=10,
                verbose_name="what",
            ),
        ),
        migrations.AlterField(
            model_name="reviewevent",
            name="action",
            field=models.CharField(
                choices=[
                    ("import", "Imported"),
                    ("create", "Added"),
                    ("reword", "Reworded by an import"),
                    ("move", "Moved to another decision in the docket"),
                    ("merge", "Moved by a merge of rulings, or its taking back"),
                    ("withdraw", "Withdrawn with its ruling"),
                    ("auto_approve", "Approved by corroboration"),
                    ("demote", "Demoted"),
                    ("approve", "Approved"),
                    ("reject", "Rejected"),
                    ("publish", "Published"),
                    ("reopen", "Reopened"),
                    ("defer", "Deferred"),
                    ("edit", "Edited"),
                    ("undo", "Decision undone"),
                    ("correct", "Link corrected"),
                ],
                db_index=True,
                max_length=20,
                verbose_name="action",
            ),
        ),
    ]
