"""What a backup and a restore must do differently on each engine."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction

quoted = connection.ops.quote_name


def _run(sql: str, *params: Any) -> Any:
    """The first value of the result, if there is one."""
    with connection.cursor() as cursor:
        cursor.execute(sql, params or None)
        row = cursor.fetchone() if cursor.description else None
    return row and row[0]


class SQLite:
    @contextmanager
    def snapshot(self) -> Iterator[None]:
        _run("BEGIN DEFERRED")  # `atomic` would take the write lock, and stop everyone for the whole backup.
        try:
            yield
        finally:
            connection.rollback()

    def last_id(self, table: str, column: str) -> int | None:
        return _run("SELECT seq FROM sqlite_sequence WHERE name = %s", table)

    def set_last_id(self, table: str, column: str, last_id: int) -> None:
        _run("DELETE FROM sqlite_sequence WHERE name = %s", table)
        _run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table, last_id)

    def drop(self, tables: list[str]) -> None:
        for table in sorted(tables):  # A full-text table sorts before the tables that it takes with it.
            _run(f"DROP TABLE IF EXISTS {quoted(table)}")

    def insert(self, table: str, columns: list[str], rows: Iterable[list[Any]]) -> None:
        names, marks = ", ".join(map(quoted, columns)), ", ".join(["?"] * len(columns))
        with connection.wrap_database_errors:  # Django's own executemany would hold every row in memory.
            connection.connection.executemany(f"INSERT INTO {quoted(table)} ({names}) VALUES ({marks})", rows)


class PostgreSQL:
    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with transaction.atomic():
            _run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield

    def last_id(self, table: str, column: str) -> int | None:
        return _run("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", quoted(table), column)

    def set_last_id(self, table: str, column: str, last_id: int) -> None:
        _run("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", quoted(table), column, last_id)

    def drop(self, tables: list[str]) -> None:
        for table in tables:
            _run(f"DROP TABLE IF EXISTS {quoted(table)} CASCADE")

    def insert(self, table: str, columns: list[str], rows: Iterable[list[Any]]) -> None:
        statement = f"COPY {quoted(table)} ({', '.join(map(quoted, columns))}) FROM STDIN"
        with connection.cursor() as cursor, connection.wrap_database_errors:
            with cursor.copy(statement) as copy:
                for row in rows:
                    copy.write_row(row)
            cursor.execute(f"ANALYZE {quoted(table)}")


def engine() -> SQLite | PostgreSQL:
    return SQLite() if connection.vendor == "sqlite" else PostgreSQL()
