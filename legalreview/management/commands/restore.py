from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from citations.management import base
from citations.parallel import cores
from halachot.services.search.indexing import refresh_index
from legalreview.backups.restoring import restore


class Command(base.Command):
    help = "Bring back a backup, whole or not at all, on either engine. It needs no `migrate`, before or after."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("archive", type=Path, metavar="FILE")
        parser.add_argument("--overwrite", action="store_true", help="replace the library that is here")

    def handle(self, *args: Any, archive: Path, overwrite: bool, **options: Any) -> None:
        manifest = restore(archive.expanduser(), overwrite=overwrite)
        self.stdout.write(f"Restored {manifest}.")
        refresh_index(cores())  # An earlier release may have indexed words differently.
