"""HTML, as Word saves it and the courts serve it."""

import lxml.html

from citations.readers.text import decode

BLOCKS = ("p", "div", "br", "li", "tr", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote")


def read_html(data: bytes) -> str:
    root = lxml.html.document_fromstring(decode(data).encode(), lxml.html.HTMLParser(encoding="utf-8"))
    for element in list(root.iter("head", "script", "style")):
        element.drop_tree()
    for element in root.iter(*BLOCKS):
        element.text = "\u2029" + (element.text or "")
        element.tail = "\u2029" + (element.tail or "")
    lines = (" ".join(line.split()) for line in root.text_content().split("\u2029"))
    return "\n".join(filter(None, lines))
