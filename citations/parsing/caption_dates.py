"""The date on which a ruling was given: from its closing line, or else from its caption."""

import datetime
import re

from citations.parsing.dates import CIVIL_DATE, HEBREW_DATE, read_date

_DATE = rf"(?:{CIVIL_DATE}|{HEBREW_DATE})"
# "Given today" or "given on", with up to five words between: ניתן ותוקן היום, ניתנה בהעדר הצדדים ביום.
_CLOSING = re.compile(
    r"(?:ני?ת(?:ן|נ[הותן])|נחת(?:ם|מה))(?:,?\s?(?!ביום|בתאריך|היום)[א-ת\"]{2,12}(?![א-ת])){0,5}?,?"
    r"\s?(?:(?P<today>היום)|ביום|בתאריך)[^0-9]{0,70}?"
    rf"(?P<date>{HEBREW_DATE}(?:[^0-9]{{0,25}}{CIVIL_DATE})?|{CIVIL_DATE})"
)
_TODAY = re.compile(rf"(?<=[.\n])\s?היום,[^0-9]{{0,40}}{CIVIL_DATE}")
_LAST_LINES = 500  # characters
_LABELLED = re.compile(  # "date:", "date of the decision:", "given on"
    r"(?:^|(?<=\s))(?:תאריך(?:\s(?:מתן\s)?(?:ה?החלטה|פסק[\s-]הדין))?\s?[:\n]|^ני?ת(?:ן|נה)\s(?:ביום|בתאריך):?)\s?"
    rf"(?P<date>[^\n]{{0,40}}?{_DATE}[^\n]{{0,25}})",
    re.MULTILINE,
)
_ALONE = re.compile(rf"^\s?\(?(?:{HEBREW_DATE},?\s\(?)?{_DATE}\)?\s?$", re.MULTILINE)
# A date of something else: a hearing, the filing, a site visit, the decision under review.
_OTHER_EVENT = re.compile(r"ישיב|דיון|דיונים|הגש|סיור|מיום|על\s?(?:ה?פסק|ה?החלט|גזר)")


def read_ruling_date(text: str, body_start: int, caption: str) -> datetime.date | None:
    return _closing_date(text, body_start) or _caption_date(caption)


def _closing_date(text: str, body_start: int) -> datetime.date | None:
    """The last "given today". "Given on" also tells of other decisions, so it must open one of the last lines."""
    for closing in reversed(list(_CLOSING.finditer(text, body_start))):
        if text.endswith("ש", 0, closing.start()):  # "which was given"
            continue
        opens_line = closing.start() == 0 or text.endswith(("\n", ". "), 0, closing.start())
        if closing["today"] or (opens_line and len(text) - closing.end() < _LAST_LINES):
            return read_date(closing["date"])
    today = _TODAY.search(text, max(body_start, len(text) - _LAST_LINES))
    return read_date(today[0]) if today else None


def _caption_date(caption: str) -> datetime.date | None:
    if labelled := _LABELLED.search(caption):
        return read_date(labelled["date"])
    for alone in _ALONE.finditer(caption):
        above = caption[max(0, alone.start() - 60) : alone.start()]
        below = caption[alone.end() :].lstrip().partition("\n")[0]
        labels_from_below = below.endswith(":") and _OTHER_EVENT.search(below) and "תאריך" not in above
        next_is_its_value = _ALONE.match(caption[alone.end() :].lstrip().partition("\n")[2])
        if not _OTHER_EVENT.search(above) and (not labels_from_below or next_is_its_value):
            return read_date(alone[0])
    return None
