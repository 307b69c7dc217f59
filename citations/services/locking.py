"""The two locks. On SQLite every transaction is the only writer, so both come with the transaction itself."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from citations.models import CaseLaw

LIBRARY = 0x6C6567616C  # PostgreSQL's advisory lock, "legal" in ASCII


@contextmanager
def library_lock() -> Iterator[None]:
    """A transaction that may change what cites what. Nothing is assessed or decided until it ends."""
    with transaction.atomic():
        _advise("pg_advisory_xact_lock")
        yield


@contextmanager
def rulings_lock(ids: Iterable[int]) -> Iterator[None]:
    """A transaction in which these rulings' halachot and evidence hold still."""
    with transaction.atomic():
        _advise("pg_advisory_xact_lock_shared")
        if connection.features.has_select_for_update:
            list(CaseLaw.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk").values_list("pk"))
        yield


def _advise(function: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [LIBRARY])
