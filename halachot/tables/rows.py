"""One row of halachot, checked. Every format ends here."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from citations.errors import InputError, gettext_noop
from citations.text.hebrew import INVISIBLE
from halachot.tables.columns import REQUIRED, ROLES, STATUSES, spelling
from halachot.tables.tags import split_tags

# A rule and a quote must fit in a cell of Excel, or an export would cut them.
MAX_LENGTH = {
    "external_id": 200,
    "id": 200,
    "case": 2_000,
    "rule_statement": 30_000,
    "supporting_quote": 30_000,
    "review_status": 100,
    "role": 100,
    "tags": 2_000,
    "paragraph": 40,
}
MAY_BE_NUMBERS = frozenset({"external_id", "id", "paragraph", "tags"})
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# White space, with the direction marks and zero-width characters that come along when Hebrew is pasted.
BLANK = " \t\r\n\v\f\xa0\u202f" + INVISIBLE


@dataclass(frozen=True)
class Row:
    line: int
    external_id: str = ""
    case: str = ""
    rule_statement: str = ""
    supporting_quote: str = ""
    review_status: str = ""
    role: str = ""
    tags: tuple[str, ...] = ()
    paragraph: str = ""
    is_number: bool = False  # its id is a library's own number, as in an export of a halacha with no external id


@dataclass(frozen=True)
class BadRow:
    line: int
    error: InputError


def checked_row(line: int, values: Mapping[str, object]) -> Row:
    """The row of these values, by column name. Raises InputError on the first that cannot be used."""
    text = {column: _text(column, values.get(column)) for column in MAX_LENGTH if column != "tags"}
    for column in REQUIRED:
        if not text[column]:
            raise InputError(gettext_noop("The column %(column)s has no value."), column=column)
    return Row(
        line=line,
        external_id=text["external_id"] or text["id"],
        case=text["case"],
        rule_statement=text["rule_statement"],
        supporting_quote=text["supporting_quote"],
        review_status=_choice("review_status", text["review_status"], STATUSES),
        role=_choice("role", text["role"], ROLES),
        tags=_tags(values.get("tags")),
        paragraph=text["paragraph"],
        is_number="external_id" in values and not text["external_id"] and bool(text["id"]),
    )


def _text(column: str, value: object) -> str:
    if value is None:
        return ""
    if column in MAY_BE_NUMBERS and type(value) in (int, float):
        value = str(value).removesuffix(".0")
    if not isinstance(value, str):
        raise InputError(gettext_noop("The column %(column)s must hold text."), column=column)
    _check_length(column, len(value))
    if UNSTORABLE.search(value):
        raise InputError(gettext_noop("The column %(column)s holds a character that is not text."), column=column)
    return re.sub("\r\n?", "\n", value).replace("\xa0", " ").strip(BLANK)


def _check_length(column: str, length: int) -> None:
    if length > MAX_LENGTH[column]:
        raise InputError(
            gettext_noop("The column %(column)s is longer than the limit of %(limit)s characters."),
            column=column,
            limit=f"{MAX_LENGTH[column]:,}",
        )


def _choice(column: str, text: str, choices: Mapping[str, str]) -> str:
    if not text:
        return ""
    if spelling(text) not in choices:
        raise InputError(
            gettext_noop('The column %(column)s holds "%(value)s". Use one of: %(choices)s.'),
            column=column,
            value=text,
            choices=", ".join(dict.fromkeys(choices.values())),
        )
    return choices[spelling(text)]


def _tags(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list) else split_tags(_text("tags", value))
    tags = tuple(dict.fromkeys(tag for item in items if (tag := _text("tags", item))))
    _check_length("tags", sum(map(len, tags)))
    return tags
