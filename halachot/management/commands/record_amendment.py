from datetime import date
from typing import Any

from django.core.management.base import CommandParser

from citations.management import base
from citations.statutes import parse_sections
from halachot.services.statutes.amendments import cautioned_by, record_amendment


def day(text: str) -> date:
    return date.fromisoformat(text)


class Command(base.Command):
    help = "Record that a section of a statute was amended. Earlier halachot on it get a caution at once."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("section", metavar="SECTION", help="a citation, such as 'סעיף 197 לחוק התכנון והבנייה'")
        add("--date", required=True, type=day, metavar="YYYY-MM-DD", help="when it came into force")
        add("--number", default="", help="the amendment's, such as 116")
        add("--note", default="")

    def handle(self, *args: Any, section: str, number: str, note: str, **options: Any) -> None:
        sections = parse_sections(section)
        for amendment, is_new in record_amendment(sections, options["date"], self.actor_name, number, note):
            done = "Recorded" if is_new else "Already recorded"
            cautioned = len(cautioned_by(amendment))
            self.stdout.write(
                f"{done}: {amendment.section}, {amendment.date}. Halachot under its caution: {cautioned}."
            )
