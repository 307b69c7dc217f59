"""Writes comments, and the marks that tie each to its words."""

import re
from collections.abc import Iterable
from copy import deepcopy
from datetime import datetime
from itertools import count

from lxml import etree

from halachot.drafts.word.letters import LetterRange, RunLetter
from halachot.drafts.word.package import EditedPackage, Element
from halachot.tables.workbooks import NOT_XML

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_HEBREW = re.compile("[א-ת]")


class Comments:
    def __init__(self, package: EditedPackage, author: str) -> None:
        self._tag, self._author = package.tag, author
        self._date = f"{datetime.now():%Y-%m-%dT%H:%M:%S}Z"  # Word writes local time so
        self._part = package.edit("comments")
        # Comments, bookmarks and tracked changes draw their numbers from one series.
        used = (one.get(self._tag("id"), "") for root in (package.document, self._part) for one in root.iter("*"))
        self._numbers = count(max((int(number) for number in used if number.isdecimal()), default=0) + 1)

    def add(self, lines: list[str]) -> str:
        number = str(next(self._numbers))
        comment = self._make("comment", self._part, id=number, author=self._author, date=self._date)
        for line in lines:
            paragraph = self._make("p", comment)
            is_hebrew = _HEBREW.match(line)
            if is_hebrew:
                self._make("bidi", self._make("pPr", paragraph))
            run = self._make("r", paragraph)
            if is_hebrew:
                self._make("rtl", self._make("rPr", run))
            self._make("t", run).text = NOT_XML.sub(" ", line)
        return number

    def anchor(self, places: Iterable[tuple[str, LetterRange]]) -> None:
        edges: list[tuple[RunLetter, int, str]] = []
        for number, (first, last) in places:
            edges += [(first, 0, number), (last, 1, number)]
        # Cutting a text from its end leaves the earlier offsets true.
        edges.sort(key=lambda edge: edge[0].offset + edge[1])
        for point, is_end, number in reversed(edges):
            mark = self._make("commentRangeEnd" if is_end else "commentRangeStart", id=number)
            if point.text is not None and point.offset + is_end:
                self._cut(point.text, point.offset + is_end).addnext(mark)
            elif is_end:
                point.run.addnext(mark)
            else:
                self._from(point).addprevious(mark)
            if is_end:
                mark.addnext(reference := self._make("r"))
                self._make("commentReference", reference, id=number)

    def _from(self, point: RunLetter) -> Element:
        """The run that starts with this text, or the whole run of a note."""
        if point.text is None:
            return point.run
        previous = point.text.getprevious()
        if previous is not None and previous.tag != self._tag("rPr"):
            self._split_after(previous)
        return point.text.getparent()

    def _cut(self, text: Element, offset: int) -> Element:
        """Ends the text's run after so many of its characters, and returns that run."""
        whole = text.text or ""
        if whole[offset:]:
            text.addnext(rest := self._make("t"))
            text.text, rest.text = whole[:offset], whole[offset:]
            for piece in (text, rest):
                piece.set(_SPACE, "preserve")
        self._split_after(text)
        return text.getparent()

    def _split_after(self, child: Element) -> None:
        run, moved = child.getparent(), list(child.itersiblings())
        if moved:
            twin = etree.Element(run.tag, run.attrib)
            twin.extend([*map(deepcopy, run.findall(self._tag("rPr"))), *moved])
            run.addnext(twin)
            # A tracked change of formatting has a number, which its copy may not share.
            for change in twin.iterfind(f"{self._tag('rPr')}/*[@{self._tag('id')}]"):
                change.set(self._tag("id"), str(next(self._numbers)))

    def _make(self, name: str, parent: Element | None = None, **attributes: str) -> Element:
        element = etree.Element(self._tag(name), {self._tag(key): value for key, value in attributes.items()})
        if parent is not None:
            parent.append(element)
        return element
