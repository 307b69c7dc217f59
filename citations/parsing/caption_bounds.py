"""Where a ruling's caption ends, and the title that ends it."""

import re

from citations.terms import Kind

_LONGEST = 30_000  # characters; a caption may list hundreds of parties
_HEAD = 1500

ROLE = r"ה?(?:מבקש|משיב|מערער|עותר|עורר|תובע|נתבע|נאשם|נאשמ|מאשימ)(?:ים|ות|ת|ה)?"  # applicant, respondent, appellant...
VERSUS = r"(?<![^\s-])נ\s?ג\s?ד(?![^\s:-])|(?<=[א-ת])נגד(?=\s?המשיב)|נגד(?=המשיב)"
# "Before:", "the panel:", "chair of the committee:".
PANEL_LABEL = (
    r"""(?<![א-ת])(?:[בל]פני(?:\s?:|(?=\s(?:כב|ה?שופט|ה?רשמ|ה?רשם|עו"ד|ה?יו"ר|הרכב)))"""
    r"""|(?:בהרכב|(?:הרכב|חברי|יו"ר)\sהוו?עדה)\s?:)"""
)
_TITLE = (
    r"(?:(?P<interim>החלטת[\s-]ביניים)|(?P<decision>ה\s?ח\s?ל\s?ט\s?ה)"
    r"|(?P<judgment>פ\s?ס\s?ק[\s-]{0,3}ד\s?י\s?ן|גזר[\s-]דין|הכרעת[\s-]דין))"
)
_TITLE_LINE = re.compile(
    rf"^ ?(?:טיוט[הת][ -]+)?{_TITLE}"
    r"(?: (?:ו?(?:חלקית?|משלימה|משלים|מתוקנת|מתוקן|סופית|החלטה|צו[^\n]{0,12})|ב(?:ערר|בקשה)[^\n.]{0,40}))?"
    r"(?: ?[(-] ?[^\n]{1,25})?:?$",
    re.MULTILINE,
)
# In a ruling that is one long line the title is told from "appeal against a judgment of..." by its neighbours.
_TITLE_IN_LINE = re.compile(
    rf"(?=[הפג])(?<!\sעל\s)(?<!מתן\s)(?<!\sשל\s)(?<!גד\s)(?<![\s(][ובלה])(?<!\sו[בלה]){_TITLE}"
    r"(?![םןתו](?![א-ת]{2})|\s?(?:של\s|מיום|בתיק|שני?תנ?[הן]|בית[\s-]|ב?בית[\s-]ה?משפט\sה))"
)
_OPENS_AS_CAPTION = re.compile(rf"{PANEL_LABEL}|{ROLE}(?:\s[0-9,-]+)?\s?:|^-?\s?נ\s?ג\s?ד\s?-?$", re.MULTILINE)
_LABELLED_LINE = re.compile(rf"\n(?:{PANEL_LABEL}|{ROLE}(?:\s[0-9,-]+)?\s?:|-?\s?נ\s?ג\s?ד\s?-?\n)")
_FORUM_OR_DOCKET = re.compile(r"בית[\s-]ה?(?:משפט|דין)|ועדת\sה?ערר|[0-9][/-][0-9]")
_VERSUS = re.compile(f"(?=נ)(?:{VERSUS})")
_PROSE = re.compile(r"^[^\n]{160}|^[^\n]{45,}[א-ת)0-9]{2}\.$", re.MULTILINE)


def find_title(text: str) -> re.Match[str] | None:
    marker = _OPENS_AS_CAPTION.search(text, 0, _HEAD)
    in_lines = text.find("\n", 0, _HEAD * 3) >= 0
    title = _TITLE_LINE.search(text, 0, _LONGEST if marker else _HEAD) if in_lines else None
    if title and (marker or not _PROSE.search(text, 0, title.start())):
        return title if _FORUM_OR_DOCKET.search(text, 0, _HEAD) else None
    if marker is None:
        return None
    versus = _VERSUS.search(text, marker.start(), _HEAD * 2)
    title = _TITLE_IN_LINE.search(text, (versus or marker).end(), _HEAD * 3)
    return title if title and text.count("\n", 0, title.start()) < 3 else None


def kind_of(title: re.Match[str]) -> Kind:
    return Kind(next(kind for kind in Kind if title[kind.value]))


def caption_end(text: str) -> int:
    """0 for a text that has no caption."""
    title = find_title(text)
    if title and not _LABELLED_LINE.search(text, title.end(), title.end() + 120):  # a title may also head the caption
        return title.end()
    prose = _PROSE.search(text, title.end() if title else 0, _HEAD * 3)
    end = prose.start() if prose else min(len(text), _HEAD)
    if title or _OPENS_AS_CAPTION.search(text, 0, end):
        return end
    return end if prose and _FORUM_OR_DOCKET.search(text, 0, end) and _is_letterhead(text[:end]) else 0


def _is_letterhead(lines: str) -> bool:
    return re.match(r"\s?(?:מדינת ישראל\s)?ב?(?:בית[ -]ה?משפט|ועדת ה?ערר)[^.]*\n", lines) is not None
