from typing import Any

from django.core.management.base import CommandError

from citations.management import base
from halachot.models import Halacha, RebuildRun
from halachot.services.audit.replay import verify
from halachot.services.rebuilding.settings_changes import described


class Command(base.Command):
    help = "Replay every halacha's events, and name each halacha that they do not account for. Writes nothing."

    def handle(self, *args: Any, **options: Any) -> None:
        checked = differing = 0
        with self.progress("halachot", Halacha.objects.count()) as bar:
            for pk, faults in verify():
                checked += 1
                bar.update()
                if faults:
                    differing += 1
                    self.stdout.write(f"halacha {pk}: {'; '.join(faults)}")
        for run in RebuildRun.objects.exclude(settings_changes=[]).order_by("pk"):
            if run.is_laxer:
                self.note(f"Rebuild {run.pk}, by {run.actor_name}. {described(run.settings_changes)}")
        if differing:
            raise CommandError(f"{differing} of {checked} halachot differ from their events.")
        self.stdout.write(f"{checked} halachot agree with their events.")
