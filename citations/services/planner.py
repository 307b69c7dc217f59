"""Brings PostgreSQL's planner up to date after much has been written, which autovacuum does only minutes later."""

from django.db import connection

FEWEST_CHANGES, LEAST_SHARE = 1000, 0.1  # of a table's rows

_CHANGED_TABLES = """
    SELECT relid::regclass::text FROM pg_stat_user_tables JOIN pg_class ON oid = relid
    WHERE pg_table_is_visible(oid) AND pg_has_role(relowner, 'USAGE')
        AND n_mod_since_analyze >= greatest(%s, %s * reltuples)
"""
# A GIN index keeps its new entries in an unsorted list, which every search reads whole.
_SORT_NEW_ENTRIES = """
    SELECT gin_clean_pending_list(pg_class.oid) FROM pg_class JOIN pg_am ON pg_am.oid = relam
    WHERE amname = 'gin' AND pg_table_is_visible(pg_class.oid) AND pg_has_role(relowner, 'USAGE')
"""


def refresh_statistics() -> None:
    """It blocks no reader or writer, and costs nothing when little has changed."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute(_SORT_NEW_ENTRIES)
        cursor.execute(_CHANGED_TABLES, [FEWEST_CHANGES, LEAST_SHARE])
        for (table,) in cursor.fetchall():
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {table}")
