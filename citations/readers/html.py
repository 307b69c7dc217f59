"""HTML, as Word saves it and the courts serve it."""

import re

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from citations.readers.faults import damaged
from citations.readers.paragraphs import assemble, note_mark
from citations.readers.text import read_text

BLOCKS = frozenset(
    {"p", "div", "br", "hr", "li", "dt", "dd", "td", "th", "caption", "blockquote", "pre", "center", "section"}
    | {"article", "header", "footer", "h1", "h2", "h3", "h4", "h5", "h6"}
)
UNSHOWN = frozenset({"title", "script", "style", "template", "noscript", "xml", "del"})
HIDDEN_STYLE = re.compile(r"display:\s*none|mso-element:\s*comment", re.IGNORECASE)
# How Word and LibreOffice name a note, the link to it, and the link back.
NOTE = r"(?:ftn|edn|sdfootnote|sdendnote)\d+"
LINK_TO_NOTE = re.compile(rf"#_?({NOTE})(?:sym)?$")
LINK_FROM_NOTE = re.compile(rf"#(?:_(?:ftn|edn)ref\d+|{NOTE}anc)$")
BREAK = "\u2029"


def read_html(data: bytes) -> str:
    # The text is decoded first, because a page that was saved again often declares its old encoding.
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        root = document_fromstring(read_text(data).encode(), parser)
        notes: dict[str, str] = {}
        return assemble(_text(root, notes).split(BREAK), notes)
    except etree.ParserError:
        return ""
    except RecursionError as error:
        raise damaged() from error


def _text(element: HtmlElement, notes: dict[str, str]) -> str:
    link = element.get("href", "")
    if element.tag in UNSHOWN or HIDDEN_STYLE.search(element.get("style", "")) or LINK_FROM_NOTE.search(link):
        return ""
    if note := LINK_TO_NOTE.search(link):
        return note_mark(note[1])
    text = _content(element, notes)
    if re.fullmatch(NOTE, element.get("id", "")):
        notes[element.get("id")] = text
        return ""
    if element.tag == "pre":
        text = text.replace("\n", BREAK)
    return BREAK + text + BREAK if element.tag in BLOCKS else text


def _content(element: HtmlElement, notes: dict[str, str]) -> str:
    parts = [element.text or ""]
    number = _integer(element.get("start"), 1)
    for child in element:
        text = _text(child, notes)
        if element.tag == "ol" and child.tag == "li":
            number = _integer(child.get("value"), number)
            nested = next(element.iterancestors("ol"), None) is not None
            text = BREAK + (f"({number}) " if nested else f"{number}. ") + text.lstrip()
            number += 1
        parts += [text, child.tail or ""]
    return "".join(parts)


def _integer(attribute: str | None, default: int) -> int:
    return int(attribute) if attribute and re.fullmatch(r"\d{1,6}", attribute) else default
