"""Which decisions a ruling reviews, and what it did with them."""

import datetime
import re
from dataclasses import dataclass

from citations.mentions import Mention
from citations.parsing.caption import Caption
from citations.parsing.keys import number_of, split_key
from citations.parsing.numbers import without_month
from citations.parsing.results import read_result
from citations.parsing.stages import OPENING, STATEMENT, Stages, read_stages
from citations.terms import UNSETTLING, Form, Kind, Outcome
from citations.text.plain import Plain

_BY_LEAVE = re.compile(r"^(?:רע|בר[עמש])|רשות\s?(?:ה?ערעור|לערער)|דיון\s?נוסף")  # or a further hearing
_STAY = re.compile("עיכוב|לעכב|סעד זמני")  # or interim relief
_MERITS = re.compile("ערעור|לערער|עתיר|ערר")  # an appeal or a petition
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


def read_history(text: str, caption: Caption, mentions: list[Mention]) -> list[Review]:
    """The decisions under review, then the earlier stages of the litigation."""
    own = {_case_of(key) for key in caption.keys}
    opening = [m for m in mentions if m.form is Form.FULL and m.start < caption.end + OPENING + STATEMENT]
    others = [mention for mention in opening if _case_of(mention.key) not in own]
    stages = read_stages(text, caption, others)
    if not (stages.reviewed or stages.earlier or stages.unnumbered):
        return []
    outcome, words = _result(text, caption, stages)
    reviews: dict[str, Review] = {}
    if stages.unnumbered and not stages.reviewed:
        named = stages.unnumbered
        reviews[""] = Review("", named.venue, named.date, outcome, words, parties=caption.party_names)
    for mention in stages.reviewed:
        reviews.setdefault(_case_of(mention.key), _review(mention, others, outcome, words))
    for stage in stages.earlier:
        inferred, doubtful = _outcome_below(stage.fate, outcome)
        told = "" if inferred is Outcome.UNDECIDED else " ".join(f"{stage.words} … {words}".split()).strip(" …")
        reviews.setdefault(_case_of(stage.mention.key), _review(stage.mention, others, inferred, told, doubtful))
    return list(reviews.values())


def _case_of(key: str) -> str:
    """One ruling may name a case under two types, and a committee's with its month and without."""
    return without_month(number_of(key))


def _review(mention: Mention, others: list[Mention], outcome: Outcome, words: str, doubtful: bool = False) -> Review:
    """With all that the opening's mentions of this case give: the caption may have the date and the body the type."""
    same = [other for other in others if _case_of(other.key) == _case_of(mention.key)]
    fullest = max(same, key=lambda other: (not other.key.startswith("|"), bool(split_key(other.key)[1])))
    venue = next((other.venue for other in same if other.venue), "")
    dated = next((other.cited_date for other in same if other.cited_date), None)
    return Review(fullest.key, venue, dated, outcome, words, doubtful)


def _outcome_below(fate: Outcome, result: Outcome) -> tuple[Outcome, bool]:
    """What is left of an earlier decision, and whether that is in doubt.

    `fate` is what the decision under review did to it, and `result` what this ruling does to that one.
    """
    if fate in UNSETTLING:
        is_restored = result is Outcome.REVERSED
        return (Outcome.UNDECIDED, False) if is_restored else (fate, True)  # a passing account may omit a reservation
    if result in UNSETTLING:
        return result, fate is not Outcome.AFFIRMED
    return Outcome.UNDECIDED, False


def _result(text: str, caption: Caption, stages: Stages) -> tuple[Outcome, str]:
    only_a_stay = _STAY.search(stages.subject) and not _MERITS.search(stages.subject)
    if only_a_stay or caption.kind is Kind.INTERIM:
        return Outcome.UNDECIDED, ""
    further_hearing = "נוסף" in stages.subject or any(key.startswith("דנ") for key in caption.keys)
    by_leave = further_hearing or _BY_LEAVE.search(" ".join((*caption.keys[:1], stages.subject))) is not None
    outcome, words = read_result(Plain(text[caption.end :]).text, by_leave=by_leave, further_hearing=further_hearing)
    joined_appeals = len(caption.keys) > 1 and len({_case_of(mention.key) for mention in stages.reviewed}) > 1
    if outcome is Outcome.REVERSED and joined_appeals and not _SEVERAL.search(words):
        return Outcome.PARTLY_REVERSED, words  # it is not known which of them was allowed
    return outcome, words
