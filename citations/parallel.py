"""Runs plain-Python work on other cores while this process talks to the database."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from typing import TypeVar

Job = TypeVar("Job")
Done = TypeVar("Done")

WORTH_A_POOL = 4  # jobs; starting processes costs about as much as this many


def cores() -> int:
    return os.cpu_count() or 1


def collect_rarely() -> None:
    """At the default of 700 the collector walks bulk work again and again. The largest page stays under this number."""
    gc.set_threshold(200_000)


def chunked(items: Iterable[Job], size: int) -> Iterator[list[Job]]:
    rest = iter(items)
    while chunk := list(islice(rest, size)):
        yield chunk


def ordered_map(work: Callable[[Job], Done], jobs: Iterable[Job], processes: int) -> Iterator[Done]:
    """Like `map`. Unlike `Executor.map` it reads only a few jobs ahead, so memory stays flat."""
    rest = iter(jobs)
    first = list(islice(rest, WORTH_A_POOL if processes > 1 else 0))
    if len(first) < WORTH_A_POOL:
        yield from map(work, chain(first, rest))
        return
    # A forked child would share this process's database connection.
    with ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _follow_parent) as pool:
        running: deque[Future[Done]] = deque()
        for job in chain(first, rest):
            running.append(pool.submit(work, job))
            if len(running) > processes + 1:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    collect_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def wait() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
