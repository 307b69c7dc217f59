from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from citations import readers
from citations.management import base
from citations.parallel import cores
from citations.readers.gaps import gap_warning
from citations.services import jobs
from citations.services.intake.batches import batch_of
from citations.services.intake.importing import find_files, import_files, load_files, parse_case
from citations.services.intake.storing import Receipt, Result
from citations.services.intake.waiting_files import share_files


class Command(base.Command):
    help = "Import rulings from files, folders and ZIP archives. Importing again changes nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--own", action="store_true", help="these are the committee's own decisions")
        parser.add_argument("--case", metavar="CITATION", help="the citation of one ruling whose docket is unreadable")
        parser.add_argument("--queue", action="store_true", help="share the work among the running workers")

    def handle(self, *args: Any, paths: list[Path], own: bool, case: str | None, **options: Any) -> None:
        files = find_files(paths)
        if not files:
            raise CommandError("There are no files to import there.")
        if case is not None and (len(files) > 1 or readers.is_archive(files[0].name)):
            raise CommandError("--case names one ruling, so give it one file.")
        cited = None if case is None else parse_case(case)
        results: Counter[Result] = Counter()
        if options["queue"] and not jobs.live_workers().exists():
            self.note(jobs.NO_WORKER)
        with batch_of(paths, self.actor_name) as batch, self.progress("files", len(files)) as bar:
            if options["queue"]:
                receipts = share_files(batch, load_files(files), own, case)
            else:
                receipts = import_files(load_files(files), own, cited, cores())
            for receipt in receipts:
                results[receipt.result] += 1
                self.report(receipt)
                bar.update()
        self.stdout.write("Rulings: " + ", ".join(f"{results[result]} {result}" for result in Result) + ".")

    def report(self, receipt: Receipt) -> None:
        if receipt.error:
            self.fail(f"{receipt.name}: {receipt.error}")
        elif receipt.ruling and receipt.name.lower().endswith(".pdf") and (gaps := gap_warning(receipt.ruling.text)):
            self.note(f"{receipt.name}: {gaps}")
