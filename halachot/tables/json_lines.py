"""JSON Lines: an object a line. A JSON array of such objects is read too."""

import json
import re
from collections.abc import Iterator

from citations.errors import InputError, gettext_noop
from citations.readers.text import decode
from halachot.tables.columns import COLUMNS, spelling
from halachot.tables.rows import BadRow, Row, checked_row


def read_json(data: bytes) -> Iterator[Row | BadRow]:
    text = decode(data)
    for number, record in _records(text):
        try:
            yield checked_row(number, _values(record))
        except InputError as error:
            yield BadRow(number, error)


def _records(text: str) -> Iterator[tuple[int, object]]:
    """The items of one array, by position, or else the lines. A line that is not JSON gives its fault."""
    whole = _parse(text)
    if isinstance(whole, list):
        return enumerate(whole, 1)
    if isinstance(whole, dict):
        return iter([(text.count("\n", 0, text.index("{")) + 1, whole)])
    # Not splitlines(), which also splits at characters that JSON allows inside a string.
    lines = [line.strip("\ufeff \t") for line in re.split("\r\n?|\n", text)]
    records = [(number, _parse(line)) for number, line in enumerate(lines, 1) if line.strip()]
    # One indented document that is broken has a single fault, rather than one on each of its lines.
    if len(records) > 1 and isinstance(whole, InputError) and not any(isinstance(each, dict) for _, each in records):
        raise whole
    return iter(records)


def _parse(text: str) -> object:
    try:
        return json.loads(text, parse_constant=lambda _: None)  # NaN is how pandas marks an empty cell
    except (ValueError, RecursionError) as error:
        return InputError(gettext_noop("This is not valid JSON: %(cause)s."), cause=str(error).replace("line 1 ", ""))


def _values(record: object) -> dict[str, object]:
    if isinstance(record, InputError):
        raise record
    if not isinstance(record, dict):
        raise InputError(gettext_noop("A row must be a JSON object, in curly brackets."))
    # A key that is a column's own name wins over another spelling of it.
    return {COLUMNS.get(spelling(key), ""): value for key, value in record.items()} | record
