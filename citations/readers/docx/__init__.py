"""DOCX. Every element is walked, known or not, so no text is lost for the wrapper that it stands in."""

from collections.abc import Iterator

from lxml.etree import _Element as Element

from citations.errors import InputError, gettext_noop
from citations.readers.docx.numbering import Numbering
from citations.readers.docx.package import RELATIONSHIP_ID, Package, W, child, integer, is_on, value
from citations.readers.docx.styles import Styles, has_shade
from citations.readers.faults import damaged
from citations.readers.gaps import PICTURE_NOTE
from citations.readers.hidden import from_hex, is_shade
from citations.readers.paragraphs import PAGE_NUMBER, assemble, note_mark

ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
FORMULA_TEXT = "{http://schemas.openxmlformats.org/officeDocument/2006/math}t"
DRAWING_SIZE = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}extent"
LARGE_PICTURE = 7_560_000 * 10_692_000 / 3  # a third of an A4 page, in Word's units: it may be a scanned page
CHARACTERS = {W + "tab": " ", W + "ptab": " ", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}
NOTE_KINDS = {W + "footnoteReference": "footnote", W + "endnoteReference": "endnote"}
# Tracked deletions, and properties, whose tab stops would pass for tabs.
PASSED_OVER = frozenset({W + "del", W + "moveFrom", W + "pPr", W + "rPr", W + "sdtPr", W + "tblPr", W + "tcPr"})
BOX_EDGE = "\0"  # which XML cannot hold


def read_docx(data: bytes) -> str:
    package = Package(data)
    body = package.document.find(W + "body")
    if body is None:
        raise damaged()
    if body.find(f".//{W}altChunk") is not None:
        raise InputError(gettext_noop("Part of the document is in another format. Open it in Word and save it again."))
    walker = _Walker(package)
    header = [line for line in walker.lines(_first_header(package, body)) if not PAGE_NUMBER.fullmatch(line.strip())]
    lines = walker.lines(body)
    # A note goes with its mark, if that is deleted or hidden. One that has no mark at all is kept.
    dropped = set(map(_note_key, body.iter(*NOTE_KINDS))) - walker.marked_notes
    notes = {key: " ".join(walker.lines(note)) for key, note in _notes(package) if key not in dropped}
    if not walker.marked_notes <= notes.keys():
        raise damaged()
    return assemble([*header, *lines], notes)


def _first_header(package: Package, body: Element) -> Element | None:
    """Many courts put the caption in the first page's header."""
    section = body.find(f".//{W}sectPr")
    if section is None:
        return None
    headers = {each.get(W + "type"): each.get(RELATIONSHIP_ID) for each in section.iterfind(W + "headerReference")}
    first = headers.get("first") if is_on(section.find(W + "titlePg")) else None
    return package.part_by_id(first or headers.get("default"))


def _notes(package: Package) -> Iterator[tuple[str, Element]]:
    for kind in NOTE_KINDS.values():
        part = package.part_of_kind(kind + "s")
        for note in () if part is None else part.iterfind(W + kind):
            if note.get(W + "type", "normal") == "normal":  # and not the line above the notes
                yield f"{kind} {note.get(W + 'id')}", note


def _note_key(mark: Element) -> str:
    return f"{NOTE_KINDS[mark.tag]} {mark.get(W + 'id')}"


class _Walker:
    def __init__(self, package: Package) -> None:
        self.styles = Styles(package.part_of_kind("styles"))
        self.numbering = Numbering(package.part_of_kind("numbering"), self.styles)
        self.marked_notes: set[str] = set()
        background = package.document.find(W + "background")
        self.page_is_shaded = background is not None and is_shade(from_hex(background.get(W + "color")))

    def lines(self, part: Element | None) -> list[str]:
        return [] if part is None else self._content(part, None, self.page_is_shaded).split("\n")

    def _content(self, element: Element, style: str | None, on_shade: bool) -> str:
        """The text inside an element, given the style of its paragraph and whether it lies on a dark fill."""
        return "".join(self._text(each, style, on_shade) for each in element if each.tag not in PASSED_OVER)

    def _text(self, element: Element, style: str | None, on_shade: bool) -> str:
        tag = element.tag
        if tag in (W + "t", FORMULA_TEXT):
            return (element.text or "").replace("\n", " ")
        if tag == W + "r":
            return self._run(element, style, on_shade)
        if tag == W + "p":
            return self._paragraph(element, on_shade)
        if tag in CHARACTERS:
            return CHARACTERS[tag]
        if tag in NOTE_KINDS:
            key = _note_key(element)
            self.marked_notes.add(key)
            return note_mark(key)
        if tag == W + "drawing" and _is_large_picture(element):
            return BOX_EDGE + PICTURE_NOTE + "\n" + BOX_EDGE
        if tag == W + "ddList":
            return _chosen_entry(element)
        if tag == ALTERNATIVES:  # the same content for newer and for older programs
            return next(filter(None, (self._content(each, style, on_shade) for each in element)), "")
        if tag == W + "txbxContent":  # a box has a fill of its own, in any of several notations
            return BOX_EDGE + self._content(element, None, on_shade=True) + BOX_EDGE
        if tag == W + "tbl":
            on_shade = on_shade or self.styles.shades_table(element.find(W + "tblPr"))
        elif tag == W + "tc":
            on_shade = on_shade or has_shade(element.find(W + "tcPr"))
        return self._content(element, style, on_shade)

    def _run(self, run: Element, style: str | None, on_shade: bool) -> str:
        look = self.styles.look(run, style, on_shade)
        # The text of a box has a size and a colour of its own, whatever those of its anchor.
        if look.concealed or (look.is_hidden and run.find(f".//{W}txbxContent") is None):
            return look.shown("".join(run.itertext(W + "t")))
        return self._content(run, style, on_shade)

    def _paragraph(self, paragraph: Element, on_shade: bool) -> str:
        """A text box follows the paragraph that it is anchored in, so that it cuts no sentence."""
        properties = child(paragraph, "pPr")
        style = value(properties, "pStyle") or self.styles.default
        on_shade = on_shade or has_shade(properties) or self.styles.shades_paragraph(style)
        pieces = self._content(paragraph, style, on_shade).split(BOX_EDGE)
        text, boxes = "".join(pieces[::2]), "".join(pieces[1::2])
        mark_is_deleted = child(child(properties, "rPr"), "del") is not None
        if mark_is_deleted and not text.strip():
            return boxes
        label = self.numbering.next_label(properties, style)
        return f"{label} {text}\n{boxes}" if text.strip() else f"\n{boxes}"


def _is_large_picture(drawing: Element) -> bool:
    """One that lies behind the text is a letterhead."""
    size = drawing.find(f"*/{DRAWING_SIZE}")
    if size is None or drawing.find(".//{*}blip") is None or drawing.find("*[@behindDoc='1']") is not None:
        return False
    is_large = integer(size.get("cx"), 0) * integer(size.get("cy"), 0) > LARGE_PICTURE
    return is_large and drawing.find(f".//{W}txbxContent") is None


def _chosen_entry(drop_down: Element) -> str:
    entries = {str(n): entry.get(W + "val", "") for n, entry in enumerate(drop_down.iterfind(W + "listEntry"))}
    return entries.get(value(drop_down, "result") or "0", "")
