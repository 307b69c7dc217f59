from typing import Any

from legalreview.management.service import ServiceCommand
from legalreview.worker import new_name, work


class Command(ServiceCommand):
    help = "Run one worker for imports and rebuilds. Any number may share a database."

    def handle(self, *args: Any, **options: Any) -> None:
        self.prepare()
        name = new_name()
        self.note(f"Worker {name} is running. Stop it with Ctrl-C.")
        work(name)
