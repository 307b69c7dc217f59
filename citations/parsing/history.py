"""Which decisions a ruling reviews, and what it did with them."""

import datetime
import re
from dataclasses import dataclass

from citations.mentions import Mention
from citations.parsing.caption import Caption
from citations.parsing.keys import level_of, split_key
from citations.parsing.plain import Plain
from citations.parsing.results import read_result
from citations.terms import Form, Level, Outcome

_OPENING = 1200  # characters of the body in which a ruling says what it reviews

# "An appeal against the judgment", "a further hearing of the judgment", "a petition against the decision".
_REVIEWS = re.compile(
    r"(?:ערעור|לערער|ערר|עתיר[הת]|בקש[הת]|(?P<further>דיון\s?נוסף))[^.]{0,110}?"
    r"(?:(?:על|נגד|כלפי)\s?|\sב(?=פסק|החלט))(?:שתי\s|שני\s)?(?:ה?פסקי?[\s-]?ה?די|פס\"ד|ה?החלט|גזר[\s-]?ה?די|הכרעת)"
)
_SENTENCE_END = re.compile(r"(?<=[א-ת)0-9]{2})\.(?:\s|$)|\n(?=בשם|תאריך|[0-9]+\.)")
_NEXT_STAGE = re.compile(r"ערעור|ערר\s|עתיר|בגדר|במסגרת[וה]|על\s?(?:פסק|גזר|הכרעת|החלט)")
_AUTHORITY = re.compile(r"ראו|הלכ[הת]|נקבע|בהסתמך|לאור|בעקבות")  # a case that is cited, not reviewed


@dataclass(frozen=True, slots=True)
class Review:
    key: str
    venue: str
    date: datetime.date | None
    outcome: Outcome
    words: str  # the ruling's own words that give the outcome


def read_history(text: str, caption: Caption, mentions: list[Mention]) -> list[Review]:
    """The decisions under review, then the earlier stages of the litigation, whose outcome is undecided."""
    own = {split_key(key)[0] for key in caption.keys}
    others = [
        mention
        for mention in mentions
        if mention.form is Form.FULL
        and mention.start < caption.end + _OPENING * 2
        and split_key(mention.key)[0] not in own
    ]
    reviewed, earlier, further = _stages(text, caption, others)
    if not reviewed:
        return []
    outcome, words = read_result(Plain(text[caption.end :]).text, Plain(text[: caption.end]).text, further)
    if outcome is Outcome.REVERSED and (len(caption.keys) > 1 or len({_number(m) for m in reviewed}) > 1):
        outcome = Outcome.REVERSED if re.search("ערעורים|עררים|עתירות|פסקי", words) else Outcome.PARTLY_REVERSED
    reviews: dict[str, Review] = {}
    for mention in reviewed + earlier:
        same = [other for other in others if _number(other) == _number(mention)]
        named = next((other for other in same if not other.key.startswith("|")), mention)
        result = (outcome, words) if mention in reviewed else (Outcome.UNDECIDED, "")
        venue = next((other.venue for other in same if other.venue), "")
        key = next((other.key for other in same if split_key(other.key) == (named.key, venue)), named.key)
        dated = next((other.cited_date for other in same if other.cited_date), None)
        reviews.setdefault(_number(mention), Review(key, venue, dated, *result))
    return list(reviews.values())


def _number(mention: Mention) -> str:
    return mention.key.partition("|")[2]


def _stages(text: str, caption: Caption, mentions: list[Mention]) -> tuple[list[Mention], list[Mention], bool]:
    reviewed: list[Mention] = []
    earlier: list[Mention] = []
    further = False
    for start, end in (0, caption.end), (caption.end, caption.end + _OPENING):
        plain = Plain(text[start : end + (_OPENING if start else 0)])
        statement = _REVIEWS.search(plain.text)
        if statement is None or start + plain.start(statement.start()) > end:
            continue
        further = further or bool(statement["further"]) or "דיון נוסף" in statement[0]
        stop = _SENTENCE_END.search(plain.text, statement.end())
        first, last = (start + plain.end(at) for at in (statement.end(), stop.start() if stop else len(plain.text)))
        named = _in_litigation(text, first, [m for m in mentions if first <= m.start < last], caption.level)
        direct = 0 if reviewed else _directly_reviewed(text, first, named)
        reviewed += named[:direct]
        earlier += named[direct:]
    return reviewed, earlier, further


def _in_litigation(text: str, start: int, mentions: list[Mention], level: Level) -> list[Mention]:
    named = []
    for mention in mentions[:20]:
        if _AUTHORITY.search(text, start, mention.outer_start) or level_of(mention.key) > level > Level.UNKNOWN:
            break
        named.append(mention)
        start = mention.end
    return named


def _directly_reviewed(text: str, start: int, named: list[Mention]) -> int:
    """How many of the dockets come before the sentence moves on to the stage below."""
    for count, mention in enumerate(named):
        if _NEXT_STAGE.search(text, start, max(start, mention.outer_start - 12)) and (
            count or "בגדר" in text[start : mention.start]
        ):
            return count
        start = mention.end
    return len(named)
