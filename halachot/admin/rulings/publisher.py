"""What the publisher added to a ruling, for its page to show apart from the text."""

from typing import NamedTuple

from django.utils.translation import gettext

from citations.parsing.publisher import AdditionKind, additions, lines_of


class PublisherNote(NamedTuple):
    title: str
    lines: list[str]
    is_open: bool


def publishers_parts(text: str) -> list[PublisherNote]:
    """Notices and watermarks are of no use to a reader, and are not shown."""
    titles = {
        AdditionKind.SUMMARY: gettext("The publisher's summary"),
        AdditionKind.LATER_APPEAL: gettext("The publisher's notes on other stages"),
        AdditionKind.LEGISLATION: gettext("The publisher's list of legislation"),
        AdditionKind.CASES: gettext("The publisher's list of rulings"),
        AdditionKind.LITERATURE: gettext("The publisher's list of literature"),
    }
    parts = []
    for kind, title in titles.items():
        lines = [line for addition in additions(text) if addition.kind is kind for line in lines_of(text, addition)]
        if lines:
            parts.append(PublisherNote(title, lines, is_open=kind is AdditionKind.SUMMARY))
    return parts
