from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("citations", "0021_scope_index"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="citation",
            name="citation_by_number",
        ),
        migrations.AddIndex(
            model_name="citation",
            index=models.Index(
                condition=models.Q(("number__gt", "")),
                fields=["number", "treatment", "origin"],
                name="citation_by_number",
            ),
        ),
    ]
