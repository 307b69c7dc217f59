"""Which decisions a ruling reviews, and what it did with them. None is left standing unless it is seen to be."""

import datetime
import re
from dataclasses import dataclass, replace

from citations.mentions import Mention
from citations.parsing import litigants
from citations.parsing.account import dated_in_account, is_further_hearing, named_in_account, rank_of
from citations.parsing.caption import Caption
from citations.parsing.keys import level_of, number_of, split_key
from citations.parsing.numbers import without_month
from citations.parsing.results import MOTION_WITHIN, read_result
from citations.parsing.stages import OPENING, STATEMENT, EarlierStage, Stages, read_stages
from citations.terms import UNSETTLING, Form, Kind, Level, Outcome
from citations.text.plain import Plain

_BY_LEAVE = re.compile(r"^(?:רע|בר[עמש])|רשות\s?(?:ה?ערעור|לערער)|דיון\s?נוסף")  # or a further hearing
_STAY = re.compile("עיכוב|לעכב|סעד זמני")  # or interim relief
_MERITS = re.compile("ערעור|לערער|עתיר|ערר")  # an appeal or a petition
_SEVERAL = re.compile("ערעורים|עררים|עתירות|בקשות|פסקי")  # the result speaks of the appeals in the plural
_SEVERAL_APPEALS = re.compile(r"(?:^|שני\s|שתי\s|לפני\S*\s|[.:]\s)(?:ערעורים|עתירות)")  # "before us are two appeals"
_COURT_APPEAL = re.compile("עמנ|עעמ|ברמ|ר?ע[אפ]")
_PROCEEDING_BELOW = re.compile("עתיר|ערר")  # a petition, or an appeal to a committee
_OWN_PROCEEDING = re.compile("ערעור|בקש|כנ[וה]|בעינ[וה]")  # the appeal, the application; or the decision "stands"
_FIRST_WORDS = 200  # characters of a decision, which say what it is about


@dataclass(frozen=True, slots=True)
class Review:
    key: str
    venue: str
    date: datetime.date | None
    outcome: Outcome
    words: str  # the ruling's own words that give the outcome
    doubtful: bool = False  # the outcome is inferred, and not stated; if it is `undecided`, it is not told
    parties: str = ""  # the ruling's own, where they must show that the decision is of its litigation


def read_history(text: str, caption: Caption, mentions: list[Mention]) -> list[Review]:
    """The decisions under review, then the earlier stages of the litigation."""
    own = {_case_of(key) for key in caption.keys}
    others = [mention for mention in mentions if mention.form is Form.FULL and _case_of(mention.key) not in own]
    opening = [mention for mention in others if mention.start < caption.end + OPENING + STATEMENT]
    stages = read_stages(text, caption, opening)
    presumed = _place_account(named_in_account(text, caption, others), caption, stages)
    under_review = {_case_of(mention.key) for mention in stages.reviewed + presumed}
    unnumbered = None if under_review else stages.unnumbered or dated_in_account(text, caption)
    if not (under_review or stages.earlier or unnumbered):
        return []
    outcome, words = _result(text, caption, stages.subject, len(under_review))
    reviews: dict[str, Review] = {}
    if unnumbered:
        reviews[""] = Review("", unnumbered.venue, unnumbered.date, outcome, words, parties=caption.party_names)
    for mention in stages.reviewed:
        reviews.setdefault(_case_of(mention.key), _review(mention, opening, outcome, words))
    for mention in presumed:
        # It is certain only as the one decision named, and once the stored decision proves to have the same parties.
        is_certain = len(under_review) == 1 and level_of(mention.key) and litigants.name_keys(caption.party_names)
        review = _review(mention, opening, outcome, words, doubtful=outcome in UNSETTLING and not is_certain)
        date = review.date or (stages.unnumbered.date if stages.unnumbered else None)
        reviews.setdefault(_case_of(mention.key), replace(review, date=date, parties=caption.party_names))
    for stage in stages.earlier:
        inferred, doubtful = _outcome_below(stage.fate, outcome)
        told = "" if inferred is Outcome.UNDECIDED else " ".join(f"{stage.words} … {words}".split()).strip(" …")
        reviews.setdefault(_case_of(stage.mention.key), _review(stage.mention, opening, inferred, told, doubtful))
    return list(reviews.values())


def read_outcome(text: str, caption: Caption) -> tuple[Outcome, str]:
    """What a ruling does to whichever decision it reviews, and the words that say so."""
    return _result(text, caption, read_stages(text, caption, []).subject, 1)


def is_next_instance(lower: int, higher: int) -> bool:
    """No appeal goes straight from a committee or a magistrates' court to the Supreme Court."""
    return higher < Level.SUPREME or lower not in (Level.COMMITTEE, Level.MAGISTRATE)


def _place_account(named: list[Mention], caption: Caption, stages: Stages) -> list[Mention]:
    """Returns those that are presumed to be under review, and adds those of the forums below them to the stages."""
    known = {_case_of(mention.key) for mention in stages.reviewed + [stage.mention for stage in stages.earlier]}
    highest = max((level_of(mention.key) for mention in stages.reviewed + named), default=Level.UNKNOWN)
    presumed = []
    for mention in named:
        if _case_of(mention.key) in known:
            continue
        level = level_of(mention.key)
        may_be_joined = len(caption.keys) > 1 or mention.start < caption.end + OPENING
        if level < highest or not is_next_instance(level, rank_of(caption)):
            stages.earlier.append(EarlierStage(mention, Outcome.UNDECIDED, ""))
        elif may_be_joined or not stages.reviewed:
            presumed.append(mention)
    return presumed


def _case_of(key: str) -> str:
    """One ruling may name a case under two types, and a committee's with its month and without."""
    return without_month(number_of(key))


def _review(mention: Mention, others: list[Mention], outcome: Outcome, words: str, doubtful: bool = False) -> Review:
    """With all that the opening's mentions of this case give: the caption may have the date and the body the type."""
    same = [other for other in others if _case_of(other.key) == _case_of(mention.key)] or [mention]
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
    return Outcome.UNDECIDED, result is Outcome.AFFIRMED and fate is Outcome.UNDECIDED


def _result(text: str, caption: Caption, subject: str, decisions: int) -> tuple[Outcome, str]:
    """`subject` says what the proceeding is, and `decisions` is how many it reviews."""
    only_a_stay = _STAY.search(subject) and not _MERITS.search(subject)
    if only_a_stay or caption.kind is Kind.INTERIM:
        return Outcome.UNDECIDED, ""
    body = Plain(text[caption.end :]).text
    further_hearing = "נוסף" in subject or any(map(is_further_hearing, caption.keys))
    by_leave = further_hearing or _BY_LEAVE.search(" ".join((*caption.keys[:1], subject))) is not None
    outcome, words = read_result(body, by_leave=by_leave, further_hearing=further_hearing)
    if outcome is Outcome.UNREAD and caption.kind is Kind.DECISION and _is_on_a_motion(body):
        return Outcome.UNDECIDED, ""
    # Of joined appeals, it is not known which one a result in the singular is about.
    are_joined = len(caption.keys) > 1 or _SEVERAL_APPEALS.search(body, 0, _FIRST_WORDS)
    is_of_one = are_joined and decisions > 1 and not _SEVERAL.search(words)
    if outcome is Outcome.REVERSED and is_of_one:
        return Outcome.PARTLY_REVERSED, words
    if outcome is Outcome.AFFIRMED and (is_of_one or _tells_of_proceeding_below(words, caption)):
        return Outcome.UNREAD, words
    return outcome, words


def _tells_of_proceeding_below(dismissal: str, caption: Caption) -> bool:
    """In a court's appeal, "the petition was dismissed" is what happened below, and no result."""
    is_appeal = any(_COURT_APPEAL.match(key) for key in caption.keys)
    return is_appeal and _PROCEEDING_BELOW.search(dismissal) is not None and not _OWN_PROCEEDING.search(dismissal)


def _is_on_a_motion(body: str) -> bool:
    """Whether a decision opens with a motion within the proceeding. A stay or an extension, say."""
    return MOTION_WITHIN.search(body, 0, _FIRST_WORDS) is not None
