from datetime import timedelta
from itertools import pairwise
from typing import Any

from django.db import migrations, models
from django.db.models import F

# The log does not say which decisions were made in bulk, but those of one bulk follow each other faster than this.
TOO_SOON_TO_READ = timedelta(seconds=1)


def give_standings(apps: Any, schema_editor: Any) -> None:
    """A wording that the chair wrote, or approved on its card, is confirmed. The next rebuild compares the rest."""
    halachot = apps.get_model("halachot", "Halacha").objects.using(schema_editor.connection.alias)
    events = apps.get_model("halachot", "ReviewEvent").objects.using(schema_editor.connection.alias)
    halachot.filter(rule_statement=F("supporting_quote")).update(in_own_words=True)
    in_bulk = _made_in_bulk(events)
    of_this_wording = events.filter(
        actor__isnull=False,
        undone_by=None,
        rule_statement=F("halacha__rule_statement"),
        supporting_quote=F("halacha__supporting_quote"),
    )
    read = ("pk", "halacha", "halacha__origin", "action", "actor_name", "rule_statement", "before")
    for pk, halacha_id, origin, action, name, rule, before in list(of_this_wording.order_by("pk").values_list(*read)):
        approved = action in ("approve", "publish") and pk not in in_bulk
        reworded = action != "undo" and before.get("rule_statement", rule) != rule
        if approved or reworded or (action == "create" and origin == "person"):
            halachot.filter(pk=halacha_id).update(confirmed_by=name)


def _made_in_bulk(events: Any) -> set[int]:
    decisions = events.filter(action__in=["approve", "publish"]).order_by("actor", "pk")
    in_bulk: set[int] = set()
    for first, second in pairwise(decisions.values("pk", "actor", "action", "created_at")):
        is_alike = (first["actor"], first["action"]) == (second["actor"], second["action"])
        if is_alike and second["created_at"] - first["created_at"] < TOO_SOON_TO_READ:
            in_bulk |= {first["pk"], second["pk"]}
    return in_bulk


class Migration(migrations.Migration):
    dependencies = [
        ("halachot", "0012_actions_and_alert_causes"),
    ]

    operations = [
        migrations.AddField(
            model_name="halacha",
            name="confirmed_by",
            field=models.CharField(blank=True, editable=False, max_length=200),
        ),
        migrations.AddField(
            model_name="halacha",
            name="in_own_words",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="halacha",
            name="quote_fault",
            field=models.CharField(blank=True, editable=False, max_length=10),
        ),
        migrations.AddField(
            model_name="halacha",
            name="rule_count",
            field=models.PositiveSmallIntegerField(default=1, editable=False),
        ),
        migrations.AddField(
            model_name="link",
            name="rules",
            field=models.CharField(blank=True, max_length=10),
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
                    ("confirm_wording", "Wording confirmed"),
                    ("undo", "Action undone"),
                    ("correct", "Link corrected"),
                    ("move_link_out", "Link moved to another halacha"),
                    ("move_link_in", "Link moved from another halacha"),
                    ("acknowledge", "Alert acknowledged"),
                ],
                db_index=True,
                max_length=20,
                verbose_name="action",
            ),
        ),
        migrations.RunPython(give_standings, migrations.RunPython.noop),
    ]
