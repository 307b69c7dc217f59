from collections import Counter
from typing import Any

from django.core.management.base import CommandError, CommandParser

from citations.analysis import analyse_files
from citations.errors import InputError
from citations.management import base
from citations.services.intake import fetching
from citations.services.intake.storing import store, summary


class Command(base.Command):
    help = "Download missing rulings of the Supreme Court from LEGALREVIEW_COURT_URL, and import them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("cases", nargs="*", metavar="CASE", help="default: the most needed of the list")
        parser.add_argument("--limit", type=int, default=fetching.AT_ONCE, help="how many of the list (%(default)s)")

    def handle(self, *args: Any, cases: list[str], limit: int, **options: Any) -> None:
        if limit < 1:
            raise CommandError("--limit must be at least 1.")
        site = fetching.court_site()
        wanted = self.named(cases) if cases else fetching.most_needed(limit)
        files = []
        with self.progress("rulings", len(wanted)) as bar:
            for file in fetching.download(site, wanted):
                files.append(file)
                bar.update()
        # In one transaction, so that nothing is approved on half of them.
        receipts = store(analyse_files(files))
        for receipt in receipts:
            if receipt.error:
                self.fail(f"{receipt.name}: {receipt.error}")
        if untried := len(wanted) - len(files):
            self.note(f"Stopped, with {untried} not asked for.")
        self.stdout.write(summary(Counter(receipt.result for receipt in receipts)))

    def named(self, cases: list[str]) -> list[fetching.Wanted]:
        wanted = []
        for case in cases:
            try:
                lacking = fetching.named(case)
            except InputError as error:
                self.fail(str(error))
                continue
            if not lacking:
                self.note(f"{case} is already in the library.")
            wanted += lacking
        return list(dict.fromkeys(wanted))
