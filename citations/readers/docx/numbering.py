"""Automatic paragraph numbers, which a DOCX file does not hold but describes. Rulings are cited by them."""

import re
from collections import defaultdict

from lxml.etree import _Element as Element

from citations.readers.docx.package import W, child, integer, value
from citations.readers.docx.styles import Styles
from citations.readers.numerals import hebrew_letter, hebrew_numeral, latin_letter, roman_numeral

NUMERALS = {
    "hebrew1": hebrew_numeral,
    "hebrew2": hebrew_letter,
    "lowerLetter": latin_letter,
    "upperLetter": lambda number: latin_letter(number).upper(),
    "lowerRoman": roman_numeral,
    "upperRoman": lambda number: roman_numeral(number).upper(),
    "none": lambda number: "",
}


class Numbering:
    """Word's lists. Several may share one definition, and then they share its count too."""

    def __init__(self, part: Element | None, styles: Styles) -> None:
        self._styles = styles
        lists: list[Element] = [] if part is None else part.findall(W + "num")
        definitions: list[Element] = [] if part is None else part.findall(W + "abstractNum")
        self._lists = {each.get(W + "numId"): each for each in lists}
        self._definitions = {each.get(W + "abstractNumId"): each for each in definitions}
        self._by_style = {value(each, "styleLink"): each for each in definitions if value(each, "styleLink")}
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[Element, int]] = set()

    def next_label(self, properties: Element | None, style: str | None) -> str:
        """Counts a paragraph, and gives its number as it is shown, such as "3." or "(ב)". A bullet gives nothing."""
        own = child(properties, "numPr")
        styled = self._styles.properties(style, "pPr").get(W + "numPr")
        numbered = self._lists.get(value(own, "numId") or value(styled, "numId"))
        definition = None if numbered is None else self._definitions.get(value(numbered, "abstractNumId"))
        if numbered is None or definition is None:
            return ""
        definition = self._by_style.get(value(definition, "numStyleLink"), definition)
        depth = integer(value(own, "ilvl") or value(styled, "ilvl"), 0)
        levels = {integer(each.get(W + "ilvl"), 0): each for each in [*definition, *numbered.iter()] if _is_level(each)}
        counts = self._count(numbered, definition, depth, levels.get(depth))
        if value(levels.get(depth), "numFmt") == "bullet":
            return ""

        def numeral(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            number = counts.get(at, integer(value(levels.get(at), "start"), 1))
            return NUMERALS.get(value(levels.get(at), "numFmt") or "", str)(number)

        label = re.sub(r"%(\d)", numeral, value(levels.get(depth), "lvlText") or "")
        # A sub-paragraph's number is bracketed, so that it is not taken for the number of a paragraph.
        return re.sub(r"^(\d+)\.$", r"(\1)", label) if min(counts) < depth else label

    def _count(self, numbered: Element, definition: Element, depth: int, level: Element | None) -> dict[int, int]:
        counts = self._counts[definition]
        restart = value(numbered.find(f"{W}lvlOverride[@{W}ilvl='{depth}']"), "startOverride")
        if restart and (numbered, depth) not in self._begun:
            counts.pop(depth, None)
        self._begun.add((numbered, depth))
        counts[depth] = counts[depth] + 1 if depth in counts else integer(restart or value(level, "start"), 1)
        for deeper in [each for each in counts if each > depth]:
            del counts[deeper]
        return counts


def _is_level(element: Element) -> bool:
    return element.tag == W + "lvl"
