"""What the commands that run until they are stopped share."""

import signal

from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from citations.management.base import Command


class ServiceCommand(Command):
    def prepare(self) -> None:
        """Refuses a database that is behind the program, and takes a service manager's stop for Ctrl-C."""
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise CommandError("The database is not set up for this version. Run `migrate`, then start again.")
        for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), signal.default_int_handler)
