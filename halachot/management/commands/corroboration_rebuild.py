import json
from typing import Any

from django.core.management.base import CommandError, CommandParser

from citations.management import base
from citations.parallel import cores
from citations.parsing import format_key
from citations.services import jobs
from citations.services.intake.batches import open_batches
from citations.services.rulings.naming import rulings_named
from halachot.models.reasons import explain
from halachot.services.rebuilding.jobs import share_precedents
from halachot.services.rebuilding.runs import Report, rebuild
from halachot.services.rebuilding.stamps import thresholds


class Command(base.Command):
    help = "Link citations to halachot, approve the corroborated ones, and return the overruled ones to the chair."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("case", nargs="?", metavar="CASE", help="one precedent, by id or citation (default: all)")
        parser.add_argument("--dry-run", action="store_true", help="say what would change and why; write nothing")
        parser.add_argument("--full", action="store_true", help="also redo what has not changed")
        parser.add_argument("--json", action="store_true", help="print the totals as JSON")
        parser.add_argument("--queue", action="store_true", help="share the work among the running workers")

    def handle(self, *args: Any, case: str | None, dry_run: bool, full: bool, **options: Any) -> None:
        if options["queue"] and dry_run:
            raise CommandError("A dry run writes nothing, not even jobs. Leave out --queue.")
        if options["queue"] and not jobs.live_workers().exists():
            self.note(jobs.NO_WORKER)
        ids = None if case is None else [ruling.pk for ruling in rulings_named(case)]
        with self.progress("precedents") as bar:

            def advance(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            report = rebuild(
                ids,
                actor_name=self.actor_name,
                full=full,
                dry_run=dry_run,
                processes=cores(),
                progress=advance,
                share=share_precedents if options["queue"] else None,
                warn=self.note,
            )
        self.warn(report)
        say = self.note if options["json"] else self.stdout.write
        if dry_run or options["verbosity"] > 1:
            for change in report.changes:
                verb = "would become" if dry_run else "became"
                why = " ".join(map(explain, change.reasons))
                say(f"Halacha {change.halacha_id} of {format_key(change.ruling_key)} {verb} {change.new_status}. {why}")
        self.stdout.write(json.dumps(report.totals) if options["json"] else summary(report))
        if dry_run:
            self.note("This was a dry run: nothing was written.")

    def warn(self, report: Report) -> None:
        for failure in report.failures:
            self.fail(f"{failure['ruling']}: {failure['error']}")
        if not thresholds().auto_approve:
            self.note("HALACHA_CORROBORATION_AUTO_APPROVE is off: links and alerts are built, and no status changes.")
        for batch in open_batches():
            self.note(
                f"Import {batch} by {batch.actor_name} has not ended, so nothing is approved. If it was cut short, "
                "run it again, or end it in the list of imports. " + " ".join(batch.paths[:3])
            )


def summary(report: Report) -> str:
    totals = ", ".join(f"{count} {name}" for name, count in (report.totals | {"new alerts": report.alerts}).items())
    rows = [f"{status:<16}{count:>8}{report.after[status]:>8}" for status, count in report.before.items()]
    return "\n".join([totals, f"{'status':<16}{'before':>8}{'after':>8}", *rows])
