"""The parts of a DOCX file. Only those that are asked for with `edit` are written anew."""

import io
import posixpath
from typing import TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree

from citations.readers.archive import ZIP_FAULTS, open_office_file
from citations.readers.faults import damaged

Element: TypeAlias = etree._Element

_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"
_NO_RELATIONSHIPS = b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'


class EditedPackage:
    def __init__(self, data: bytes) -> None:
        archive = open_office_file(data)
        try:
            self._parts = {entry.filename: archive.read(entry) for entry in archive.infolist()}
        except ZIP_FAULTS as error:
            raise damaged() from error
        self._edited: dict[str, Element] = {}
        main = _relationship(self._read("_rels/.rels"), "officeDocument")
        if main is None:
            raise damaged()
        self._folder, name = posixpath.split(main.get("Target", "").lstrip("/"))
        # Strict and transitional files name the same things under different addresses.
        self._types = main.get("Type", "").removesuffix("officeDocument")
        self._relationships = posixpath.join(self._folder, "_rels", f"{name}.rels")
        self._parts.setdefault(self._relationships, _NO_RELATIONSHIPS)
        self.document = self._edit(posixpath.join(self._folder, name))
        self._namespace = etree.QName(self.document).namespace or ""

    def tag(self, name: str) -> str:
        return f"{{{self._namespace}}}{name}"

    def read(self, kind: str) -> Element | None:
        """The document's "footnotes", "endnotes" or the like."""
        name = self._name(kind)
        return self._read(name) if name in self._parts else None

    def edit(self, kind: str) -> Element:
        """As `read`, for a part that is to change. It is made if the document has none."""
        name = self._name(kind) or self._relate(kind)
        if name not in self._parts:
            self._parts[name] = etree.tostring(etree.Element(self.tag(kind), nsmap={"w": self._namespace}))
            types = self._edit("[Content_Types].xml")
            if all(entry.get("PartName") != f"/{name}" for entry in types):
                _append(types, "Override", PartName=f"/{name}", ContentType=_CONTENT_TYPE.format(kind))
        return self._edit(name)

    def saved(self) -> bytes:
        copy = io.BytesIO()
        with ZipFile(copy, "w", ZIP_DEFLATED) as archive:
            for name, data in self._parts.items():
                if name in self._edited:
                    tree = self._edited[name].getroottree()
                    data = etree.tostring(tree, xml_declaration=True, encoding="UTF-8", standalone=True)
                archive.writestr(name, data)
        return copy.getvalue()

    def _name(self, kind: str) -> str:
        found = _relationship(self._read(self._relationships), kind)
        path = "" if found is None else posixpath.normpath(posixpath.join(self._folder, found.get("Target", "")))
        return path.lstrip("/")

    def _relate(self, kind: str) -> str:
        relationships = self._edit(self._relationships)
        taken = {entry.get("Id") for entry in relationships}
        free = next(name for number in range(len(taken) + 1) if (name := f"rId{number + 1}") not in taken)
        _append(relationships, "Relationship", Id=free, Type=self._types + kind, Target=f"{kind}.xml")
        return posixpath.join(self._folder, f"{kind}.xml")

    def _edit(self, name: str) -> Element:
        return self._edited.setdefault(name, self._read(name))

    def _read(self, name: str) -> Element:
        try:
            return etree.fromstring(self._parts[name], etree.XMLParser(resolve_entities=False))
        except (KeyError, etree.XMLSyntaxError) as error:
            raise damaged() from error


def _relationship(relationships: Element, kind: str) -> Element | None:
    return next((entry for entry in relationships if entry.get("Type", "").endswith(f"/{kind}")), None)


def _append(parent: Element, name: str, **attributes: str) -> None:
    etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, name), attributes)
