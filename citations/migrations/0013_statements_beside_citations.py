from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("citations", "0012_failed_downloads"),
    ]

    operations = [
        migrations.AddField(
            model_name="citation",
            name="nearby",
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AddField(
            model_name="citation",
            name="sequel",
            field=models.TextField(blank=True, editable=False),
        ),
    ]
