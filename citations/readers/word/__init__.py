"""Word's formats: DOCX, DOC and RTF. anydoc reads all three, on this machine, into one model."""

import re
from collections.abc import Iterator

import anydoc

from citations.errors import InputError, gettext_noop
from citations.readers.faults import damaged, locked
from citations.readers.paragraphs import PAGE_NUMBER, assemble, note_mark
from citations.readers.word.headers import WordFormat, first_header
from citations.readers.word.preparation import PREPARE

HEBREW_UNITS = ("", *"אבגדהוזחט")
HEBREW_TENS = ("", *"יכלמנסעפצ")


def read_word(data: bytes, kind: WordFormat) -> str:
    data = PREPARE[kind](data)
    try:
        document = anydoc.to_document(data, kind)
    except anydoc.EncryptedError as error:
        raise locked() from error
    except anydoc.ResourceLimitError as error:
        raise InputError(gettext_noop("The document is too large or too deeply nested to be read.")) from error
    except anydoc.ConvertError as error:
        raise damaged() from error
    header = [line for line in first_header(data, kind) if not PAGE_NUMBER.fullmatch(line.strip())]
    notes = {note.id: " ".join(_paragraphs(note.blocks)) for note in document.notes}
    return assemble([*header, *_paragraphs(document.blocks)], notes)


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
    if marker == "upper_alpha":  # which stands for Hebrew letters; see `preparation`
        return re.sub("[A-Z]+", _hebrew_numeral(number), label or "A.")
    return label or (f"{number}." if marker == "decimal" and not depth else f"({number})")


def _hebrew_numeral(number: int) -> str:
    if not 0 < number < 100:
        return str(number)
    return {15: "טו", 16: "טז"}.get(number) or HEBREW_TENS[number // 10] + HEBREW_UNITS[number % 10]


def _text(inlines: list[anydoc.Inline]) -> str:
    return "".join(map(_inline_text, inlines))


def _inline_text(inline: anydoc.Inline) -> str:
    if inline.kind == "note_ref":
        return note_mark(inline.note_id or "")
    if inline.kind == "line_break":
        return "\n"
    if inline.style and inline.style.strike:
        return ""
    return inline.text or _text(inline.content or [])
