"""The later stages of a case, as a publisher notes them above the ruling."""

import datetime
from dataclasses import dataclass

from citations import vocabulary
from citations.parsing.caption import Caption
from citations.parsing.dates import read_date
from citations.parsing.dockets import find_dockets
from citations.parsing.keys import number_of
from citations.parsing.publisher import NOTE, AdditionKind, additions
from citations.terms import Level, Outcome
from citations.text.plain import Plain

_WORDS = vocabulary.load("publisher")["notes"]
_LEVELS = {forum: Level[level.upper()] for level, forums in _WORDS["forums"].items() for forum in forums}
_NEXT_INSTANCE = {Level.COMMITTEE: Level.DISTRICT, Level.MAGISTRATE: Level.DISTRICT, Level.DISTRICT: Level.SUPREME}


@dataclass(frozen=True, slots=True)
class LaterAppeal:
    key: str
    venue: str
    level: Level
    date: datetime.date | None
    outcome: Outcome
    is_judgment: bool  # and not a decision on the way to one
    doubtful: bool  # the outcome may be of a request for leave, or concern a stage in between
    words: str


def read_later_appeals(text: str, caption: Caption) -> list[LaterAppeal]:
    """One for each later docket. Notes on the ruling's own docket and on the stages before it are left out."""
    notes = (text[start:end] for start, end, kind in additions(text) if kind is AdditionKind.LATER_APPEAL)
    appeals = [appeal for note in notes if (appeal := _read_note(note, caption)) and _is_later(appeal, caption)]
    appeals.sort(key=lambda one: (one.outcome is not Outcome.UNDECIDED, one.is_judgment, one.date or datetime.date.min))
    return list({appeal.key: appeal for appeal in appeals}.values())


def _read_note(written: str, caption: Caption) -> LaterAppeal | None:
    words = Plain(written).text.strip()
    note = NOTE.match(words)
    docket = next(find_dockets(note["citation"]), None) if note else None
    if note is None or docket is None:
        return None
    result, level = note["result"] or "", _LEVELS[note["forum"]]
    outcomes = (Outcome(name) for name, signs in _WORDS["outcomes"].items() if any(sign in result for sign in signs))
    is_judgment = note["decision"] in _WORDS["judgments"]
    return LaterAppeal(
        key=docket.key,
        venue=docket.venue,
        level=level,
        date=read_date(result),
        outcome=next(outcomes, Outcome.UNDECIDED),
        is_judgment=is_judgment,
        doubtful=not is_judgment or _NEXT_INSTANCE.get(caption.level) is not level,
        words=words,
    )


def _is_later(appeal: LaterAppeal, caption: Caption) -> bool:
    is_own_docket = number_of(appeal.key) in map(number_of, caption.keys)
    is_earlier = bool(appeal.date and caption.date and appeal.date < caption.date)
    is_below = Level.UNKNOWN < appeal.level < caption.level
    return not (is_own_docket or is_earlier or is_below)
