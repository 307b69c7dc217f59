"""Patterns for the marks of a caption, in plain text: its labels and its title. And what no caption has: prose."""

import re

from citations import vocabulary
from citations.terms import Kind
from citations.vocabulary import any_of

WORDS = vocabulary.load("captions")

ROLE = rf"ה?{any_of(WORDS['roles'])}(?:/?(?:ים|ות|ת|ה|ם))?"
# A role with what narrows it: המשיבים 1-3, המערער ב-ע"א 9001/20, המשיבה והמערערת שכנגד.
_QUALIFIER = (
    rf"""(?:ו?-?[0-9][0-9,/-]*|[א-ת]+/[0-9/-]+|מס'|ו?{ROLE}|ה?פורמ[א-ת]+|שכנגד|ו?ב-?[א-ת".]+|\([^()\n]{{1,20}}\)|-)"""
)
QUALIFIED_ROLE = rf"ו?{ROLE}(?: (?!בשם){_QUALIFIER}){{0,20}}"
VERSUS = r"(?<![^\s-])נ\s?ג\s?ד(?![^\s:-])|(?<=[א-ת])נגד(?=\s?המשיב)|נגד(?=המשיב)"  # "against", also spaced or glued
VERSUS_LINE = r"[ -]*(?:נ ?ג ?ד|נ')[ :-]*"
# "Before:", "the panel:", "chair of the committee:".
PANEL_LABEL = (
    r"""(?<![א-ת])(?:(?:[בל]פני\s)?(?:בהרכב|ה?הרכב(?:(?:\sכב'|\sכבוד)?\sהשופטים)?|(?:הרכב|חברי|יו"ר|יושבת?\sראש)\s(?:הוו?עדה|ועדת\sהערר))\s?:"""
    r"""|[בל]פני(?:\s?:|(?=\n|$)|(?=\s(?:כב|ה?שופט|ה?רשמ|ה?רשם|עו"ד|ה?יו"ר|הרכב|ה?נשיא|סג[ןנ]))))"""
)
# What the proceeding is, which follows the last respondent: "appeal against", "petition for", "date of hearing".
SUBJECT = (
    r"(?<!ועדת\s)(?<!\sה)(?<!\sל)(?:ערעור(?:ים)?|ערר(?:ים)?|בקש(?:ה|ות)|עתיר(?:ה|ות))"
    r"\s(?:על|ל\S+|דחופה|כנגד|נגד|מטעם|וערעור|ובקשה)"
    r"|בקש(?:ת|ות)\s?רשות|(?<![א-ת])בקש[הת]\s|(?:הודעה|תגובה|למתן)\s|דיון\sנוסף\s|תארי(?:ך|כי)\s?ה?(?:ישיב|דיון)|מועד\sהדיון"
)
FORUM = r"בית[\s-]ה?(?:משפט|דין)|ו?ועדת\sה?(?:ערר|משנה\sלעררים)"  # a court, a tribunal, an appeals committee
TITLE = (  # interim decision; decision; judgment, sentence or verdict
    r"(?:(?P<interim>החלט[הת][\s-]ביניים)|(?P<decision>ה\s?ח\s?ל\s?ט\s?ה)"
    r"|(?P<judgment>(?:פ\s?ס\s?ק|ג\s?ז\s?ר|ה\s?כ\s?ר\s?ע\s?ת)[\s-]{0,3}(?:ה\s?)?ד\s?י\s?ן))"
)

_TITLE_LINE = re.compile(rf"[\s<]*(?:(?:טיוט[הת]|נימוקי|תמצית|המשך)[\s-]+)?{TITLE}(?![א-ת])(?P<rest>.{{0,90}})")
_OF_ANOTHER_RULING = re.compile(r"\s(?:של|מיום|קמא|ש?ני?תנ?[הן]|בית|ז[הו]|נשוא|מושא)(?![א-ת])")  # "of", "dated", "this"
_NUMBERED = re.compile(r"\s?(?:\(?[0-9]{1,3}\s?[.)](?![0-9])|\.[0-9]{1,3}|[א-ת][.)]\s)")
_SENTENCE_END = re.compile(r"""(?:[א-ת]{2}|[0-9)\]"₪])\s?[.?!]["')]?\s?$""")
_MOST_WORDS = 14  # a longer line is prose even without a full stop


def title_of(line: str) -> Kind | None:
    """The kind that a line announces, whatever follows its first words: פסק דין בערעור ובערעור שכנגד."""
    title = _TITLE_LINE.fullmatch(line)
    if title is None or _OF_ANOTHER_RULING.match(title["rest"]):
        return None
    is_sentence = len(title["rest"].split()) > 2 and _SENTENCE_END.search(line)
    return None if is_sentence else kind_of(title)


def kind_of(title: re.Match[str]) -> Kind:
    return next(kind for kind in Kind if title[kind.value])


def is_numbered(line: str) -> bool:
    return _NUMBERED.match(line) is not None


def is_prose(line: str) -> bool:
    """A sentence, as against a name, a label or a heading."""
    words = len(line.split())
    leads_on = words > 5 and line.rstrip().endswith(":") and not line.lstrip().startswith("בשם")
    return words > _MOST_WORDS or leads_on or (words > 1 and ends_sentence(line))


def ends_sentence(line: str) -> bool:
    return _SENTENCE_END.search(line[-8:]) is not None
