"""Rows as the database's driver gives them, for the few reads that may run to thousands of rows in one request."""

from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import QuerySet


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
