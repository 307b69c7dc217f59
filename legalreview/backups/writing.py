"""Writes the library as it stood at one moment, while others go on working."""

from collections.abc import Callable
from io import BufferedWriter
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from citations.errors import InputError
from citations.faults import SystemFault
from citations.models import Original
from citations.services.intake import originals
from citations.whole_files import replacing
from legalreview.backups import rows
from legalreview.backups.archive import BUFFER_BYTES, MANIFEST, Manifest, Table, is_backup, original_entry, table_entry
from legalreview.backups.engines import engine


def back_up(path: Path, report_lost: Callable[[str], None]) -> Manifest:
    """`report_lost` is told of each original that is missing or altered. The archive holds all the rest."""
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or is_backup(path))):
        raise InputError("%(path)s exists and is not a backup. Give another name.", path=path)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        with engine().snapshot():
            made_at = timezone.now().isoformat(timespec="seconds")
            migrations, models = _schema()
            tables = {name: _write_table(archive, model) for name, model in models.items()}
            names = dict(Original.objects.values_list("sha256", "name"))
        kept = []
        for sha256, name in names.items():
            if (data := originals.read_intact(sha256)) is not None:
                archive.writestr(original_entry(sha256), data)
                kept.append(sha256)
            else:
                report_lost(f"The original of {name} is missing or altered: {originals.path_of(sha256)}")
        manifest = Manifest(made_at, migrations, tables, kept)
        archive.writestr(MANIFEST, manifest.to_json())
    return manifest


def _schema() -> tuple[list[str], dict[str, type[Model]]]:
    """As the database has it, so that a backup can be taken between an upgrade and its `migrate`."""
    loader = MigrationLoader(connection)
    applied = [key for key in loader.applied_migrations if key[0] not in rows.PASSING_APPS]
    known = {*loader.disk_migrations, *(key for squashed in loader.replacements.values() for key in squashed.replaces)}
    if any(key not in known and key[0] in loader.migrated_apps for key in applied):
        raise InputError("The database belongs to a later release. Back it up with that release.")
    nodes = [key for key in applied if key in loader.graph.nodes]
    models = rows.models_of(loader.project_state(nodes))
    if Original._meta.db_table not in models:
        raise InputError(SystemFault.NOT_MIGRATED.value)
    return sorted(".".join(key) for key in nodes), models


def _write_table(archive: ZipFile, model: type[Model]) -> Table:
    name, count, auto = model._meta.db_table, 0, model._meta.auto_field
    entry: Any = archive.open(table_entry(name), "w", force_zip64=True)
    with BufferedWriter(entry, BUFFER_BYTES) as lines:
        for line in rows.encoded(model):
            lines.write(line)
            count += 1
    return Table(list(rows.fields_of(model)), count, engine().last_id(name, str(auto.column)) if auto else None)
