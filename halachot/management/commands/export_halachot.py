import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.utils import translation

from citations.management import base
from citations.statutes import parse_sections
from citations.terms import Area, Level
from citations.whole_files import replacing
from halachot.services.exports.files import WRITERS
from halachot.services.search.indexing import is_outdated
from halachot.services.search.results import YEARS, Search
from halachot.terms import State, Status

COURTS = {level.name.lower(): level.value for level in Level}
TEXT_FORMATS = ("jsonl", "csv")


def year(text: str) -> int:
    if int(text) not in YEARS:
        raise ValueError(text)
    return int(text)


class Command(base.Command):
    help = "Write halachot as JSON Lines, CSV, XLSX or a DOCX digest. With no filter, every halacha."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--format", choices=WRITERS, help="default: the output's suffix, or else jsonl")
        add("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
        add("--language", choices=dict(settings.LANGUAGES), help="default: en for jsonl, he for the rest")
        add("--search", default="", metavar="TEXT", help="a question, words, a quoted phrase, a party or a citation")
        add("--status", action="append", default=[], choices=list(map(str, Status)), help="may be repeated")
        add("--state", default="", choices=list(map(str, State)), help="of corroboration")
        add("--court", choices=COURTS)
        add("--area", default="", choices=list(map(str, Area)))
        add("--section", default="", metavar="CITATION", help="a law or a section that they construe")
        add("--tag", default="")
        add("--from-year", type=year, metavar="YEAR")
        add("--to-year", type=year, metavar="YEAR")

    def handle(self, *args: Any, output: Path | None, **options: Any) -> None:
        kind = options["format"] or (output and output.suffix[1:].lower()) or "jsonl"
        if kind not in WRITERS:
            raise CommandError(f"{output} names no format. Give --format: {', '.join(WRITERS)}.")
        if not output and kind not in TEXT_FORMATS and self.stdout.isatty():
            raise CommandError(f"A terminal cannot show {kind.upper()}. Give --output FILE.")
        ids = self.chosen(options)
        language = options["language"] or ("en" if kind == "jsonl" else "he")
        with replacing(output) if output else self.printing(kind) as file, translation.override(language):
            WRITERS[kind](ids, file)
        if output:
            self.note(f"Wrote {len(ids)} halachot to {output}.")

    def chosen(self, options: dict[str, Any]) -> list[int]:
        filters = {name: options[name] for name in ("state", "area", "tag", "from_year", "to_year")}
        filters["sections"] = tuple(parse_sections(options["section"])) if options["section"] else ()
        search = Search(options["search"], tuple(options["status"]), COURTS.get(options["court"]), **filters)
        if (search.text or search.tag) and is_outdated():
            raise CommandError("The search index is out of date. Run `rebuild_search_index`, then run this again.")
        return search.all_halachot() if search.text else sorted(search.all_halachot())

    @contextmanager
    def printing(self, kind: str) -> Iterator[IO[bytes]]:
        """Nothing is printed until all is written, so that a failure leaves no output that looks whole."""
        with TemporaryFile() as file:
            yield file
            file.seek(0)
            if kind == "jsonl":
                for line in file:
                    self.stdout.write(line.decode(), ending="")
            else:
                shutil.copyfileobj(file, sys.stdout.buffer)
