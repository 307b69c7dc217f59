"""What every command shares: English, UTF-8, and an exit status that tells of any failed input."""

import getpass
import io
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, InterfaceError
from django.utils import translation
from tqdm import tqdm

from citations.errors import InputError
from citations.faults import explained
from citations.parallel import collect_rarely


class Command(BaseCommand):
    requires_system_checks = []
    failures = 0

    @property
    def actor_name(self) -> str:
        return f"command line ({getpass.getuser()})"

    def execute(self, *args: Any, **options: Any) -> Any:
        for stream in sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        self.failures = 0
        collect_rarely()
        try:
            with translation.override("en"):
                output = super().execute(*args, **options)
        except BrokenPipeError:
            raise SystemExit(1) from None
        except InputError as error:
            raise CommandError(str(error)) from error
        except (OSError, DatabaseError, InterfaceError) as error:
            raise CommandError(explained(error)) from error
        if self.failures:
            raise CommandError(f"{self.failures} failed; the rest was done.")
        return output

    def note(self, message: str) -> None:
        """Progress or a warning, on standard error."""
        with tqdm.external_write_mode(file=sys.stderr):
            self.stderr.write(message, style_func=str)

    def fail(self, message: str) -> None:
        """Report one failed input and go on; the command will exit non-zero."""
        self.failures += 1
        self.note(message)

    def progress(self, unit: str, total: int | None = None) -> tqdm:
        """A bar that shows only on a terminal."""
        return tqdm(total=total, unit=f" {unit}", disable=None, leave=False)
