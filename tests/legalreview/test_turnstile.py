import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.core.files import locks
from django.db import OperationalError, connection, transaction

from citations.faults import SystemFault, fault_of
from legalreview.sqlite3 import base

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite has the turnstile")


class Clock:
    """Sleeping takes no time. The writer ahead leaves the turnstile at `leaves_at`."""

    def __init__(self, turnstile, leaves_at):
        self.now, self.turnstile, self.leaves_at = 0, turnstile, leaves_at

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += 1
        if self.now == self.leaves_at:
            locks.unlock(self.turnstile)


@pytest.fixture
def turnstile(transactional_db):
    with Path(f"{connection.settings_dict['NAME']}-turn").open("ab") as file:
        locks.lock(file, locks.LOCK_EX)
        yield file


def timeout_ms():
    return connection.connection.execute("PRAGMA busy_timeout").fetchone()[0]


def test_the_wait_for_a_turn_is_taken_off_the_wait_for_the_database(turnstile, monkeypatch):
    monkeypatch.setattr(base, "time", Clock(turnstile, leaves_at=45))
    timeouts = []

    def note(execute, *args):
        timeouts.append(timeout_ms())
        return execute(*args)

    with connection.execute_wrapper(note), transaction.atomic():
        timeouts.append(timeout_ms())
    assert timeouts == [15_000, 60_000]


def test_a_writer_whose_turn_never_comes_is_told_that_the_database_is_busy(turnstile, monkeypatch):
    monkeypatch.setattr(base, "time", clock := Clock(turnstile, leaves_at=None))
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError) as caught, transaction.atomic():
            pass
    assert (fault_of(caught.value), clock.now) == (SystemFault.BUSY, 60)
