"""Django's SQLite backend, with writers served in turn.

SQLite keeps no queue: a writer that finds the database locked sleeps and tries again. An import takes the lock back
within a moment of freeing it, so the chair would seldom find it free. Here a writer holds a turnstile, a lock on a
file, while it waits, and whoever comes later, the import included, must pass the turnstile first.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.core.files import locks
from django.db.backends.sqlite3 import base

TAKES_THE_LOCK = ("BEGIN IMMEDIATE", "BEGIN EXCLUSIVE", "INSERT", "UPDATE", "DELETE")


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if self.connection.in_transaction or not sql.startswith(TAKES_THE_LOCK):
            return execute(sql, *args)
        with Path(f"{self.settings_dict['NAME']}-turn").open("ab") as turnstile:
            locks.lock(turnstile, locks.LOCK_EX)
            try:
                return execute(sql, *args)
            finally:
                locks.unlock(turnstile)
