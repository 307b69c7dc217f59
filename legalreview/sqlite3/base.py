"""Django's SQLite backend, with writers served in turn.

SQLite keeps no queue: a writer that finds the database locked sleeps and tries again. An import takes the lock back
within a moment of freeing it, so the chair would seldom find it free. Here a writer holds a turnstile, a lock on a
file, while it waits, and whoever comes later, the import included, must pass the turnstile first. The two waits
together last no longer than the database's timeout.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.files import locks
from django.db.backends.sqlite3 import base

TAKES_THE_LOCK = ("BEGIN IMMEDIATE", "BEGIN EXCLUSIVE", "INSERT", "UPDATE", "DELETE")
POLL_SECONDS = 0.002  # A lock on a file cannot be waited for with a timeout.


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if self.connection.in_transaction or not sql.startswith(TAKES_THE_LOCK):
            return execute(sql, *args)
        (timeout_ms,) = self.connection.execute("PRAGMA busy_timeout").fetchone()
        deadline = time.monotonic() + timeout_ms / 1000
        with _turn(Path(f"{self.settings_dict['NAME']}-turn"), deadline):
            left_ms = max(0, round((deadline - time.monotonic()) * 1000))
            self.connection.execute(f"PRAGMA busy_timeout = {left_ms}")
            try:
                return execute(sql, *args)
            finally:
                self.connection.execute(f"PRAGMA busy_timeout = {timeout_ms}")


@contextmanager
def _turn(path: Path, deadline: float) -> Iterator[None]:
    """At the deadline the writer goes on without its turn, so that it is SQLite that reports a busy database."""
    with path.open("ab") as turnstile:
        while not (is_held := locks.lock(turnstile, locks.LOCK_EX | locks.LOCK_NB)) and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
        try:
            yield
        finally:
            if is_held:
                locks.unlock(turnstile)
