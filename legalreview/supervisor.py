"""Keeps a worker process running beside the server. The child imports this before Django is set up."""

import logging
import multiprocessing
import signal
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection, wait

import django
from django.db import Error, connection

logger = logging.getLogger(__name__)

RESTART_SECONDS = 1
STOP_SECONDS = 10  # longer than the worker's own grace


@contextmanager
def workers(count: int) -> Iterator[None]:
    stopping = threading.Event()
    keepers = [threading.Thread(target=_keep_one, args=(stopping,)) for _ in range(count)]
    try:
        for keeper in keepers:
            keeper.start()
        yield
    finally:
        stopping.set()
        for keeper in keepers:
            keeper.join()


def _keep_one(stopping: threading.Event) -> None:
    from citations.services import jobs
    from legalreview.worker import new_name

    while not stopping.is_set():
        name = new_name()
        exit_code = _run_child(name, stopping)
        if not stopping.is_set():
            logger.warning("The worker stopped with exit code %s. Starting another.", exit_code)
        with suppress(Error), closing(connection):  # Failing that, the next worker finds the job by its silence.
            jobs.retire(name, blameless=stopping.is_set())
        stopping.wait(RESTART_SECONDS)


def _run_child(name: str, stopping: threading.Event) -> int | None:
    """Closing the pipe asks the child to stop. It needs no signal, and happens also when this process is killed."""
    context = multiprocessing.get_context("spawn")
    theirs, ours = context.Pipe(duplex=False)
    child = context.Process(target=_child, args=(name, theirs))
    with ours, theirs:
        child.start()
        while not stopping.is_set() and not wait([child.sentinel], 0.2):
            pass
    child.join(STOP_SECONDS)
    child.kill()
    child.join()
    return child.exitcode


def _child(name: str, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the server too, which then closes the pipe.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    django.setup()
    from legalreview.worker import work

    work(name, lambda seconds: wait([pipe], seconds))
