"""The only part of search that differs by engine: which entries hold some terms or words.

SQLite has an FTS5 table that triggers keep in step with the entries, and PostgreSQL a GIN index on them.
SQLite drops a table's triggers when a migration rebuilds the table, so such a migration must `create` again.
"""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import BooleanField, OuterRef, Subquery, Value
from django.db.models.expressions import RawSQL

from citations.models.search_entry import SearchEntry

Clauses = Sequence[Collection[str]]  # an entry matches when it holds a term of every clause

TERMS = """(string_to_array(terms, ' ') COLLATE "C")"""
FTS_OPTIONS = "content='', detail=none, columnsize=0, tokenize=ascii"  # ids alone: no text, positions or sizes


def holders(model: type[SearchEntry], clauses: Clauses, most: int | None = None) -> list[int]:
    """The ids of the matching entries. If there are more than `most`, the engine chooses which."""
    table, limit = model._meta.db_table, "" if most is None else f"LIMIT {most:d}"
    values: list[Any]
    if connection.vendor == "sqlite":
        ids = f"SELECT rowid AS id FROM {table}_fts WHERE {table}_fts MATCH %s"
        values = [" AND ".join(f"({' OR '.join(sorted(clause))})" for clause in clauses)]
        listed = "group_concat(id)"
    else:
        conditions = " AND ".join([f"{TERMS} && %s::text[]"] * len(clauses))
        ids = f"SELECT {model._meta.pk.column} AS id FROM {table} WHERE {conditions}"
        values = [sorted(clause) for clause in clauses]
        listed = "array_to_string(array_agg(id), ',')"
    with _index_only(), connection.cursor() as cursor:
        cursor.execute(f"SELECT {listed} FROM ({ids} {limit}) AS ids", values)  # one value is quicker than a row each
        return json.loads(f"[{cursor.fetchone()[0] or ''}]")


@contextmanager
def _index_only() -> Iterator[None]:
    """Asked for many terms or few rows, PostgreSQL would rather split every entry's terms, which takes seconds."""
    if connection.vendor == "sqlite":
        yield
        return
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off")
        yield
        transaction.set_rollback(True)  # or the setting would last as long as a transaction around this one


def tested_for(model: type[SearchEntry], clauses: Clauses, words: Iterable[str] = ()) -> Subquery:
    """A condition on records that reads the entry of each, and may also ask that it contain some `words`.

    It is for terms that many entries hold: an engine that passes the records in order soon has a page of them.
    """
    holds = f"{'instr' if connection.vendor == 'sqlite' else 'strpos'}(' ' || terms || ' ', %s) > 0"
    sql = " AND ".join(f"({' OR '.join([holds] * len(clause))})" for clause in clauses)
    terms = [f" {term} " for clause in clauses for term in sorted(clause)]
    entry = model._default_manager.filter(
        *map(containing, words), RawSQL(sql, terms, BooleanField()), pk=OuterRef("pk")
    )
    return Subquery(entry.values(held=Value(True)))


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
