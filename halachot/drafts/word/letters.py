"""Finds a citation of the text that was read in the document's own runs.

The two are compared by their letters and digits alone, since reading changes spaces, hyphens and brackets.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from lxml import etree

from citations.mentions import Mention
from citations.readers.faults import damaged
from halachot.drafts.word.package import EditedPackage, Element

_LETTER = re.compile(r"[^\W_]")
_LABEL = re.compile(r"^\s*\(?\w{1,3}(?:\.\d+)*[.)]\s")  # an automatic paragraph number is in no run
_UNREAD = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr"})
_CONTEXTS = ((60, 60), (0, 60), (60, 0), (10, 10), (0, 10), (10, 0), (0, 0))  # characters before and after


class RunLetter(NamedTuple):
    """A character of a run. Word allows no comment in a text box, and LibreOffice shows none in a footnote,
    so a character of either stands for the whole run that holds the box or the note's mark."""

    run: Element
    text: Element | None = None
    offset: int = 0


class LetterRange(NamedTuple):
    first: RunLetter
    last: RunLetter


class Letters:
    def __init__(self, package: EditedPackage) -> None:
        self._tag = package.tag
        self._notes = {
            (self._tag(f"{kind}Reference"), note.get(self._tag("id"))): note
            for kind in ("footnote", "endnote")
            if (part := package.read(f"{kind}s")) is not None
            for note in part
        }
        self._texts = list(self._walk(package.document, None))
        if not self._texts:
            raise damaged()
        pieces = [_letters(text.text or "") for text, _ in self._texts]
        self._letters, self._starts = "".join(pieces), [0, *accumulate(map(len, pieces))]
        self._cursor = 0
        self._found: dict[int, LetterRange] = {}

    def find(self, text: str, mention: Mention) -> LetterRange:
        """Ask in the text's order. A citation that is in no run, as in a header, gets the document's first."""
        start = mention.outer_start
        if start not in self._found:  # the dockets of a list may share one citation
            self._found[start] = self._search(text, start, mention.outer_end)
        return self._found[start]

    def _search(self, text: str, start: int, end: int) -> LetterRange:
        line = text.rfind("\n", 0, start) + 1
        before, cited = _letters(_LABEL.sub("", text[line:start])[-200:]), _letters(text[start:end])
        after = _letters(text[end : end + 200].partition("\n")[0])
        for origin in (self._cursor, 0):
            for back, ahead in _CONTEXTS:
                lead = before[-back:] if back else ""
                if (at := self._letters.find(lead + cited + after[:ahead], max(0, origin - len(lead)))) >= 0:
                    at += len(lead)
                    self._cursor = at + 1
                    return LetterRange(self._point(at), self._point(at + len(cited) - 1))
        first = RunLetter(self._point(0).run)
        return LetterRange(first, first)

    def _point(self, letter: int) -> RunLetter:
        index = min(bisect_right(self._starts, letter), len(self._texts)) - 1
        text, holder = self._texts[index]
        if holder is not None:
            return RunLetter(holder)
        offsets = [found.start() for found in _LETTER.finditer(text.text or "")]
        return RunLetter(text.getparent(), text, offsets[letter - self._starts[index]] if offsets else 0)

    def _walk(self, parent: Element, holder: Element | None) -> Iterator[tuple[Element, Element | None]]:
        """Each text that is read, with the run that holds its note or box."""
        for child in parent.iterchildren(etree.Element):
            if child.tag == self._tag("t"):
                yield child, holder
            elif etree.QName(child).localname not in _UNREAD and not self._is_struck(child):
                inner = self._notes.pop((child.tag, child.get(self._tag("id"))), child)
                yield from self._walk(inner, parent if holder is None and parent.tag == self._tag("r") else holder)

    def _is_struck(self, run: Element) -> bool:
        strike = run.find(f"{self._tag('rPr')}/{self._tag('strike')}") if run.tag == self._tag("r") else None
        return strike is not None and strike.get(self._tag("val")) not in ("0", "false", "off")


def _letters(text: str) -> str:
    return "".join(_LETTER.findall(text))
