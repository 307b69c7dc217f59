"""The only part of search that differs by engine: which entries hold some terms or words.

SQLite has an FTS5 table that triggers keep in step with the entries, and PostgreSQL a GIN index on them.
SQLite drops a table's triggers when a migration rebuilds the table, so such a migration must `create` again.
"""

from collections.abc import Collection, Sequence
from typing import Any

from django.db import connection
from django.db.models import BooleanField, Func, Q
from django.db.models.expressions import RawSQL

from citations.models.search_entry import SearchEntry

Clauses = Sequence[Collection[str]]  # an entry matches when it holds a term of every clause

FEW = 5000
TERMS = """(string_to_array(terms, ' ') COLLATE "C")"""
FTS_OPTIONS = "content='', detail=none, columnsize=0, tokenize=ascii"  # ids alone: no text, positions or sizes


def has_terms(model: type[SearchEntry], clauses: Clauses) -> Q | Func:
    """A condition on the records whose entries these are."""
    ids = matching(model, clauses)
    if connection.vendor == "sqlite":
        return Q(pk__in=ids)
    # PostgreSQL cannot tell how many will match. A few are best fetched by id, and many hashed, as IS TRUE has it do.
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT count(*), array_agg(id)::text FROM ({ids.sql} LIMIT {FEW}) AS few (id)", ids.params)
        count, few = cursor.fetchone()
    if count < FEW:
        return Q(pk__in=RawSQL("SELECT unnest(%s::bigint[])", [few or "{}"]))
    return Func(Q(pk__in=ids), template="(%(expressions)s) IS TRUE", output_field=BooleanField())


def some_matching(model: type[SearchEntry], clauses: Clauses, most: int) -> list[int]:
    """The ids of the matching entries. If there are more than `most`, the engine chooses which."""
    ids = matching(model, clauses)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM ({ids.sql}) AS ids LIMIT {most:d}", ids.params)
        return [pk for (pk,) in cursor.fetchall()]


def matching(model: type[SearchEntry], clauses: Clauses) -> RawSQL:
    """The ids of the matching entries, as a subquery."""
    table, key = model._meta.db_table, model._meta.pk.column
    if connection.vendor == "sqlite":
        expression = " AND ".join(f"({' OR '.join(sorted(clause))})" for clause in clauses)
        return RawSQL(f"SELECT rowid FROM {table}_fts WHERE {table}_fts MATCH %s", [expression])
    conditions = " AND ".join([f"{TERMS} && %s::text[]"] * len(clauses))
    # OFFSET keeps the planner from testing the terms row by row inside a join.
    return RawSQL(f"SELECT {key} FROM {table} WHERE {conditions} OFFSET 0", [sorted(clause) for clause in clauses])


def containing(words: str) -> RawSQL:
    """A condition on an entry. On SQLite, GLOB is four times as fast as LIKE; coded words hold no sign of either."""
    sql = "words GLOB '*' || %s || '*'" if connection.vendor == "sqlite" else "strpos(words, %s) > 0"
    return RawSQL(sql, [words], BooleanField())


def create(schema_editor: Any, table: str, key: str) -> None:
    add = f"INSERT INTO {table}_fts(rowid, terms) VALUES (new.{key}, new.terms);"
    remove = f"INSERT INTO {table}_fts({table}_fts, rowid, terms) VALUES ('delete', old.{key}, old.terms);"
    statements = {
        "sqlite": [
            f"CREATE VIRTUAL TABLE {table}_fts USING fts5(terms, {FTS_OPTIONS})",
            f"INSERT INTO {table}_fts(rowid, terms) SELECT {key}, terms FROM {table}",
            f"CREATE TRIGGER {table}_insert AFTER INSERT ON {table} BEGIN {add} END",
            f"CREATE TRIGGER {table}_delete AFTER DELETE ON {table} BEGIN {remove} END",
            f"CREATE TRIGGER {table}_update AFTER UPDATE ON {table} BEGIN {remove} {add} END",
        ],
        "postgresql": [
            f"ALTER TABLE {table} ALTER words SET STORAGE EXTERNAL, ALTER terms SET STORAGE EXTERNAL",
            f"CREATE INDEX {table}_gin ON {table} USING gin ({TERMS})",
            # Told that a word is common, the planner would split every entry's terms rather than use the index.
            f"ALTER INDEX {table}_gin ALTER COLUMN 1 SET STATISTICS 0",
        ],
    }
    for statement in statements[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


def drop(schema_editor: Any, table: str) -> None:
    triggers = [f"DROP TRIGGER {table}_{verb}" for verb in ("insert", "delete", "update")]
    statements = {"sqlite": [*triggers, f"DROP TABLE {table}_fts"], "postgresql": [f"DROP INDEX {table}_gin"]}
    for statement in statements[schema_editor.connection.vendor]:
        schema_editor.execute(statement)
