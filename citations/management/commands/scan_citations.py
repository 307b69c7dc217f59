import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from citations.errors import InputError
from citations.management import base
from citations.readers import read_file
from citations.treatment import scan

FIELDS = ("start", "end", "form", "key", "treatment", "voice", "cue", "unread")


class Command(base.Command):
    help = "Print one JSON line for each mention of a ruling in these files. Needs no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")

    def handle(self, *args: Any, files: list[str], **options: Any) -> None:
        for file in files:
            try:
                text = read_file(Path(file))
            except InputError as error:
                self.fail(f"{file}: {error}")
                continue
            for mention in scan(text):
                row = {"file": file} | {field: getattr(mention, field) for field in FIELDS}
                self.stdout.write(json.dumps(row, ensure_ascii=False))
