import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.utils import timezone

from citations.management import base
from legalreview.backups.writing import back_up


class Command(base.Command):
    help = "Write one archive of the database and the originals, and print its path. The server may go on running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "place", nargs="?", metavar="PATH", help="a file, or a folder (default: `backups` in the data folder)"
        )

    def handle(self, *args: Any, place: str | None, **options: Any) -> None:
        path = Path(place or settings.DATA_DIR / "backups").expanduser()
        if not place or place.endswith(("/", os.sep)) or path.is_dir():
            path /= f"legalreview-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"
        manifest = back_up(path, self.fail)
        self.note(f"Backed up {manifest}.")
        self.stdout.write(str(path))
