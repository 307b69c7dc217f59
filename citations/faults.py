"""Tells a failure of the machine from a bug, so that pages, commands and workers can name it."""

import errno
from contextlib import suppress
from enum import Enum

from django.db import DatabaseError, Error, InterfaceError, OperationalError, ProgrammingError, connection
from django.db.migrations.executor import MigrationExecutor

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite's names and PostgreSQL's states. SQLite reports a quota or a limit on file size as a failed write.
DATABASE_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "53100")
DATABASE_BUSY = ("SQLITE_BUSY", "40P01", "55P03")
DATABASE_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


class SystemFault(Enum):
    """Each value tells an administrator what to do."""

    DISK_FULL = "The disk is full, or cannot be written. Make room, then try again."
    BUSY = "The database is busy with other work. Try again."
    NOT_MIGRATED = "The database is not set up for this version. Run `migrate`, then try again."
    DAMAGED = "The database file is damaged. Move it and its -wal file away, then `restore` a backup."
    DATABASE = "The database failed. Check DATABASE_URL and that the database is running, then try again."


def chain_of(error: BaseException | None) -> list[BaseException]:
    """The error and those that led to it, the earliest first."""
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.insert(0, error)
        error = error.__cause__ or error.__context__
    return chain


def fault_of(error: BaseException | None) -> SystemFault | None:
    """By the earliest cause: after a fault, rolling back may fail too, and for a less telling reason."""
    return next(filter(None, map(_fault, chain_of(error))), None)


def _fault(error: BaseException) -> SystemFault | None:
    if isinstance(error, OSError):
        return SystemFault.DISK_FULL if error.errno in NO_ROOM else None
    if not isinstance(error, DatabaseError | InterfaceError):
        return None
    code = getattr(error.__cause__, "sqlite_errorname", None) or getattr(error.__cause__, "sqlstate", None)
    if code in DATABASE_NO_ROOM:
        return SystemFault.DISK_FULL
    if code in DATABASE_BUSY:
        return SystemFault.BUSY
    if code in DATABASE_DAMAGED:
        return SystemFault.DAMAGED
    if code == "SQLITE_ERROR" or isinstance(error, ProgrammingError):  # as for a missing table or column
        with suppress(Error):
            return None if is_migrated() else SystemFault.NOT_MIGRATED
    return SystemFault.DATABASE if isinstance(error, OperationalError | InterfaceError) else None


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def explained(error: BaseException) -> str:
    """For an administrator, in English."""
    fault, cause = fault_of(error), str(error).strip().partition("\n")[0]
    return f"{fault.value} No record is half-written. ({cause})" if fault else cause
