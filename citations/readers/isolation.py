"""Converters run in a child process, so that a file that crashes, hangs or exhausts one costs only itself.

A child serves many files, one at a time. They reach it through a pipe, and so are never written to disk.
"""

import atexit
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from citations.errors import InputError, gettext_noop
from citations.readers import limits
from citations.readers.faults import damaged

Result = TypeVar("Result")

MOST_IDLE = 2
START = "import sys; sys.path[:] = sys.argv[1:]; from citations.readers.isolation import serve; serve()"
# Each thread of Tesseract or of the C library's allocator would reserve memory of its own.
ONE_THREAD = {"OMP_THREAD_LIMIT": "1", "MALLOC_ARENA_MAX": "1"}

_idle: list["_Child"] = []
_deadline: float | None = None  # in a child, for the file in hand


def call(function: Callable[..., Result], *arguments: Any) -> Result:
    """Runs a function of a module in a child. Any failure of it is an `InputError`. Threads may call at once."""
    child = _take_child()
    try:
        outcome = child.ask(function, arguments)
    except BaseException:
        child.end()
        raise
    if len(_idle) < MOST_IDLE:
        _idle.append(child)
    else:
        child.end()
    if isinstance(outcome, InputError):
        raise outcome
    return outcome


def _take_child() -> "_Child":
    with suppress(IndexError):
        while (child := _idle.pop()).process.poll() is not None:
            child.end()
        return child
    return _Child()


@atexit.register
def end_idle_children() -> None:
    while _idle:
        _idle.pop().end()


class _Child:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-c", START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # a converter's complaint may quote a confidential draft
            env=os.environ | ONE_THREAD,
        )

    def ask(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        assert self.process.stdin
        assert self.process.stdout
        started = time.monotonic()
        try:
            pickle.dump((limits.MAX_SECONDS, function, arguments), self.process.stdin)
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            if time.monotonic() - started >= limits.MAX_SECONDS:
                raise too_slow() from error
            raise _too_much() from error

    def end(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:  # closes its pipes, and waits for it
            pass


def too_slow() -> InputError:
    return InputError(gettext_noop("Reading the file took too long, and was stopped. Save it in another format."))


def _too_much() -> InputError:
    return InputError(gettext_noop("The file is damaged, or needs too much memory to be read. Get another copy."))


def serve() -> None:
    """The child's whole life. It ends when its parent closes the pipe or dies, and leaves signals to the parent."""
    global _deadline
    for each in signal.SIGINT, signal.SIGTERM:
        signal.signal(each, signal.SIG_IGN)
    _limit_memory()
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not be taken for a reply
    requests = os.fdopen(sys.stdin.fileno(), "rb")
    while requests.peek():
        seconds, function, arguments = pickle.load(requests)
        _deadline = time.monotonic()
        allow_more(seconds)
        pickle.dump(_outcome(function, arguments), replies)
        replies.flush()
        faulthandler.cancel_dump_traceback_later()
        del arguments


def allow_more(seconds: float) -> None:
    """Puts off the child's deadline, as for each page of a long file. Its watchdog stops even a loop in C."""
    global _deadline
    if _deadline is not None:
        _deadline += seconds
        faulthandler.dump_traceback_later(max(_deadline - time.monotonic(), 0.001), exit=True)


def _outcome(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    try:
        return function(*arguments)
    except InputError as error:
        return error
    except MemoryError:
        return _too_much()
    except ImportError as error:  # the installation is at fault, and not the file
        return InputError(gettext_noop("The file could not be read: %(error)s"), error=repr(error))
    except Exception:  # a broken file makes a converter raise errors of any type
        return damaged()


def _limit_memory() -> None:
    """Windows has no `resource`, and macOS may refuse the limit. There a file is still limited in time."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not write a draft to disk
        resource.setrlimit(resource.RLIMIT_AS, (limits.MAX_MEMORY_BYTES, limits.MAX_MEMORY_BYTES))
