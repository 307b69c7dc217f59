"""The speed of importing and rebuilding."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks.library import Library, Run, scratch_library
from benchmarks.table import Row

Files = tuple[Path, Path]  # the folder of rulings, and the file of halachot


def at_two_sizes(server: str, small: Files, large: Files, size: int, requests: int) -> Iterator[Row]:
    with scratch_library(server) as library:
        small_import, _, small_rebuild = _load(library, small)
    yield Row(f"Importing {size:,} rulings", small_import.seconds, "s")
    yield Row(f"First rebuild at {size:,}", small_rebuild.seconds, "s")
    with scratch_library(server) as library:
        imported, halachot, first = _load(library, large)
        yield Row(f"Importing {size * 10:,} rulings", imported.seconds, "s", at_most=600)
        yield Row("… against a tenth as many", imported.seconds / small_import.seconds, "×", at_most=12)
        yield Row(f"Importing {size * 20:,} halachot", halachot.seconds, "s")
        yield Row(f"First rebuild at {size * 10:,}", first.seconds, "s", at_most=300)
        yield Row("… against a tenth as many", first.seconds / small_rebuild.seconds, "×", at_most=12)
        yield Row("… memory, all processes", first.megabytes, "MB", at_most=1024)
        idle, full = library.manage("corroboration_rebuild"), library.manage("corroboration_rebuild", "--full")
        yield Row("Rebuilding again with `--full`", full.seconds, "s", at_most=300)
        yield Row("A rebuild with nothing new", idle.seconds, "s")
        yield Row("… of the `--full` one", 100 * idle.seconds / full.seconds, "%", at_most=2)
        yield from _in_django(library, "benchmarks.pages", requests)
        with library.workers(1):
            yield from _in_django(library, "benchmarks.uploading", size * 10, requests // 5)


def one_long_ruling(server: str) -> Iterator[Row]:
    with scratch_library(server) as library:
        yield from _in_django(library, "benchmarks.growth", 300)


def families(server: str, rulings: int) -> Iterator[Row]:
    with scratch_library(server) as library:
        yield from _in_django(library, "benchmarks.families", rulings)


def real_rulings(server: str, folder: Path) -> Iterator[Row]:
    with scratch_library(server) as library:
        imported, proposed = library.manage("import_rulings", folder), library.manage("propose_halachot")
        yield Row("Importing the real rulings", imported.seconds, "s")
        yield Row("Proposing halachot from them", proposed.seconds, "s")
        yield _against_import(proposed, imported)
        yield Row("First rebuild on them", library.manage("corroboration_rebuild").seconds, "s")


def proposing(server: str, small: Files, large: Files, size: int) -> Iterator[Row]:
    """In libraries of their own, since the imported halachot would make duplicates of the proposals."""
    runs = []
    for rulings, _ in (small, large):
        with scratch_library(server) as library:
            runs.append((library.manage("import_rulings", rulings), library.manage("propose_halachot")))
    (_, from_few), (imported, from_many) = runs
    yield Row(f"Proposing from {size * 10:,} rulings", from_many.seconds, "s")
    yield Row("… against a tenth as many", from_many.seconds / from_few.seconds, "×", at_most=12)
    yield _against_import(from_many, imported)


def _against_import(proposed: Run, imported: Run) -> Row:
    return Row(
        "… its processor time against the import's",
        proposed.processor_seconds / imported.processor_seconds,
        "×",
        at_most=1,
    )


def two_workers(server: str, files: Files, size: int) -> Iterator[Row]:
    runs = []
    for count in (1, 2):
        with scratch_library(server) as library, library.workers(count):
            runs.append(_load(library, files, "--queue"))
    for name, at in ((f"Importing {size:,} rulings", 0), (f"First rebuild at {size:,}", 2)):
        one, two = (run[at].seconds for run in runs)
        yield Row(f"{name}, one worker", one, "s")
        yield Row("… two workers", two, "s")


def _load(library: Library, files: Files, *options: str) -> list[Run]:
    return [
        library.manage("import_rulings", files[0], *options),
        library.manage("import_halachot", files[1]),
        library.manage("corroboration_rebuild", *options),
    ]


def _in_django(library: Library, module: str, *args: object) -> Iterator[Row]:
    """Settings are read once a process, so each library is measured in a process of its own."""
    process = library.start("benchmarks.child", module, *args, output=subprocess.PIPE)
    for line in process.stdout:
        yield Row(**json.loads(line))
    if process.wait():
        raise SystemExit(f"{module} failed.")
