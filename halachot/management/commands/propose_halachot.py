from typing import Any

from django.core.management.base import CommandParser

from citations.errors import InputError
from citations.management import base
from citations.models import CaseLaw
from citations.parallel import collect_rarely, cores
from citations.second_reader.language_model import ModelError, required_model
from citations.services.rulings.naming import rulings_named
from halachot.models import PointerLine
from halachot.services.proposing.from_pointers import propose_with_model
from halachot.services.proposing.from_text import oldest_first, propose_for_ruling, read_ahead


class Command(base.Command):
    help = "Propose pending halachot from the rulings' text, and from what later rulings quote of it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("cases", nargs="*", metavar="CASE", help="an id or a citation; by default every ruling")
        parser.add_argument("--model", action="store_true", help="first ask the language model for pointer lines")

    def handle(self, *args: Any, cases: list[str], model: bool, **options: Any) -> None:
        if model:
            required_model()
        collect_rarely()
        ids = self.ruling_ids(cases)
        proposed = 0
        with self.progress("rulings", len(ids)) as bar:
            for ruling, read in read_ahead(ids, cores()):
                try:
                    proposed += self.ask_model(ruling) if model else 0
                    proposed += len(propose_for_ruling(ruling, self.actor_name, read))
                except InputError as error:
                    if isinstance(error, ModelError) and error.endpoint_down:
                        raise
                    self.fail(f"{ruling.docket}: {error}")
                bar.update()
        self.stdout.write(f"Halachot proposed: {proposed}.")

    def ruling_ids(self, cases: list[str]) -> list[int]:
        named: list[int] = []
        for case in cases:
            try:
                named += [ruling.pk for ruling in rulings_named(case)]
            except InputError as error:
                self.fail(str(error))
        rulings = (
            CaseLaw.objects.filter(pk__in=named)
            if cases
            else CaseLaw.objects.exclude(fingerprint="").filter(is_draft=False)
        )
        return list(oldest_first(rulings).values_list("pk", flat=True))

    def ask_model(self, ruling: CaseLaw) -> int:
        answer, is_new = propose_with_model(ruling, self.actor_name)
        lines = list(answer.lines.all()) if is_new else []
        for line in lines:
            if line.result != PointerLine.Result.PROPOSED:
                self.note(f"{ruling.docket}: {line.raw_line!r}: {' '.join(line.explanations)}")
        return sum(line.result == PointerLine.Result.PROPOSED for line in lines)
