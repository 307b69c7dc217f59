from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from citations import readers
from citations.errors import InputError
from citations.management import base
from citations.services.intake.batches import batch_of
from halachot.services.intake.tables import RowResult, import_rows
from halachot.tables import read_rows


class Command(base.Command):
    help = "Import halachot from JSON Lines, CSV or XLSX. Importing again never undoes a decision."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--dry-run", action="store_true", help="report what would happen, and write nothing")

    def handle(self, *args: Any, file: Path, dry_run: bool, **options: Any) -> None:
        try:
            rows = read_rows(file.name, readers.load(file))
        except InputError as error:
            raise CommandError(f"{file}: {error}") from error
        with nullcontext() if dry_run else batch_of([file], self.actor_name):
            receipts = import_rows(rows, self.actor_name, dry_run=dry_run)
        for receipt in receipts:
            if receipt.error:
                self.fail(f"{file}, line {receipt.line}: {receipt.error}")
        results = Counter(receipt.result for receipt in receipts)
        summary = ", ".join(f"{results[result]} {result}" for result in RowResult)
        self.stdout.write(f"Halachot: {summary}." + (" This was a dry run: nothing was written." if dry_run else ""))
