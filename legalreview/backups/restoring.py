"""In one transaction: builds the schema that the archive was made under, fills it, and migrates it forward."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedReader
from pathlib import Path
from zipfile import ZipFile

from django.apps import apps
from django.contrib.auth.models import User
from django.core.management.sql import emit_post_migrate_signal
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState
from django.db.models import Model

from citations.errors import InputError
from citations.models import CaseLaw, MissingRuling
from citations.services.intake import originals
from legalreview.backups import rows
from legalreview.backups.archive import (
    BUFFER_BYTES,
    Manifest,
    Table,
    original_entry,
    read_manifest,
    refusing_damage,
    table_entry,
    verify,
)
from legalreview.backups.engines import engine, quoted

SIGNS_OF_A_LIBRARY = (CaseLaw, MissingRuling, User)


def restore(path: Path, *, overwrite: bool = False) -> Manifest:
    with ExitStack() as stack:
        with refusing_damage(path):
            archive = stack.enter_context(ZipFile(path))
            manifest = read_manifest(archive)
            _check_release(manifest)
            _check_room(overwrite)
            verify(archive, manifest)
        # SQLite changes its schema inside a transaction only if its foreign keys were switched off before it.
        with _undoing_originals(manifest), connection.constraint_checks_disabled(), transaction.atomic():
            _check_room(overwrite)  # again, since verifying a large archive takes a while
            engine().drop(_our_tables())
            models = rows.models_of(_migrate(manifest.migrations))
            with refusing_damage(path):
                _fill(archive, manifest, models)
            _restore_originals(archive, manifest)
            emit_post_migrate_signal(0, False, connection.alias, apps=_migrate().apps)
    return manifest


def _check_release(manifest: Manifest) -> None:
    known = {".".join(key) for key in MigrationLoader(None).graph.nodes}
    if unknown := set(manifest.migrations) - known:
        message = "The backup was made by a later release (%(name)s). Upgrade legalreview, then restore it."
        raise InputError(message, name=min(unknown))


def _check_room(overwrite: bool) -> None:
    tables = connection.introspection.table_names()
    if not overwrite and any(m._meta.db_table in tables and m._base_manager.exists() for m in SIGNS_OF_A_LIBRARY):
        raise InputError("There is already a library here, or users. Nothing was changed. To replace it: --overwrite.")


def _our_tables() -> list[str]:
    """By prefix, to include the search index and the tables of other releases, but not another program's."""
    prefixes = tuple(f"{app.label}_" for app in apps.get_app_configs())
    named = {MigrationRecorder.Migration._meta.db_table, *connection.introspection.django_table_names()}
    return [name for name in connection.introspection.table_names() if name in named or name.startswith(prefixes)]


def _migrate(only: Collection[str] | None = None) -> ProjectState:
    executor = MigrationExecutor(connection, _check_keys_at_once)
    leaves = executor.loader.graph.leaf_nodes()
    plan = [step for step in executor.migration_plan(leaves) if only is None or str(step[0]) in only]
    state = executor.migrate(leaves, plan)
    state.clear_delayed_apps_cache()
    return state


def _check_keys_at_once(action: str, migration: object = None, fake: bool | None = False) -> None:
    """During each migration: PostgreSQL alters no table while checks of its rows are put off."""
    mode = {"apply_start": "IMMEDIATE", "apply_success": "DEFERRED"}.get(action)
    if mode and connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SET CONSTRAINTS ALL {mode}")


def _fill(archive: ZipFile, manifest: Manifest, models: dict[str, type[Model]]) -> None:
    if differing := set(models) ^ set(manifest.tables):
        raise ValueError(f"the table {min(differing)} does not fit its migrations")
    with connection.cursor() as cursor:
        for name in models:
            cursor.execute(f"DELETE FROM {quoted(name)}")  # what the migrations put there, such as the roles
    try:
        for name, table in manifest.tables.items():
            _fill_table(archive, models[name], table)
        connection.check_constraints()
    except (DataError, IntegrityError) as error:
        message = "This database refuses a row of the backup. Nothing was changed. (%(cause)s)"
        raise InputError(message, cause=error) from error


def _fill_table(archive: ZipFile, model: type[Model], table: Table) -> None:
    name, fields = model._meta.db_table, rows.fields_of(model)
    with archive.open(table_entry(name)) as entry:
        lines = BufferedReader(entry, BUFFER_BYTES)  # type: ignore[type-var]
        engine().insert(name, table.columns, rows.decoded([fields[column] for column in table.columns], lines))
    if model._base_manager.count() != table.rows:
        raise ValueError(f"{name} should have {table.rows} rows")
    if table.last_id and (auto := model._meta.auto_field):
        engine().set_last_id(name, str(auto.column), table.last_id)


def _restore_originals(archive: ZipFile, manifest: Manifest) -> None:
    for sha256 in manifest.originals:
        if originals.read_intact(sha256) is None:
            originals.path_of(sha256).unlink(missing_ok=True)
            originals.keep(sha256, archive.read(original_entry(sha256)))


@contextmanager
def _undoing_originals(manifest: Manifest) -> Iterator[None]:
    new = [path for path in map(originals.path_of, manifest.originals) if not path.exists()]
    try:
        yield
    except Exception:
        for path in new:
            path.unlink(missing_ok=True)
        raise
