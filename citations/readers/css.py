"""As much of CSS as tells whether the text of an HTML element is shown."""

import re
from collections import defaultdict
from functools import lru_cache

from lxml.html import HtmlElement

from citations.readers.hidden import WHITE, Colour, Look, from_hex, is_white

COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
PLAIN_SELECTOR = re.compile(r"\w*(?:\.[\w-]+)?")  # "p", ".note" or "span.note"
SIZE = re.compile(r"(\d*\.?\d+)(pt|px)")
RGB = re.compile(r"rgb\((\d+),\s*(\d+),\s*(\d+)\)")
NO_FILL = ("", "none", "transparent", "inherit", "initial", "auto", "window")

Declarations = dict[str, str]


class StyleSheet:
    """Rules with a plain selector are applied. The others, and those for one medium, hide nothing."""

    def __init__(self, css: str) -> None:
        self._rules: dict[str, Declarations] = defaultdict(dict)
        self._has_unplaced_fill = False
        depth = 0
        for block in COMMENT.sub("", css).split("}"):
            *openings, body = block.split("{")
            depth += len(openings)
            for selector in map(str.strip, openings[-1].lower().split(",") if openings else []):
                if depth == 1 and PLAIN_SELECTOR.fullmatch(selector):
                    self._rules[selector] |= _declarations(body)
                elif _is_filled(_declarations(body)):
                    self._has_unplaced_fill = True
            depth = max(0, depth - 1)

    def look(self, element: HtmlElement, outer: Look) -> Look:
        attributes = {"color": element.get("color"), "background": element.get("bgcolor")}
        style = {name: value.lower() for name, value in attributes.items() if value}
        style |= self._rules.get(element.tag, {})
        for name in element.get("class", "").lower().split():
            style |= self._rules.get(f".{name}", {}) | self._rules.get(f"{element.tag}.{name}", {})
        style |= _declarations(element.get("style", ""))
        if not style:
            return outer
        return Look(
            points=_points(style["font-size"]) if "font-size" in style else outer.points,
            white=is_white(_colour(style["color"])) if "color" in style else outer.white,
            on_shade=outer.on_shade or self._has_unplaced_fill or _is_filled(style),
            concealed=_is_concealed(style),
        )


@lru_cache(maxsize=1024)
def _declarations(text: str) -> Declarations:
    pairs = (each.partition(":") for each in text.lower().replace("!important", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if value}


def _is_concealed(style: Declarations) -> bool:
    is_comment = style.get("mso-element", "").startswith("comment")
    return is_comment or style.get("display") == "none" or style.get("visibility") == "hidden"


def _is_filled(style: Declarations) -> bool:
    fill = style.get("background-color") or style.get("background", "")
    return fill not in NO_FILL and not is_white(_colour(fill))


def _points(size: str) -> float:
    """A size that is not absolute is taken to be legible."""
    if absolute := SIZE.fullmatch(size):
        return float(absolute[1]) * (0.75 if absolute[2] == "px" else 1)
    return Look().points


def _colour(value: str) -> Colour | None:
    if rgb := RGB.fullmatch(value):
        return int(rgb[1]), int(rgb[2]), int(rgb[3])
    digits = value.removeprefix("#")
    return WHITE if value == "white" else from_hex("".join(d * 2 for d in digits) if len(digits) == 3 else digits)
