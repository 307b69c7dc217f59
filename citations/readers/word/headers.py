"""The header of a Word file's first page, where many courts put the caption. anydoc leaves headers out."""

import re
from collections.abc import Iterator
from typing import Any, Literal

import office_oxide

WordFormat = Literal["docx", "doc", "rtf"]


def first_header(data: bytes, kind: WordFormat) -> list[str]:
    if kind == "rtf":
        return []  # `header_into_body` has seen to it
    try:
        sections = office_oxide.Document.from_bytes(data, kind).to_ir()["sections"]
    except office_oxide.OfficeOxideError:
        return []  # the body was read, and is worth more than a refusal
    first = sections[0] if sections else {}
    return "".join(_pieces(first.get("first_page_header") or first.get("header"))).splitlines()


def header_into_body(rtf: bytes) -> bytes:
    """A header's group comes before the text of its section, so without its keyword it is read as the opening."""
    first_section = re.split(rb"\\sect(?![a-z])", rtf, maxsplit=1)[0]
    keyword = rb"\\headerf" if b"\\titlepg" in first_section else rb"\\headerr?"
    return re.sub(rb"\{" + keyword + rb"(?![a-z])", b"{", first_section) + rtf[len(first_section) :]


def _pieces(node: Any) -> Iterator[str]:
    if isinstance(node, list):
        for child in node:
            yield from _pieces(child)
    elif isinstance(node, dict):
        yield node.get("text", "")
        yield from _pieces(list(node.values()))
        if node.get("type") in ("paragraph", "heading", "line_break"):
            yield "\n"
