"""Rows as the database's driver gives them, for the few reads that may run to thousands of rows in one request."""

import json
from collections.abc import Iterable
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL


def plain_rows(values: QuerySet[Any, Any]) -> list[tuple[Any, ...]]:
    """Of a `values_list` of columns. On SQLite, Django would convert each date and boolean a second time.

    JSON comes as its text.
    """
    try:
        sql, parameters = values.query.sql_with_params()
    except EmptyResultSet:
        return []
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall()


def id_list(ids: Iterable[int]) -> RawSQL:
    """For `__in`, as one parameter. Django would check each of thousands, and they would need several queries."""
    listed = json.dumps(sorted(ids))
    if connection.vendor == "sqlite":
        return RawSQL("SELECT value FROM json_each(%s)", [listed])
    return RawSQL("SELECT unnest(%s::bigint[])", [f"{{{listed[1:-1]}}}"])
