"""Small DOCX files whose XML is written by the test."""

import io
from zipfile import ZipFile

from citations.readers.docx.package import MAIN, RELATIONSHIPS

NAMESPACES = f'xmlns:w="{MAIN}" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, properties=""):
    content = "".join(each if each.startswith("<") else run(each) for each in runs)
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def docx(body, cut=0, **parts):
    """`parts` are the contents of styles, numbering or footnotes. `cut` drops the end of the document's XML."""
    links = "".join(f'<Relationship Id="{k}" Type="{RELATIONSHIPS}/{k}" Target="{k}.xml"/>' for k in parts)
    document = f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>"
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        archive.writestr("word/document.xml", document[: len(document) - cut])
        archive.writestr("word/_rels/document.xml.rels", f"<Relationships>{links}</Relationships>")
        for kind, content in parts.items():
            archive.writestr(f"word/{kind}.xml", f"<w:{kind} {NAMESPACES}>{content}</w:{kind}>")
    return data.getvalue()
