"""A worker: one thread runs jobs, while the main one keeps the heartbeat and tidies up after others."""

import logging
import os
import secrets
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import Error, connection

from citations.analysis import analyse
from citations.faults import SystemFault, explained, fault_of
from citations.services import jobs
from halachot.matching import similarity
from halachot.services.intake import imports, table_uploads
from legalreview.warm_up import warm_up

logger = logging.getLogger(__name__)

BEAT_SECONDS = 3
RETRY_SECONDS = 2
GRACE_SECONDS = 5  # for the job in hand, when asked to stop
FORGET_SECONDS = 3600
# A citation under "see", which takes the readers through their vocabularies.
WARM_UP_TEXT = "הלכה היא כי דין הערר להידחות (ראו: בר\"ם 1/20 פלוני נ' אלמוני)."


def new_name() -> str:
    return f"{socket.gethostname()[:40]}-{os.getpid()}-{secrets.token_hex(3)}"


def work(name: str, asked_to_stop: Callable[[float], object] = time.sleep) -> None:
    """Until Ctrl-C, or until `asked_to_stop`, which waits for as many seconds as it is given, says so."""
    _warm_up()
    stopping = threading.Event()
    runner = threading.Thread(target=_run_jobs, args=(name, stopping), daemon=True)
    try:
        with _despite_the_database():
            jobs.beat(name)
        runner.start()
        _keep_up(name, runner, asked_to_stop)
    except KeyboardInterrupt:
        pass
    stopping.set()
    crashed = not runner.is_alive()
    if not crashed:
        runner.join(GRACE_SECONDS)
    with _despite_the_database():
        jobs.retire(name, blameless=not crashed)


def _warm_up() -> None:
    """So that the first job is as quick as the rest."""
    analyse(WARM_UP_TEXT)
    similarity(WARM_UP_TEXT, WARM_UP_TEXT)
    warm_up()


def _run_jobs(name: str, stopping: threading.Event) -> None:
    pause, faulted, blameless = 0.0, False, False
    while not stopping.wait(pause):
        try:
            if faulted:
                jobs.release(name, blameless=blameless)
            pause, faulted = (0 if jobs.run_next(name) else jobs.POLL_SECONDS), False
        except Error as error:
            # A job waits for room however long it takes. One that keeps losing the database may be the cause.
            pause, faulted, blameless = (
                RETRY_SECONDS,
                True,
                fault_of(error) in (SystemFault.DISK_FULL, SystemFault.BUSY),
            )
            _reconnect(error)
    connection.close()


def _keep_up(name: str, runner: threading.Thread, asked_to_stop: Callable[[float], object]) -> None:
    forget_at = time.monotonic()
    while runner.is_alive():
        with _despite_the_database():
            jobs.beat(name)
            jobs.recover()
            imports.conclude_orphaned()
            table_uploads.fail_orphans()
            if time.monotonic() >= forget_at:
                jobs.forget_old()
                table_uploads.forget_tried()
                forget_at = time.monotonic() + FORGET_SECONDS
        if asked_to_stop(BEAT_SECONDS):
            return


@contextmanager
def _despite_the_database() -> Iterator[None]:
    try:
        yield
    except Error as error:
        _reconnect(error)


def _reconnect(error: Error) -> None:
    logger.warning("The work will be tried again. %s", explained(error))
    connection.close()
