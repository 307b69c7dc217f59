"""What a citation says, and what the matcher answers."""

from dataclasses import dataclass
from typing import NamedTuple

from halachot.matching.choice import Choice
from halachot.matching.wording import Statement

_SHOWN_WORDS = 6


class Said(NamedTuple):
    """The names are those of a citation's fields."""

    proposition: str
    passage: str = ""
    pinpoint: str = ""  # paragraph numbers, parted by spaces
    sequel: str = ""
    nearby: str = ""
    unjudged: str = ""


@dataclass(frozen=True, slots=True)
class Match:
    halacha_id: int | None
    score: float  # of the nearest halacha, from 0 to 1
    agrees: bool = True  # false when the proposition is about the rule but says the opposite
    shared: str = ""  # a few of the words that made the match, or the sentence if it is not the citation's own
    among: tuple[int, ...] = ()  # the halachot that a negative or an unread discussion is narrowed to
    is_touched: bool = False  # it is only spoken of with no verdict, in the paragraph that `shared` holds
    rules: str = ""  # see Profile.rules_adopted


def match_of(choice: Choice, said: Statement) -> Match:
    score = round(min(choice.score, 1.0), 3)
    if not choice.is_clear:
        return Match(None, score)
    common = list({word.concept: word for word in said.words if word.concept in choice.nearest.bag}.values())
    weightiest = sorted(common, key=lambda word: -word.weight)[:_SHOWN_WORDS]
    shared = ", ".join(word.text for word in common if word in weightiest)
    return Match(choice.nearest.id, score, choice.nearest.agrees(said), shared)
