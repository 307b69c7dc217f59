"""The people of a caption: the parties of each side, and the panel."""

import re

from citations.parsing.caption_bounds import PANEL_LABEL, ROLE, VERSUS

_ROLE_LABEL = rf"(?<![א-ת])ו?{ROLE}(?:\s(?:[0-9]|ב[א-ת\"]+\s[0-9(]|ו?{ROLE}|ה?פורמ|שכנגד)[^:\n]{{0,90}})?\s?:"
_ROLE_LINE = rf"^{ROLE}$"
_COUNSEL = r"""בשם\s|ע"י\s|על[\s-]ידי\s|באמצעות\s|ב"כ\s"""  # "on behalf of", "by"
# What the proceeding is, which follows the last respondent: "appeal against", "petition for", "date of hearing".
SUBJECT = (
    r"(?<!ועדת\s)(?<!\sה)(?<!\sל)(?:ערעור(?:ים)?|ערר(?:ים)?|בקש(?:ה|ות)|עתיר(?:ה|ות))\s(?:על|ל\S+|דחופה|כנגד|נגד|מטעם|וערעור|ובקשה)"
    r"|בקש(?:ת|ות)\s?רשות|(?<![א-ת])בקש[הת]\s|(?:הודעה|תגובה)\s|תארי(?:ך|כי)\s?ה?(?:ישיב|דיון)|מועד\sהדיון"
)
_SIDE_END = re.compile(rf"{SUBJECT}|בשם\s|{PANEL_LABEL}|^(?:גוש|הנכס|בעניין|תאריך)", re.MULTILINE)
_LABEL = re.compile(rf"{_ROLE_LABEL}|{_ROLE_LINE}|^(?:בעניין|בענין|בין|ובין|לבין)\s?:", re.MULTILINE)
_VERSUS = re.compile(VERSUS)
_NAME_BREAK = re.compile(r"\n|(?<![^\s])[0-9]{1,3}\s?\.\s?(?![0-9])")
_NOT_NAME = re.compile(rf"""(?:{_COUNSEL}|,?\s?\(?(?:ת\.?"?ז|ח\.?"?פ)\.?\s?[0-9]).*""")
_PANEL = re.compile(PANEL_LABEL)
_PANEL_END = re.compile(rf"{_LABEL.pattern}|{VERSUS}|{SUBJECT}|[0-9]+[/-][0-9]", re.MULTILINE)
_MEMBER = re.compile(r"כב(?:'|וד)|שופט|נשיא|רשם|רשמת|עו\"ד|יו\"ר|יושב|חבר|שמאי|אדריכל|אינג'|מהנדס|נציג|מתכנ")
_HONOUR = re.compile(r"כב(?:'|וד)\s?")


def read_sides(caption: str) -> tuple[list[str], list[str]]:
    """The names of each side. Empty where the caption does not set one against the other."""
    versus = _VERSUS.search(caption)
    if versus is None:
        labels = [label for label in _LABEL.finditer(caption) if re.match(ROLE, label[0])]
        if len(labels) < 2:
            return [], []
        return _names(caption[labels[0].end() : labels[1].start()]), _names(_cut(caption[labels[1].end() :]))
    return _first_side(caption[: versus.start()]), _names(_cut(caption[versus.end() :]))


def read_panel(caption: str) -> str:
    label = _PANEL.search(caption)
    if label is None:
        return ""
    end = _PANEL_END.search(caption, label.end())
    lines = _HONOUR.sub("\n", caption[label.end() : end.start() if end else None]).split("\n")
    members = [line.strip(" ,;:") for line in lines if line.strip(" ,;:")]
    return "; ".join([member for member in members if _MEMBER.search(member)] or members[:3])


def _first_side(before: str) -> list[str]:
    """The names after the first label, or else above a label that is set under them."""
    label = _LABEL.search(before)
    if label and (names := _names(before[label.end() :])):
        return names
    lines = before[: label.start() if label else None].strip(" \n-").split("\n")
    count = 1
    while count < len(lines) and re.match(r"(?!1\s?\.)[0-9]+\s?\.", lines[-count]):
        count += 1
    return _names("\n".join(lines[-count:])) if len(lines) > 1 else []


def _cut(after: str) -> str:
    end = _SIDE_END.search(after)
    return after[: end.start() if end else None]


def _names(side: str) -> list[str]:
    parts = _NAME_BREAK.split(_VERSUS.sub("\n", _LABEL.sub("\n", side)))
    names = (_NOT_NAME.sub("", part).strip(" ,;:-_") for part in parts)
    return list(dict.fromkeys(name for name in names if re.search("[א-תA-Za-z]{2}", name)))
