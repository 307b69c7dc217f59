"""Writes halachot to a file in each format. Memory stays flat, however many there are."""

import json
from collections.abc import Callable, Sequence
from typing import IO

from django.utils.translation import get_language_bidi, pgettext_lazy
from django.utils.translation import gettext as _

from halachot.models import Halacha
from halachot.models.choices import STATES, STATUSES
from halachot.services.audit.actors import actor_label
from halachot.services.exports.rows import Record, export, warnings_of, wording_warnings_of
from halachot.services.exports.word_digest import write_digest
from halachot.tables import write_csv, write_xlsx
from halachot.tables.tags import join_tags

# `halachot.tables.columns` must know the names of the columns that an import reads, in every language.
HEADER = (
    pgettext_lazy("column", "Id"),
    pgettext_lazy("column", "Citation"),
    pgettext_lazy("column", "Warnings"),
    pgettext_lazy("column", "Rule statement"),
    pgettext_lazy("column", "Supporting quote"),
    pgettext_lazy("column", "Review status"),
    pgettext_lazy("column", "Paragraph"),
    pgettext_lazy("column", "Role"),
    pgettext_lazy("column", "Tags"),
    pgettext_lazy("column", "Quote found in the ruling"),
    pgettext_lazy("column", "Corroboration"),
    pgettext_lazy("column", "Positive sources"),
    pgettext_lazy("column", "Reasons"),
    pgettext_lazy("column", "Reviewer"),
    pgettext_lazy("column", "External id"),
    pgettext_lazy("column", "Wording confirmed"),
    pgettext_lazy("column", "Family"),
)


def _cells(record: Record) -> list[object]:
    return [
        record["id"],
        record["full_citation"],
        "; ".join(warnings_of(record) + wording_warnings_of(record)),
        record["rule_statement"],
        record["supporting_quote"],
        STATUSES[record["review_status"]],
        record["paragraph"],
        record["role"] and Halacha.Role(record["role"]).label,
        join_tags(record["tags"]),
        _("Yes") if record["quote_found"] else _("No"),
        STATES[record["state"]],
        record["positive_sources"],
        " ".join(record["reasons"]),
        actor_label(record["reviewer"]),
        record["external_id"],
        _("Yes") if record["wording_confirmed"] else _("No"),
        record["family"],
    ]


def _xlsx(ids: Sequence[int], file: IO[bytes]) -> None:
    file.write(write_xlsx(HEADER, map(_cells, export(ids, with_links=False)), rtl=get_language_bidi()))


def _csv(ids: Sequence[int], file: IO[bytes]) -> None:
    file.writelines(write_csv(HEADER, map(_cells, export(ids, with_links=False))))


def _jsonl(ids: Sequence[int], file: IO[bytes]) -> None:
    file.writelines(f"{json.dumps(record, ensure_ascii=False)}\n".encode() for record in export(ids))


# By the file's suffix. Each writes in the active language.
WRITERS: dict[str, Callable[[Sequence[int], IO[bytes]], None]] = {
    "xlsx": _xlsx,
    "csv": _csv,
    "jsonl": _jsonl,
    "docx": write_digest,
}
