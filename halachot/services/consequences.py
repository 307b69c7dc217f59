"""Collects what the policy did in the course of a person's action, so that she can be told of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from django.db import transaction

from halachot.models import Alert, ReviewEvent


@dataclass
class Consequences:
    transitions: list[ReviewEvent] = field(default_factory=list)
    alerts: list[Alert] = field(default_factory=list)


_watched: ContextVar[Consequences | None] = ContextVar("consequences", default=None)


@contextmanager
def watching() -> Iterator[Consequences]:
    seen = Consequences()
    token = _watched.set(seen)
    try:
        yield seen
    finally:
        _watched.reset(token)


def note(transitions: list[ReviewEvent], alerts: list[Alert]) -> None:
    """Only once they are committed: an edit is first tried, and rolled back."""
    seen = _watched.get()
    if seen is None:
        return

    def keep() -> None:
        seen.transitions += transitions
        seen.alerts += alerts

    transaction.on_commit(keep)
