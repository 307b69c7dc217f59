"""The archive's layout: a manifest, a file of JSON lines for each table, and the originals under their hashes."""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from citations.errors import InputError

FORMAT = 1  # A release that raises this must still read every earlier one.
MANIFEST = "manifest.json"
BUFFER_BYTES = 1 << 20
SHA256 = re.compile("[0-9a-f]{64}")
DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, KeyError, TypeError, RuntimeError)


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: int
    last_id: int | None  # Events name rows that may since have gone, so an id is never given twice.


@dataclass(frozen=True)
class Manifest:
    made_at: str
    migrations: list[str]  # "app.name" of each that had been applied
    tables: dict[str, Table]
    originals: list[str]

    def __str__(self) -> str:
        rows = sum(table.rows for table in self.tables.values())
        return f"{rows} rows and {len(self.originals)} originals, as of {self.made_at}"

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT} | asdict(self), indent=1)


def table_entry(name: str) -> str:
    return f"tables/{name}.jsonl"


def original_entry(sha256: str) -> str:
    return f"originals/{sha256}"


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except BadZipFile:
        return False


@contextmanager
def refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise InputError(
            "%(path)s is damaged, or is not a backup. Nothing was changed. (%(cause)s)", path=path, cause=error
        ) from error


def read_manifest(archive: ZipFile) -> Manifest:
    fields = dict(json.loads(archive.read(MANIFEST)))
    if fields.pop("format") > FORMAT:
        raise InputError("The backup was made by a later release. Upgrade legalreview, then restore it.")
    tables = {name: Table(**table) for name, table in dict(fields.pop("tables")).items()}
    return Manifest(tables=tables, **fields)


def verify(archive: ZipFile, manifest: Manifest) -> None:
    """Reads every entry against its checksum."""
    if not all(map(SHA256.fullmatch, manifest.originals)):
        raise ValueError("an original is not named by its hash")
    entries = {*map(table_entry, manifest.tables), *map(original_entry, manifest.originals)}
    if absent := entries - set(archive.namelist()):
        raise ValueError(f"{min(absent)} is missing")
    if spoilt := archive.testzip():
        raise ValueError(f"{spoilt} fails its checksum")
