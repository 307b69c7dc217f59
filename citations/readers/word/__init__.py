"""Word's older formats, DOC and RTF. anydoc reads both, on this machine, into one model."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

import anydoc

from citations.errors import InputError, gettext_noop
from citations.readers.faults import damaged, locked
from citations.readers.hidden import Look
from citations.readers.numerals import hebrew_numeral
from citations.readers.paragraphs import PAGE_NUMBER, assemble, note_mark
from citations.readers.word import doc, rtf


def read_doc(data: bytes) -> str:
    return _read("doc", *doc.prepared(data))


def read_rtf(data: bytes) -> str:
    return _read("rtf", rtf.prepared(data))


def _read(kind: Literal["doc", "rtf"], data: bytes, header: Sequence[str] = (), text_boxes: Sequence[str] = ()) -> str:
    try:
        document = anydoc.to_document(data, kind)
    except anydoc.EncryptedError as error:
        raise locked() from error
    except anydoc.ResourceLimitError as error:
        raise InputError(gettext_noop("The document is too large or too deeply nested to be read.")) from error
    except anydoc.ConvertError as error:
        raise damaged() from error
    header = [line for line in header if not PAGE_NUMBER.fullmatch(line.strip())]
    notes = {note.id: " ".join(_paragraphs(note.blocks)) for note in document.notes}
    return assemble([*header, *_paragraphs(document.blocks), *text_boxes], notes)


def _paragraphs(blocks: list[anydoc.Block], depth: int = 0) -> Iterator[str]:
    for block in blocks:
        if block.content is not None:
            yield from _text(block.content).split("\n")
        elif block.list is not None:
            yield from _list_paragraphs(block.list, depth)
        elif block.table is not None:
            for slot in (slot for row in block.table.grid for slot in row):
                yield from _paragraphs(slot.cell.blocks if slot.cell else [], depth)
        else:
            yield from _paragraphs(block.blocks or [], depth)
            yield from (block.text or "").splitlines()


def _list_paragraphs(items: anydoc.List, depth: int) -> Iterator[str]:
    for number, item in enumerate(items.items, items.start):
        first, *rest = list(_paragraphs(item.blocks, depth + 1)) or [""]
        if first.strip():
            yield f"{_label(items.marker, item.marker_label, number, depth)} {first}"
        yield from rest


def _label(marker: str, label: str | None, number: int, depth: int) -> str:
    """A sub-paragraph's number is bracketed, so that it is not taken for the number of a paragraph."""
    if marker == "bullet":
        return ""
    if marker == "upper_alpha":  # which stands for Hebrew letters; see `rtf`
        return re.sub("[A-Z]+", hebrew_numeral(number), label or "A.")
    return label or (f"{number}." if marker == "decimal" and not depth else f"({number})")


def _text(inlines: list[anydoc.Inline]) -> str:
    return "".join(map(_inline_text, inlines))


def _inline_text(inline: anydoc.Inline) -> str:
    if inline.kind == "note_ref":
        return note_mark(inline.note_id or "")
    if inline.kind == "line_break":
        return "\n"
    if inline.style and inline.style.strike:
        return Look(concealed=True).shown(inline.text or "")
    return inline.text or _text(inline.content or [])
