"""A scratch library, driven through the management commands as staff drive a real one."""

import os
import secrets
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import psutil
import psycopg

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float  # the peak of the command and its children together
    processor_seconds: float  # of them all


@dataclass(frozen=True)
class Library:
    env: dict[str, str]

    def start(self, module: str, *args: object, output: int = subprocess.DEVNULL) -> psutil.Popen:
        return psutil.Popen([sys.executable, "-m", module, *map(str, args)], cwd=ROOT, env=self.env, stdout=output)

    def manage(self, *args: object) -> Run:
        started, peak, used = time.perf_counter(), 0, _children_seconds()
        process = self.start("legalreview", *args)
        # Waiting with a timeout would poll, and take a good part of a core from the command.
        waiter = threading.Thread(target=process.wait)
        waiter.start()
        while waiter.is_alive():
            with suppress(psutil.Error):
                peak = max(peak, sum(one.memory_info().rss for one in [process, *process.children(recursive=True)]))
            waiter.join(1)
        if process.wait():
            raise SystemExit(f"{args[0]} failed.")
        return Run(time.perf_counter() - started, peak / 2**20, _children_seconds() - used)

    @contextmanager
    def workers(self, count: int) -> Iterator[None]:
        running = [self.start("legalreview", "worker") for _ in range(count)]
        try:
            time.sleep(4)  # for them to load
            yield
        finally:
            for worker in running:
                worker.terminate()
            psutil.wait_procs(running)


def _children_seconds() -> float:
    """The processor time of the commands that have ended."""
    times = os.times()
    return times.children_user + times.children_system


@contextmanager
def scratch_library(server: str) -> Iterator[Library]:
    """On SQLite, or in a database of its own on the PostgreSQL server of this URL."""
    with ExitStack() as stack:
        env = {name: value for name, value in os.environ.items() if not name.startswith(("HALACHA_", "LEGALREVIEW_"))}
        env["LEGALREVIEW_DATA_DIR"] = stack.enter_context(TemporaryDirectory(prefix="legalreview-bench-"))
        env["DATABASE_URL"] = server and stack.enter_context(_scratch_database(server))
        library = Library(env)
        library.manage("migrate")
        yield library


@contextmanager
def _scratch_database(server: str) -> Iterator[str]:
    name = f"legalreview_bench_{secrets.token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=name).geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
