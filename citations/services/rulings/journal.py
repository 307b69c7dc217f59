"""Changes rows and notes how they were, so that a merge or a withdrawal can be taken back."""

import json
from typing import Any

from django.apps import apps
from django.db.models import Model, QuerySet

from citations.parallel import chunked
from citations.services.graph.staleness import IN_LIST

Entry = dict[str, Any]


class Journal:
    """Fields are named as their columns are: `ruling_id`."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []

    def update(self, rows: QuerySet[Any], **values: Any) -> None:
        before = list(rows.values("pk", *values))
        for ids in chunked([row["pk"] for row in before], IN_LIST):
            rows.model._base_manager.filter(pk__in=ids).update(**values)
        self._note(rows.model, "updated", before, values=values)

    def delete(self, rows: QuerySet[Any]) -> None:
        self._note(rows.model, "deleted", list(rows.values()))
        rows.delete()

    def create(self, row: Model) -> None:
        row.save()
        self._note(type(row), "created", [{"pk": row.pk}])

    def _note(self, model: type[Model], step: str, rows: list[Entry], **more: Any) -> None:
        if rows:
            entry = {"model": model._meta.label, "step": step, "rows": rows, **more}
            self.entries.append(json.loads(json.dumps(entry, default=str)))  # dates and times become their text


def unwind(entries: list[Entry]) -> None:
    """Puts back what a journal noted. A row that someone has changed again since is left as it now is."""
    for entry in reversed(entries):
        model = apps.get_model(entry["model"])
        table = model._base_manager
        if entry["step"] == "deleted":
            table.bulk_create([model(**row) for row in entry["rows"]], ignore_conflicts=True)
        elif entry["step"] == "created":
            table.filter(pk__in=[row["pk"] for row in entry["rows"]]).delete()
        else:
            for row in entry["rows"]:
                before = {name: row[name] for name in entry["values"]}
                table.filter(pk=row["pk"], **entry["values"]).update(**before)


def changed_ids(entries: list[Entry], model: type[Model]) -> set[int]:
    """Of the rows that were updated."""
    updates = [entry for entry in entries if entry["model"] == model._meta.label and entry["step"] == "updated"]
    return {row["pk"] for entry in updates for row in entry["rows"]}
