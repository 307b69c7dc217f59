import json
from typing import Any

from django.core.management.base import CommandParser

from citations.management.base import Command as BaseCommand
from halachot.models import Halacha
from halachot.services.exporting import export


class Command(BaseCommand):
    help = "Write every halacha, with its links, to standard output."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", choices=["jsonl"], default="jsonl")

    def handle(self, *args: Any, **options: Any) -> None:
        for halacha in export(Halacha.objects.order_by("pk")):
            self.stdout.write(json.dumps(halacha, ensure_ascii=False))
