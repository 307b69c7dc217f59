from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from citations import readers
from citations.likeness import Likeness
from citations.management import base
from citations.parallel import cores
from citations.readers.faults import WRONG_TEXT_LAYER
from citations.services import jobs
from citations.services.intake.batches import batch_of
from citations.services.intake.importing import find_files, import_files, load_files, parse_case
from citations.services.intake.storing import FileResult, Receipt, summary
from citations.services.intake.waiting_files import share_files
from citations.services.rulings.dates import check_typed_date


class Command(base.Command):
    help = "Import rulings from files, folders and ZIP archives. Importing again changes nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--own", action="store_true", help="these are the committee's own decisions")
        parser.add_argument("--case", metavar="CITATION", help="the citation of one ruling whose docket is unreadable")
        answers = parser.add_mutually_exclusive_group()
        answers.add_argument("--copy", action="store_true", help="a file nearly the same as a stored ruling is a copy")
        answers.add_argument("--separate", action="store_true", help="such a file is another decision")
        parser.add_argument("--ocr", action="store_true", help="read a PDF from its pictures, since its text is wrong")
        parser.add_argument("--queue", action="store_true", help="share the work among the running workers")

    def handle(self, *args: Any, paths: list[Path], own: bool, case: str | None, **options: Any) -> None:
        files = find_files(paths)
        if not files:
            raise CommandError("There are no files to import there.")
        if case is not None and (len(files) > 1 or readers.is_archive(files[0].name)):
            raise CommandError("--case names one ruling, so give it one file.")
        check_typed_date(case or "")
        cited = None if case is None else parse_case(case)
        answer = Likeness.SAME.value if options["copy"] else Likeness.DIFFERENT.value if options["separate"] else ""
        loaded = load_files(files, options["ocr"])
        results: Counter[FileResult] = Counter()
        if options["queue"] and not jobs.live_workers().exists():
            self.note(jobs.NO_WORKER)
        with batch_of(paths, self.actor_name) as batch, self.progress("files", len(files)) as bar:
            if options["queue"]:
                receipts = share_files(batch, loaded, own, case, answer)
            else:
                receipts = import_files(loaded, own, cited, cores(), answer)
            for receipt in receipts:
                results[receipt.result] += 1
                self.report(receipt, own)
                bar.update()
        self.stdout.write(summary(results))

    def report(self, receipt: Receipt, own: bool) -> None:
        if receipt.error:
            self.fail(f"{receipt.name}: {receipt.error}")
        if receipt.error and receipt.error.message in WRONG_TEXT_LAYER:
            self.note("  Import it with --ocr, to read it from the pictures of its pages.")
        for stored, imported in receipt.differences[:3]:
            self.note(f"  stored:    {stored}\n  this file: {imported}")
        if receipt.warning:
            self.note(f"{receipt.name}: {receipt.warning}")
        if own and receipt.ruling and receipt.ruling.is_courts_but_own:
            self.note(f"{receipt.name}: This is a court's ruling, yet it is marked as the committee's own.")
