"""What a citation says besides its docket: parties, reporter, pinpoint, date and declared alias."""

import re
from dataclasses import dataclass
from datetime import date

from citations import vocabulary
from citations.parsing.dates import CIVIL_DATE, HEBREW_DATE, read_date
from citations.vocabulary import any_of

_WORDS = vocabulary.load("case_names")
_REACH = 450  # no citation runs longer after its number

_NAME_END = rf"{any_of(_WORDS['after_a_name'])}(?![א-ת\"'])"
# A dot belongs to a name only in initials, and brackets only around a few words that are no remark or date.
_NAME_WORD = (
    r"(?:(?:\w{1,3}\.(?=[^\W\d])|[^\W\d]\.|(?<=\.)[א-ת]{2}\."
    r"|[א-ת]{2}\.(?=\s[א-ת]{2}\.)|(?<=\.\s)[א-ת]{2}\.|[^\s,;:.()\[\]]++)++"
    r"|\((?!להלן|לא\s?פורסם|טרם|פורסם|ניתן|נבו|ה?שופט|כב|ראו|שם|[^()]{0,20}תש\w?\")"
    r"(?:[^()0-9]{1,30}\)|[0-9]{4}\)(?=\sבע\"מ)))"
)
_NAME_GOES_ON = rf"(?:\s(?!{_NAME_END}){_NAME_WORD})"
# "X נ' Y", perhaps after the letter of a sub-file or "in the matter of".
_PARTIES = re.compile(
    r"(?:\s?-\s?[א-ת]'(?=\s))?[\s,:-]{0,3}(?:בעניי?ן\s)?"
    rf"(?P<first>(?!(?!שם\sטוב|על\s?-){_NAME_END}){_NAME_WORD}"
    rf"""(?:(?:,?\s|\.\s?(?=נ'))(?!נ['."]|נגד\s|כי\s|נקבע|השופט|כבוד\s|כב'){_NAME_WORD}){{0,17}}+)"""
    r"""\s?(?:נ['."]\s?|נגד\s|(?<=נ')\s|v\.\s)"""  # "versus"
    rf"(?P<second>{_NAME_WORD}{_NAME_GOES_ON}{{0,13}}+)"
)
_REST_OF_NAME = re.compile(
    rf"(?:(?:,\s(?!ו?{_NAME_END})|\s(?:על|את)\s(?!ה?פסק|ה?החלט)){_NAME_WORD}{_NAME_GOES_ON}{{0,6}}+){{1,2}}+"
)
# "Was filed against", "argues against": a sentence, and no pair of parties.
_PROSE = re.compile(r"הוגש|מופנ|מכוו[ןנ]|טענ|טוע[ןנ]|הגיש|נפתח|התנהל|מתנהל|נגד\s(?:ה?פסק|ה?החלט|גזר)")
# A paragraph or a page: 12, 12א, or a Hebrew numeral such as י"ב.
_PLACE_NAME = r"""(?:[0-9]{1,4}[א-ת]?(?![0-9]|[./][0-9])|[א-ת]{1,2}"[א-ת]|[א-ת]'|[א-צ][א-ט]?(?=\s?[,;.()-]|\sל))"""
_PLACES = rf"{_PLACE_NAME}(?:(?:\s?-\s?|,\s?(?=[0-9])|\sו-?){_PLACE_NAME}){{0,8}}"
# "Of the opinion of Justice (ret.) X".
_OPINION = r"(?:\s(?:לפסק[\s-]ה?די|לחוות[\s-]דע|להחלט)(?:[^,;:.()\[\]]|\((?:בדימ|כת)[^()]{1,12}\)){0,70}+(?![א-ת]))?"
# "Of the Law": then the section is not the ruling's.
_OF_A_STATUTE = r"\s?(?:\(\w{1,2}\)\s?){0,4}ל(?:חוק|תקנ|פקוד|תוספת)"
PINPOINT = (
    rf"(?:ב?(?:פי?סק(?:ה|אות)|פס'|סעי(?:ף|פים)|ס')\s?(?P<paragraphs>(?>{_PLACES}))(?!{_OF_A_STATUTE})"
    rf"|ב?(?:עמ'|עמוד(?:ים)?)\s?{_PLACES}){_OPINION}"
)
# "Of 1.2.2020", "given on ...".
_DATED = (
    r"(?:מיום|מתאריך|ש?ני(?:תן|תנה)\s(?:ביום|בתאריך|ב-))\s?"
    rf"(?:{HEBREW_DATE}(?:[\s,(]{{1,2}}{CIVIL_DATE}\)?)?|{CIVIL_DATE})"
)
# One more piece of a citation: brackets, a pinpoint, a reporter, a date, "above", "unpublished", or an alias.
_ELEMENT = re.compile(
    r"[\s,-]{0,3}(?:"
    r"(?P<brackets>[(\[](?:[^()\[\]]|\([^()]{0,30}\)){1,160}+[)\]])"
    rf"|{PINPOINT}"
    r"""|(?:פ"ד|פד"י|פ"מ|פד"ע|תק-[א-ת]{2,4})\s?[א-ת0-9"']{1,6}\s?,?(?:\(\s?\w{1,2}\s?\))?,?\s?[0-9]{1,4}"""
    r"(?:\s?[,-]\s?[0-9]{1,4}(?![0-9]|[./][0-9])){0,4}"  # a reporter's volume and pages
    rf"|(?P<dated>{_DATED}|(?<=,\s){CIVIL_DATE})"
    r"""|הנ"ל|לעיל|(?:לא|טרם)\s?פורסם|פורסם\sבנבו|וה(?:אסמכתאות|הפניות)\s(?:\S+\s)?שם"""
    r"|[;(]?\s?(?P<declared>להלן[^();]{2,60})(?=[);])"
    r")"
)
# Brackets that belong to the citation open with a date, a place of publication, a judge, a pinpoint or an alias.
_OF_THE_CITATION = re.compile(
    rf"""[(\[]\s?(?:[0-9]{{4}}\s?[)\],;]|{CIVIL_DATE}|{HEBREW_DATE}|(?:לא|טרם)\s?פורס[םמ]|פורס[םמ]|נבו|אר"ש|תקדין"""
    r"""|ני(?:תן|תנה)\s|מיום|(?:(?:פסק|גזר)[\s-]ה?דין|פס"ד|ה?החלטה)\s(?:מיום|ניתן|ניתנה)|ו?להלן"""
    r"""|כב(?:'|וד)|ה?שופט|ה?נשיא|פ"ד|ב?פי?סק(?:ה|אות)\s|ב?עמ'|ה?תש\w?"\w\))"""
)
# "Hereafter (also): X".
_ALIAS = re.compile(r"להלן(?:\sגם|\sבהתאמה|\sיחד|\sביחד)?\s?[:,-]?\s?(?:גם:?\s)?([^();\[\]]{2,70})")
_LATE_ALIAS = re.compile(r"(?:(?!\.\s)[^\n]){0,120}?(?P<declared>להלן\W{1,4}(?:עניי?ן|הלכת|פרשת)\s[^();,.]{2,40}+)\)?")
_ALIAS_BREAK = re.compile(r"\sאו\s|,\s?|\s/\s")  # "or"
_IN_BRACKETS = re.compile(PINPOINT)
_PINPOINT_BEFORE = re.compile(  # "in paragraph 4 of (the judgment in)"
    rf"(?:פי?סק(?:ה|אות)|פס'|סעי(?:ף|פים))\s?(?P<paragraphs>{_PLACES})\s"
    r"(?:(?:ל|של\s)(?:פסק[\s-]ה?די|חוות[\s-]דע|ה?החלט)[^,;:.()\[\]\n]{0,50}\s(?:ש?ב-?)|ל-?|ש?ב-?|של\s)$"
)
_NOT_ITS_DATE = re.compile("להלן|הוגש|ערעור|בקש|דיון|אושר|בוטל|נדח")  # filed; an appeal or motion; heard; upheld
_RANGE = re.compile(r"([0-9]+)\s?-\s?([0-9]+)|([0-9]+[א-ת]?|[א-ת\"]+)")
_ON_DAY = r"(?:(?:[מב]יום|[מב]תאריך)\s?|ב-)"
_DATE_BEFORE = re.compile(
    rf"(?:מיום|מתאריך|ני(?:תן|תנה)\sביום)\s?({CIVIL_DATE})(?:,?\s?\([^()]{{1,70}}\))?,?\s?(?:ב-?|בתיק\s|במסגרת\s|\(ב?)$"
)
_DOCUMENT = re.compile(  # a ruling, or else a paper or a sitting in the file
    r"""(?P<ruling>פסקי?[\s-]?ה?די|פס"ד|החלט[הת]|גזר[\s-]ה?די|הכרעת)"""
    r"|בקש[הת]|תגוב[הת]|הודע[הת]|פרוטוקול|דיון|ישיב[הת]|תצהיר|כתב\s|סיכומי|שומ[הת]|חוות"
)
# ", decision on a motion of 1.2.2020"; or, after "the decision that was given in X", "on 1.2.2020".
_DECISION_AFTER = re.compile(
    rf"""[\s,(-]{{1,3}}ה?(?:החלט[הת]|פסק[\s-]ה?די[ןנ]|פס"ד)[^.;()]{{0,60}}?[\s(]{_ON_DAY}?({CIVIL_DATE})"""
)
_ON_DAY_AFTER = re.compile(rf",?\s{_ON_DAY}({CIVIL_DATE})")
# "The transcript in", "the response in".
_PAPER_BEFORE = re.compile(r"(?:פרוטוקול|הדיון|תגוב[הת]|תצהיר|כתב|סיכומי|הודעת)[^.,;()]{0,25}\sב-?$")


@dataclass(slots=True)
class Details:
    end: int
    sides: tuple[str, ...] = ()
    cited_date: date | None = None
    pinpoint: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


def read_full(text: str, outer_start: int, start: int, limit: int) -> Details:
    """The details of the citation that opens at `outer_start`, read from `start` and never past `limit`."""
    limit = min(limit, start + _REACH)
    details = Details(start)
    _read_parties(text, details, limit)
    _read_elements(text, details, limit)
    if not details.aliases:
        _read_late_alias(text, details, limit)
    if details.cited_date is None:
        details.cited_date = _date_before(text, outer_start) or _date_after(text, outer_start, details.end, limit)
    elif not details.sides and _PAPER_BEFORE.search(text, max(0, outer_start - 40), outer_start):
        details.cited_date = None  # "the transcript in ע"א 1/20 of 1.2.2020" dates no decision
    return details


def read_short(text: str, start: int, limit: int) -> Details:
    details = Details(start)
    _read_elements(text, details, min(limit, start + _REACH))
    return details


def pinpoint_before(text: str, floor: int, start: int) -> tuple[str, ...]:
    """The paragraphs named just before the citation that opens at `start`."""
    found = _PINPOINT_BEFORE.search(text, max(floor, start - 100), start)
    return _paragraphs(found["paragraphs"]) if found else ()


def _read_parties(text: str, details: Details, limit: int) -> None:
    parties = _PARTIES.match(text, details.end, limit)
    if parties is None:
        return
    is_a_sentence = "נגד" in parties[0] and _PROSE.search(parties[0])
    if not is_a_sentence:
        details.sides = (_tidy(parties["first"].removesuffix("נ'")), _tidy(parties["second"]))
        details.end = parties.end()


def _tidy(name: str) -> str:
    return name.replace("\n", " ").strip(" -")


def _read_elements(text: str, details: Details, limit: int) -> None:
    while element := _ELEMENT.match(text, details.end, limit) or _rest_of_name(text, details, limit):
        if brackets := element["brackets"]:
            if not _OF_THE_CITATION.match(brackets):
                return
            _read_brackets(brackets, details)
        elif element["paragraphs"]:
            details.pinpoint += _paragraphs(element["paragraphs"])
        elif element["dated"]:
            details.cited_date = details.cited_date or read_date(element["dated"])
        elif element["declared"]:
            details.aliases += _aliases(element["declared"])
        details.end = element.end()


def _rest_of_name(text: str, details: Details, limit: int) -> re.Match[str] | None:
    """A comma or a preposition may stand inside the respondent's name, if the citation plainly goes on after it."""
    if not details.sides or not text.endswith(details.sides[1], 0, details.end):
        return None
    rest = _REST_OF_NAME.match(text, details.end, limit)
    element = _ELEMENT.match(text, rest.end(), limit) if rest else None
    if not rest or not element or element["dated"]:
        return None
    ends_in_a_remark = element["brackets"] and not _OF_THE_CITATION.match(element["brackets"])
    if not rest[0].startswith(",") and not ends_in_a_remark:
        details.sides = (details.sides[0], details.sides[1] + rest[0].replace("\n", " "))
    return element


def _read_late_alias(text: str, details: Details, limit: int) -> None:
    """A case's name that is declared further on in the same sentence, past words that fit no usual form."""
    if text.find("להלן", details.end, min(limit, details.end + 130)) < 0:  # spares the slow search
        return
    late = _LATE_ALIAS.match(text, details.end, limit)
    titles_of_its_own = 0 if details.sides else 1  # a further "v." is another case's, and so is the alias
    if late and late[0].count(" נ' ") <= titles_of_its_own:
        details.aliases, details.end = _aliases(late["declared"]), late.end()


def _read_brackets(brackets: str, details: Details) -> None:
    if details.cited_date is None:
        other = _NOT_ITS_DATE.search(brackets)
        details.cited_date = read_date(brackets[: other.start()] if other else brackets)
    pinpoint = _IN_BRACKETS.search(brackets) if "ס" in brackets else None  # every word for a paragraph has a ס
    if pinpoint and pinpoint["paragraphs"]:
        details.pinpoint += _paragraphs(pinpoint["paragraphs"])
    details.aliases += _aliases(brackets)


def _aliases(words: str) -> tuple[str, ...]:
    declared = _ALIAS.search(words)
    if declared is None:
        return ()
    names = (name.strip(' \n".:-') for name in _ALIAS_BREAK.split(declared[1]))
    return tuple(name for name in names if len(name) > 1 and name != "בהתאמה")


def _paragraphs(places: str) -> tuple[str, ...]:
    """Every paragraph of a list or a range. Hebrew writes a range in either direction."""
    found: list[str] = []
    for one, other, single in _RANGE.findall(re.sub(r"\sו-?", ",", places)):
        if single:
            found.append(single.replace('"', ""))
        else:
            low, high = sorted((int(one), int(other)))
            found += map(str, range(low, high + 1) if high - low <= 30 else (low, high))
    return tuple(found)


def _date_before(text: str, start: int) -> date | None:
    """The date of "the judgment of 1.2.2020 in ע"א ...", but not that of a motion or a hearing in the file."""
    dated = _DATE_BEFORE.search(text, max(0, start - 110), start)
    if dated is None:
        return None
    return read_date(dated[1]) if _follows_a_ruling(text, dated.start(), 200) else None


def _date_after(text: str, start: int, end: int, limit: int) -> date | None:
    """The date of a decision that the words around a citation single out. An undated one may mean any in its docket."""
    if described := _DECISION_AFTER.match(text, end, limit):
        return read_date(described[1])
    dated = _ON_DAY_AFTER.match(text, end, limit)
    return read_date(dated[1]) if dated and _follows_a_ruling(text, start, 60) else None


def _follows_a_ruling(text: str, at: int, reach: int) -> bool:
    """Whether the last document that is named before this place is a ruling, and not a paper or a sitting."""
    documents = list(_DOCUMENT.finditer(text, max(0, at - reach), at))
    return bool(documents and documents[-1]["ruling"])
