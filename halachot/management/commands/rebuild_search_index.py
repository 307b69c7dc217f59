import os
from typing import Any

from citations.management.base import Command as BaseCommand
from halachot.services.indexing import rebuild_index


class Command(BaseCommand):
    help = "Index every ruling and halacha for search again."

    def handle(self, *args: Any, **options: Any) -> None:
        rebuild_index(os.cpu_count() or 1)
        self.note("The search index is up to date.")
