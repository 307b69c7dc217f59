"""Runs a command that meets a fault: `python -m tests.faults.doomed FAULT NUMBER COMMAND...`."""

import os
import signal
import sys
from itertools import count

import django
from django.db import connection

from legalreview.__main__ import main

# On Windows, any signal that is sent ends the process outright, and is its exit status.
KILL = getattr(signal, "SIGKILL", signal.SIGTERM)
KILLED = KILL if sys.platform == "win32" else -KILL


def in_small_groups(assign=setattr):
    """So that a small library takes many transactions, all in one process."""
    from citations.services.intake import importing
    from halachot.services.rebuilding import groups

    assign(importing, "GROUP_FILES", 3)
    assign(groups, "GROUP_PRECEDENTS", 1)
    assign(os, "cpu_count", lambda: 1)


def at_statement(number, fault):
    counter = count(1)

    def wrapper(execute, *args):
        if next(counter) == number:
            fault()
        return execute(*args)

    connection.execute_wrappers.append(wrapper)


def kill(number):
    at_statement(number, lambda: os.kill(os.getpid(), KILL))


def disconnect(number):
    def cut():
        with connection.wrap_database_errors:
            connection.connection.execute("SELECT pg_terminate_backend(pg_backend_pid())")

    at_statement(number, cut)


def limit_files(size):
    import resource  # which Windows lacks

    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


FAULTS = {"kill": kill, "disconnect": disconnect, "limit_files": limit_files, "none": lambda number: None}

if __name__ == "__main__":
    _, fault, number, *command = sys.argv
    django.setup()
    in_small_groups()
    FAULTS[fault](int(number))
    sys.argv = ["legalreview", *command]
    main()
