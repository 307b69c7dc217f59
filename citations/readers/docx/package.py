"""The XML parts of a DOCX file. One that is missing or cut off makes the whole file damaged."""

import posixpath

from lxml import etree
from lxml.etree import _Element as Element

from citations.readers.archive import ZIP_FAULTS, open_office_file
from citations.readers.faults import damaged

MAIN = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
W = f"{{{MAIN}}}"
RELATIONSHIP_ID = f"{{{RELATIONSHIPS}}}id"
# "Strict Open XML" is the same format under other names.
STRICT_NAMES = {
    "http://purl.oclc.org/ooxml/wordprocessingml/main": MAIN,
    "http://purl.oclc.org/ooxml/officeDocument/relationships": RELATIONSHIPS,
}


def child(parent: Element | None, name: str) -> Element | None:
    return None if parent is None else next(parent.iterchildren(W + name), None)


def value(parent: Element | None, name: str) -> str | None:
    """Of a property: "24" for `<w:sz w:val="24"/>`."""
    found = child(parent, name)
    return None if found is None else found.get(W + "val")


def is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get(W + "val") not in ("0", "false", "off")


def integer(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else default


class Package:
    def __init__(self, data: bytes) -> None:
        self._archive = open_office_file(data)
        self._names = {name.replace("\\", "/").lower(): name for name in self._archive.namelist()}
        main = next((path for _, kind, path in self._links("") if kind == "officeDocument"), "word/document.xml")
        self.document = self._parsed(main)
        self._document_links = self._links(main)

    def part_by_id(self, wanted: str | None) -> Element | None:
        return next((self._parsed(path) for link_id, _, path in self._document_links if link_id == wanted), None)

    def part_of_kind(self, wanted: str) -> Element | None:
        return next((self._parsed(path) for _, kind, path in self._document_links if kind == wanted), None)

    def _links(self, source: str) -> list[tuple[str, str, str]]:
        """The id, the kind and the path of each part that this one uses."""
        folder, name = posixpath.split(source)
        listing = posixpath.join(folder, "_rels", name + ".rels")
        links = []
        for link in self._parsed(listing) if listing.lower() in self._names else ():
            path = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
            links.append((link.get("Id", ""), posixpath.basename(link.get("Type", "")), path))
        return links

    def _parsed(self, path: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
        try:
            xml = self._archive.read(self._names[path.lower()])
            for strict, usual in STRICT_NAMES.items():
                xml = xml.replace(strict.encode(), usual.encode())
            return etree.fromstring(xml, parser)
        except (KeyError, etree.XMLSyntaxError, *ZIP_FAULTS) as error:
            raise damaged() from error
