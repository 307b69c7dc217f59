"""What the commands that run until they are stopped share."""

import signal

from django.core.management.base import CommandError

from citations.faults import SystemFault, is_migrated
from citations.management.base import Command


class ServiceCommand(Command):
    def prepare(self) -> None:
        """Refuses a database that is behind the program, and takes a service manager's stop for Ctrl-C."""
        if not is_migrated():
            raise CommandError(SystemFault.NOT_MIGRATED.value)
        for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), signal.default_int_handler)
