"""HTML, as Word saves it and the courts serve it, alone or in a web archive."""

import email
import email.policy
import re

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from citations.readers import limits
from citations.readers.css import StyleSheet
from citations.readers.faults import damaged
from citations.readers.hidden import Look
from citations.readers.paragraphs import assemble, note_mark
from citations.readers.text import read_text

BLOCKS = frozenset(
    {"p", "div", "br", "hr", "li", "dt", "dd", "td", "th", "caption", "blockquote", "pre", "center", "section"}
    | {"article", "header", "footer", "h1", "h2", "h3", "h4", "h5", "h6"}
)
UNSHOWN = frozenset({"title", "script", "style", "template", "noscript", "xml", "del"})
# How Word and LibreOffice name a note, the link to it, and the link back.
NOTE = r"(?:ftn|edn|sdfootnote|sdendnote)\d+"
LINK_TO_NOTE = re.compile(rf"#_?({NOTE})(?:sym)?$")
LINK_FROM_NOTE = re.compile(rf"#(?:_(?:ftn|edn)ref\d+|{NOTE}anc)$")
BREAK = "\u2029"
# A web archive is an e-mail message whose parts are a page and its pictures.
WEB_ARCHIVE = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?MIME-Version:", re.IGNORECASE)
MARKUP = re.compile(r"<(style|script|xml)\b.*?(?:</\1|\Z)|<!--.*?(?:-->|\Z)|<[^>]*>?|&#?\w+", re.DOTALL | re.IGNORECASE)


def is_web_archive(data: bytes) -> bool:
    return bool(WEB_ARCHIVE.match(data[:2048]))


def read_web_archive(data: bytes) -> str:
    message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=email.policy.default)
    page = next((part for part in message.walk() if part.get_content_type() == "text/html"), None)
    content = page and page.get_payload(decode=True)
    if message.defects or not isinstance(content, bytes):  # one defect is a missing end
        raise damaged()
    return read_html(content)


def read_html(data: bytes) -> str:
    # The text is decoded first, because a page that was saved again often declares its old encoding.
    source = read_text(data)
    if len(source) > limits.MAX_CHARACTERS:
        _check_length(source)
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        root = document_fromstring(source.encode(), parser)
        page = _Page(StyleSheet(" ".join(style.text or "" for style in root.iter("style"))))
        return assemble(page.text(root, Look()).split(BREAK), page.notes)
    except etree.ParserError:
        return ""
    except RecursionError as error:
        raise damaged() from error


def _check_length(source: str) -> None:
    """Counts what stands between the tags, and stops at the limit, before any tree is built."""
    length = position = 0
    for markup in MARKUP.finditer(source):
        length += len(source[position : markup.start()].strip())
        position = markup.end()
        limits.check_length(length)
    limits.check_length(length + len(source[position:].strip()))


class _Page:
    def __init__(self, styles: StyleSheet) -> None:
        self.styles = styles
        self.notes: dict[str, str] = {}

    def text(self, element: HtmlElement, outer: Look) -> str:
        link, look = element.get("href", ""), self.styles.look(element, outer)
        if element.tag in UNSHOWN or look.concealed or LINK_FROM_NOTE.search(link):
            return ""
        if note := LINK_TO_NOTE.search(link):
            return note_mark(note[1])
        text = self._content(element, look)
        if re.fullmatch(NOTE, element.get("id", "")):
            self.notes[element.get("id")] = text
            return ""
        if element.tag == "pre":
            text = text.replace("\n", BREAK)
        return BREAK + text + BREAK if element.tag in BLOCKS else text

    def _content(self, element: HtmlElement, look: Look) -> str:
        parts = [look.shown(element.text or "")]
        number = _integer(element.get("start"), 1)
        for child in element:
            text = self.text(child, look)
            if element.tag == "ol" and child.tag == "li":
                number = _integer(child.get("value"), number)
                nested = next(element.iterancestors("ol"), None) is not None
                text = BREAK + (f"({number}) " if nested else f"{number}. ") + text.lstrip()
                number += 1
            parts += [text, look.shown(child.tail or "")]
        return "".join(parts)


def _integer(attribute: str | None, default: int) -> int:
    return int(attribute) if attribute and re.fullmatch(r"\d{1,6}", attribute) else default
