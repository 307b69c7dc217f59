"""Which decisions a ruling says that it reviews, and which earlier stages of the litigation it names."""

import datetime
import re
from dataclasses import dataclass, field

from citations.mentions import Mention
from citations.parsing import litigants
from citations.parsing.caption import Caption
from citations.parsing.dates import CIVIL_DATE, HEBREW_DATE, read_date
from citations.parsing.keys import level_of
from citations.parsing.venues import PLACE, committee_venue, known_venue
from citations.terms import Level, Outcome
from citations.text.plain import Plain

OPENING = 700  # characters of the body in which a ruling says what it reviews
STATEMENT = 900  # and the longest that it takes to say it
_MOST_DOCKETS = 80  # in one statement

# "An appeal against the judgment", "a further hearing of the judgment", "a stay of execution of the decision".
_REVIEWS = re.compile(
    r"(?:ערעור|לערער|ערר|עתיר[הת]|בקש[הת]|דיון\s?נוסף|משיג)[^.\n]{0,110}?"
    r"(?:(?:על|נגד|כלפי|ביצועו?(?:\sשל)?|ביטול[וה]?(?:\sשל)?)\s?|\sב(?=פסק|החלט))(?:שתי\s|שני\s)?"
    r"(?:ה?פסקי?[\s-]?ה?די|פס\"ד|ה?החלט|גזר[\s-]?ה?די|הכרעת)"
)
_STATEMENT_END = re.compile(r"(?<=[א-ת)0-9]{2})\.(?:\s|$)|\n(?=בשם|תאריך|[0-9]+\.)|\sבשם\s")  # or "for", "date"
# "In which", "an appeal", "which dismissed", "which allowed".
_STAGE_BELOW = re.compile(r"(?<![א-ת])(?:ש?בגדר|ש?במסגרת[וה]|ש?ב[וה]\s|ה?ערעור|ש?דחה|ש?קיבל|ש?נדח|ש?התקבל)")
# "See", "held", "relied on", "according to", "contrary to": a case that is cited, not reviewed.
_AUTHORITY = re.compile(
    r"ראו[\s:]|הלכ[הת]|נקבע|נפסק|סמ[כך]|סתמ[כך]|בסס|לאור|בעקבות|בהתאם|בניגוד|בדומה|לפי\s|על[\s-]פי|אימ[צץ]|יישמ|סט(?:ה|תה)\s"
    r"|\sכי\s|\s(?:את|על|של)\s$"
)
_DISMISSED = re.compile(r"(?<![א-ת])[וש]?(?:נדח|דח[הת]|אישר|אושר)")  # or "upheld"
_ALLOWED = re.compile(r"(?<![א-ת])[וש]?(?:התקבל|נתקבל|קיבל|ביטל|בוטל)")  # or "set aside"
_IN_PART = re.compile("חלקי|בחלק|עונש|גזר")  # or as to the sentence
# A forum whose decisions a library may hold. A local committee and an appraiser are none.
_FORUM = re.compile(r"(?P<committee>ועדת\sה?(?:ערר|משנה))|בית[\s-]ה?משפט|ביהמ\"ש")
_SEAT = re.compile(rf"(?<![א-ת])ב?-?({PLACE})")
_DATE = re.compile(f"{CIVIL_DATE}|{HEBREW_DATE}")


@dataclass(frozen=True, slots=True)
class Unnumbered:
    """A decision that is named by its forum and its date alone."""

    venue: str
    date: datetime.date


@dataclass(frozen=True, slots=True)
class EarlierStage:
    mention: Mention
    fate: Outcome  # what the decision under review is said to have done to it
    words: str  # that say so


@dataclass(slots=True)
class Stages:
    reviewed: list[Mention] = field(default_factory=list)
    earlier: list[EarlierStage] = field(default_factory=list)
    unnumbered: Unnumbered | None = None
    subject: str = ""  # the words that say what the proceeding is


def read_stages(text: str, caption: Caption, mentions: list[Mention]) -> Stages:
    """From the caption's statement, and from the body's first. `mentions` are those of other cases' dockets."""
    stages = Stages()
    for start, end, reach in (0, caption.end, 0), (caption.end, caption.end + OPENING, STATEMENT):
        plain = Plain(text[start : end + reach])
        statement = _REVIEWS.search(plain.text)
        if statement is None or start + plain.start(statement.start()) > end:
            continue
        stop = _STATEMENT_END.search(plain.text, statement.end())
        stop_at = stop.start() if stop else len(plain.text)
        first, last = start + plain.end(statement.end()), start + plain.end(stop_at)
        stages.subject = stages.subject or plain.text[max(0, statement.start() - 12) : statement.end()]
        stages.unnumbered = stages.unnumbered or _unnumbered(plain.text[statement.end() : stop_at])
        named = [mention for mention in mentions if first <= mention.start < last]
        _sort_dockets(text, first, named[:_MOST_DOCKETS], caption, stages)
    return stages


def _sort_dockets(text: str, start: int, mentions: list[Mention], caption: Caption, stages: Stages) -> None:
    """The dockets of one statement are under review until it moves on to the stage below."""
    depth = 0  # how many stages below the decision under review
    named_in_caption = bool(stages.reviewed)
    fate, words = Outcome.UNDECIDED, ""
    for mention in mentions:
        between = text[start : mention.outer_start]
        is_of_higher_forum = level_of(mention.key) > caption.level > Level.UNKNOWN
        if is_of_higher_forum or _AUTHORITY.search(between) or _is_between_others(mention, caption):
            return
        if below := _STAGE_BELOW.search(between):
            depth += 1
            words = text[start + below.start() : mention.end]
            fate = _fate(between) if depth == 1 else Outcome.UNDECIDED
        if depth == 0 and not named_in_caption:
            stages.reviewed.append(mention)
        else:
            stages.earlier.append(EarlierStage(mention, fate, words))
        start = mention.end


def _fate(words: str) -> Outcome:
    """From "in which the appeal against ... was dismissed". Words that go both ways say nothing."""
    dismissed, allowed = _DISMISSED.search(words), _ALLOWED.search(words)
    if bool(dismissed) == bool(allowed):
        return Outcome.UNDECIDED
    if dismissed:
        return Outcome.AFFIRMED
    return Outcome.PARTLY_REVERSED if _IN_PART.search(words) else Outcome.REVERSED


def _is_between_others(mention: Mention, caption: Caption) -> bool:
    """A case whose parties are named, and are not this ruling's, is another litigation."""
    return litigants.share_a_word(mention.parties, caption.party_names) is False


def _unnumbered(statement: str) -> Unnumbered | None:
    """From what follows "an appeal against the decision": "of the Haifa appeals committee of 6.6.2021"."""
    forum = _FORUM.search(statement)
    if forum is None:
        return None
    below = _STAGE_BELOW.search(statement, forum.end())
    return forum_and_date(statement[: below.start()] if below else statement)


def forum_and_date(words: str) -> Unnumbered | None:
    forum, dated = _FORUM.search(words), _DATE.search(words)
    day = read_date(words[dated.start() :]) if dated else None
    if forum is None or day is None:
        return None
    seat = _SEAT.search(words, forum.end())
    place = known_venue(seat[1]) if seat else ""
    return Unnumbered(committee_venue(words, place) if forum["committee"] else place, day)
