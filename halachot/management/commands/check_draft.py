import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils import translation
from django.utils.translation import gettext

from citations.management import base
from citations.readers import load
from citations.whole_files import replacing
from halachot.drafts.findings import Code, DraftReport
from halachot.drafts.reading import read_file
from halachot.drafts.word import with_comments
from halachot.services.drafts.check import check_draft


class Command(base.Command):
    help = "Check every citation of a draft decision against the library. The draft is not kept."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="DOCX, DOC, RTF, PDF, HTML or TXT")
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument("--strict", action="store_true", help="exit non-zero on any finding but ok")
        parser.add_argument("--docx", type=Path, metavar="OUT", help="write a copy of a DOCX draft with Word comments")
        parser.add_argument("--language", choices=["he", "en"], default="he", help="of the comments (default: he)")

    def handle(self, *args: Any, file: Path, docx: Path | None, **options: Any) -> None:
        data = load(file)
        if docx and docx.exists() and docx.samefile(file):
            raise CommandError("--docx names the draft itself. Give the copy another name.")
        report = check_draft(read_file(file.name, data))
        if docx:
            with translation.override(options["language"]):
                commented = with_comments(data, report, gettext)
            with replacing(docx) as copy:
                copy.write(commented)
        if options["json"]:
            self.stdout.write(json.dumps(report.to_dict(gettext), ensure_ascii=False))
        else:
            self.list_findings(report)
        if warning := report.warning(gettext):
            (self.fail if options["strict"] else self.note)(warning)
        if options["strict"] and (faulty := sum(checked.code != Code.OK for checked in report.checked)):
            raise CommandError(f"{faulty} of {len(report.checked)} citations and passages are not ok.")

    def list_findings(self, report: DraftReport) -> None:
        for checked, finding in report.findings:
            self.stdout.write(f"{finding.code}\t{checked.words}\t{finding.full_message(gettext)}")
        for one in report.set_aside:
            self.note(one.message(gettext))
        counts = ", ".join(f"{count} {code}" for code, count in report.counts.items())
        self.note(f"{len(report.citations)} citations: {counts}." if counts else "No citation was found.")
