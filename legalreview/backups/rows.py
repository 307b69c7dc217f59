"""A table's rows as JSON lines that mean the same on either engine. Django's fixtures lose microseconds."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from typing import Any

from django.db import connections
from django.db.migrations.state import ProjectState
from django.db.models import BinaryField, Field, JSONField, Model, TextField
from django.db.models.functions import Cast

PASSING_APPS = ("sessions", "axes")  # who is logged in or locked out, which a restore should forget
CONVERTED = ("DateTimeField", "DateField", "TimeField", "DurationField", "DecimalField", "UUIDField", "BinaryField")
ROWS_AT_ONCE = 200


def models_of(state: ProjectState) -> dict[str, type[Model]]:
    """By table, as the migrations of that state left them."""
    return {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy and model._meta.app_label not in PASSING_APPS
    }


def fields_of(model: type[Model]) -> dict[str, Field]:
    """By column."""
    return {str(field.column): field for field in model._meta.local_concrete_fields if not field.generated}


def encoded(model: type[Model]) -> Iterator[bytes]:
    fields = fields_of(model).values()
    # JSON goes as its text, which keeps its null apart from SQL's.
    columns = [Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname for field in fields]
    holds_files = any(isinstance(field, BinaryField) for field in fields)
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text).encode
    for row in model._base_manager.order_by().values_list(*columns).iterator(1 if holds_files else ROWS_AT_ONCE):
        yield f"{encode(row)}\n".encode()


def decoded(fields: list[Field], lines: Iterable[bytes]) -> Iterator[list[Any]]:
    """Rows as the database's driver takes them."""
    connection = connections["default"]
    targets = enumerate(getattr(field, "target_field", field) for field in fields)
    converted = [(index, field) for index, field in targets if field.get_internal_type() in CONVERTED]
    for line in lines:
        row = json.loads(line)
        for index, field in converted:
            if row[index] is not None:
                row[index] = field.get_db_prep_save(field.to_python(row[index]), connection)
        yield row


def _as_text(value: object) -> str:
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
