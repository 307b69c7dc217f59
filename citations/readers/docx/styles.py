"""How a run of text is set: by its own properties, its style, its paragraph's style and the document's defaults."""

from lxml.etree import _Element as Element

from citations.readers.docx.package import W, child, integer, is_on, value
from citations.readers.hidden import Look, from_hex, is_shade, is_white
from citations.readers.paragraphs import RIGHT_TO_LEFT

CONCEALING = (W + "vanish", W + "strike", W + "dstrike")
BEARING_ON_LOOK = (*CONCEALING, *(W + name for name in ("rStyle", "sz", "szCs", "rtl", "color", "highlight", "shd")))

Properties = dict[str, Element]


def has_shade(properties: Element | None) -> bool:
    return _is_dark(child(properties, "shd"))


def _is_dark(shading: Element | None) -> bool:
    if shading is None:
        return False
    patterned = shading.get(W + "val", "clear") not in ("clear", "nil")
    dark_pattern = patterned and not is_white(from_hex(shading.get(W + "color")))
    return dark_pattern or is_shade(from_hex(shading.get(W + "fill")))


def _by_tag(properties: Element | None) -> Properties:
    return {} if properties is None else {each.tag: each for each in properties}


class Styles:
    def __init__(self, part: Element | None) -> None:
        styles = [] if part is None else part.findall(W + "style")
        self._by_id = {style.get(W + "styleId"): style for style in styles}
        self._defaults = {} if part is None else _by_tag(part.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr"))
        self._inherited: dict[tuple[str | None, str], Properties] = {}
        self._looks: dict[tuple[object, ...], Look] = {}
        defaults = (s for s in styles if s.get(W + "type") == "paragraph" and s.get(W + "default") in ("1", "true"))
        self.default: str | None = next((style.get(W + "styleId") for style in defaults), None)

    def lineage(self, style_id: str | None) -> list[Element]:
        """A style and those that it is based on, the nearest first."""
        styles: list[Element] = []
        while style_id and (style := self._by_id.get(style_id)) is not None and style not in styles:
            styles.append(style)
            style_id = value(style, "basedOn")
        return styles

    def properties(self, style_id: str | None, kind: str) -> Properties:
        """What a style sets for a run (`rPr`) or for a paragraph (`pPr`)."""
        if (style_id, kind) not in self._inherited:
            merged: Properties = {}
            for style in reversed(self.lineage(style_id)):
                merged |= _by_tag(style.find(W + kind))
            self._inherited[style_id, kind] = merged
        return self._inherited[style_id, kind]

    def shades_paragraph(self, style_id: str | None) -> bool:
        return _is_dark(self.properties(style_id, "pPr").get(W + "shd"))

    def shades_table(self, properties: Element | None) -> bool:
        """Whether the table is dark, or its style darkens any of its rows or columns."""
        lineage = self.lineage(value(properties, "tblStyle"))
        return has_shade(properties) or any(_is_dark(each) for style in lineage for each in style.iter(W + "shd"))

    def look(self, run: Element, paragraph_style: str | None, on_shade: bool) -> Look:
        """A document has thousands of runs and few ways of setting them, so each way is worked out once."""
        properties, text = child(run, "rPr"), child(run, "t")
        own = [] if properties is None else list(properties.iterchildren(*BEARING_ON_LOOK))
        has_hebrew = text is not None and bool(RIGHT_TO_LEFT.search(text.text or ""))
        way = (paragraph_style, on_shade, has_hebrew, *((each.tag, *each.values()) for each in own))
        if way not in self._looks:
            styled = self.properties(paragraph_style, "rPr") | self.properties(value(properties, "rStyle"), "rPr")
            self._looks[way] = _look(self._defaults | styled | _by_tag(properties), has_hebrew, on_shade)
        return self._looks[way]


def _look(applied: Properties, has_hebrew: bool, on_shade: bool) -> Look:
    def setting(name: str) -> str | None:
        return applied[W + name].get(W + "val") if W + name in applied else None

    # Word keeps one size for Hebrew and another for Latin letters.
    size = setting("szCs" if has_hebrew or is_on(applied.get(W + "rtl")) else "sz")
    highlighted = setting("highlight") not in (None, "none", "white")
    return Look(
        points=integer(size, default=24) / 2,
        white=is_white(from_hex(setting("color"))),
        on_shade=on_shade or highlighted or _is_dark(applied.get(W + "shd")),
        concealed=any(is_on(applied.get(tag)) for tag in CONCEALING),
    )
