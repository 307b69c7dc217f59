from typing import Any

from django.core.management.base import CommandError

from citations.management import base
from halachot.models import Halacha
from halachot.services.audit.replay import verify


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
        if differing:
            raise CommandError(f"{differing} of {checked} halachot differ from their events.")
        self.stdout.write(f"{checked} halachot agree with their events.")
