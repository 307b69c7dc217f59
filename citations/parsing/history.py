"""Which decisions a ruling reviews, and what it did with them."""

import datetime
import re
from dataclasses import dataclass, field

from citations.mentions import Mention
from citations.parsing.caption import Caption
from citations.parsing.keys import level_of, number_of, split_key
from citations.parsing.names import GENERIC, name_of
from citations.parsing.results import read_result
from citations.terms import Form, Kind, Level, Outcome
from citations.text.plain import Plain

_OPENING = 700  # characters of the body in which a ruling says what it reviews
_STATEMENT = 900  # and the longest that it takes to say it

# "An appeal against the judgment", "a further hearing of the judgment", "a stay of execution of the decision".
_REVIEWS = re.compile(
    r"(?:ערעור|לערער|ערר|עתיר[הת]|בקש[הת]|דיון\s?נוסף|משיג)[^.\n]{0,110}?"
    r"(?:(?:על|נגד|כלפי|ביצועו?(?:\sשל)?|ביטול[וה]?(?:\sשל)?)\s?|\sב(?=פסק|החלט))(?:שתי\s|שני\s)?"
    r"(?:ה?פסקי?[\s-]?ה?די|פס\"ד|ה?החלט|גזר[\s-]?ה?די|הכרעת)"
)
_STATEMENT_END = re.compile(r"(?<=[א-ת)0-9]{2})\.(?:\s|$)|\n(?=בשם|תאריך|[0-9]+\.)|\sבשם\s")
_STAGE_BELOW = re.compile(r"(?<![א-ת])(?:ש?בגדר|ש?במסגרת[וה]|ש?ב[וה]\s|ה?ערעור|ש?דחה|ש?קיבל|ש?נדח)")  # "in which"
# "See", "held", "relied on", "according to", "contrary to": a case that is cited, not reviewed.
_AUTHORITY = re.compile(
    r"ראו[\s:]|הלכ[הת]|נקבע|נפסק|סמ[כך]|סתמ[כך]|בסס|לאור|בעקבות|בהתאם|בניגוד|בדומה|לפי\s|על[\s-]פי|אימ[צץ]|יישמ|סט(?:ה|תה)\s"
    r"|\sכי\s|\s(?:את|על|של)\s$"
)
_BY_LEAVE = re.compile(r"^(?:רע|בר[עמש])|רשות\s?(?:ה?ערעור|לערער)|דיון\s?נוסף")
_STAY = re.compile("עיכוב|לעכב|סעד זמני")
_SEVERAL = re.compile("ערעורים|עררים|עתירות|פסקי")  # the result speaks of the appeals in the plural


@dataclass(frozen=True, slots=True)
class Review:
    key: str
    venue: str
    date: datetime.date | None
    outcome: Outcome
    words: str  # the ruling's own words that give the outcome
    doubtful: bool = False  # the outcome is inferred, and not stated
    parties: str = ""  # only where the decision is named without its docket, and `key` is empty


@dataclass(slots=True)
class _Stages:
    reviewed: list[Mention] = field(default_factory=list)
    earlier: list[Mention] = field(default_factory=list)
    subject: str = ""  # the words that say what the proceeding is


def read_history(text: str, caption: Caption, mentions: list[Mention]) -> list[Review]:
    """The decisions under review, then the earlier stages of the litigation, whose outcome is undecided."""
    own = {number_of(key) for key in caption.keys}
    opening = [m for m in mentions if m.form is Form.FULL and m.start < caption.end + _OPENING + _STATEMENT]
    others = [mention for mention in opening if number_of(mention.key) not in own]
    stages = _stages(text, caption, others)
    result = _result(text, caption, stages) if stages.reviewed else (Outcome.UNDECIDED, "")
    reviews: dict[str, Review] = {}
    for named, (outcome, words) in (stages.reviewed, result), (stages.earlier, (Outcome.UNDECIDED, "")):
        for number in (number_of(mention.key) for mention in named):
            same = [mention for mention in others if number_of(mention.key) == number]
            fullest = max(same, key=lambda mention: (not mention.key.startswith("|"), bool(split_key(mention.key)[1])))
            venue = next((mention.venue for mention in same if mention.venue), "")
            dated = next((mention.cited_date for mention in same if mention.cited_date), None)
            reviews.setdefault(number, Review(fullest.key, venue, dated, outcome, words))
    return list(reviews.values())


def _result(text: str, caption: Caption, stages: _Stages) -> tuple[Outcome, str]:
    only_a_stay = _STAY.search(stages.subject) and not re.search("ערעור|לערער|עתיר|ערר", stages.subject)
    if only_a_stay or caption.kind is Kind.INTERIM:
        return Outcome.UNDECIDED, ""
    further_hearing = "נוסף" in stages.subject or any(key.startswith("דנ") for key in caption.keys)
    by_leave = further_hearing or _BY_LEAVE.search(" ".join((*caption.keys[:1], stages.subject))) is not None
    outcome, words = read_result(Plain(text[caption.end :]).text, by_leave=by_leave, further_hearing=further_hearing)
    several = len(caption.keys) > 1 and len({number_of(mention.key) for mention in stages.reviewed}) > 1
    if outcome is Outcome.REVERSED and several and not _SEVERAL.search(words):
        outcome = Outcome.PARTLY_REVERSED
    return outcome, words


def _stages(text: str, caption: Caption, mentions: list[Mention]) -> _Stages:
    stages = _Stages()
    for start, end, reach in (0, caption.end, 0), (caption.end, caption.end + _OPENING, _STATEMENT):
        plain = Plain(text[start : end + reach])
        statement = _REVIEWS.search(plain.text)
        if statement is None or start + plain.start(statement.start()) > end:
            continue
        stop = _STATEMENT_END.search(plain.text, statement.end())
        first, last = (start + plain.end(at) for at in (statement.end(), stop.start() if stop else len(plain.text)))
        stages.subject = stages.subject or plain.text[max(0, statement.start() - 12) : statement.end()]
        _sort_stages(text, first, [m for m in mentions if first <= m.start < last][:20], caption, stages)
    return stages


def _sort_stages(text: str, start: int, mentions: list[Mention], caption: Caption, stages: _Stages) -> None:
    """The dockets of one statement are under review until it moves on to the stage below."""
    direct = not stages.reviewed
    for mention in mentions:
        between = text[start : mention.outer_start]
        higher = level_of(mention.key) > caption.level > Level.UNKNOWN
        if higher or _AUTHORITY.search(between) or _between_others(mention, caption):
            return
        direct = direct and not _STAGE_BELOW.search(between)
        (stages.reviewed if direct else stages.earlier).append(mention)
        start = mention.end


def _between_others(mention: Mention, caption: Caption) -> bool:
    """A case whose parties are named, and are not this ruling's, is another litigation."""
    theirs = set(name_of(mention.parties)) - GENERIC - {"נ"}
    return bool(theirs and caption.party_names) and theirs.isdisjoint(name_of(caption.party_names))
