from typing import Any

from citations.management import base
from citations.parallel import cores
from halachot.services.search.indexing import rebuild_index


class Command(base.Command):
    help = "Index every ruling and halacha for search again."

    def handle(self, *args: Any, **options: Any) -> None:
        rebuild_index(cores())
        self.note("The search index is up to date.")
