from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("citations", "0022_search_indexes"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="citation",
            index=models.Index(
                condition=models.Q(("unread__gt", "")), fields=["resolution", "retired"], name="unread_citations"
            ),
        ),
    ]
