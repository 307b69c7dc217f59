"""What a row says of its halacha beside the wording: role, tags and paragraph. An empty cell says nothing."""

from collections.abc import Iterable
from typing import Any

from halachot.models import Halacha
from halachot.tables import Row, comparable
from halachot.tables.tags import split_tags


def differing_details(row: Row, other: Halacha | Row) -> dict[str, Any]:
    """The row's values that differ from the other's, by column."""
    differing: dict[str, Any] = {}
    if row.role and row.role != other.role:
        differing["role"] = row.role
    if row.tags and _tag_set(row.tags) != _tag_set(other.tags):
        differing["tags"] = list(row.tags)
    if row.paragraph and comparable(row.paragraph) != comparable(other.paragraph):
        differing["paragraph"] = row.paragraph
    return differing


def _tag_set(tags: Iterable[str]) -> set[str]:
    """Split at every separator, since the first release's exports did not quote a tag that holds one."""
    return {comparable(part) for tag in tags for part in split_tags(tag)}
