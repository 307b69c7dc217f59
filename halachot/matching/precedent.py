"""Choose the one halacha of a precedent that a citing proposition is about, or none."""

from collections.abc import Sequence
from dataclasses import dataclass

from halachot.matching.wording import similarity


@dataclass(frozen=True, slots=True)
class Candidate:
    id: int
    rule: str
    quote: str
    span: tuple[int, int] | None  # of the quote in the precedent's text


@dataclass(frozen=True, slots=True)
class Match:
    halacha_id: int | None
    score: float
    agrees: bool = True  # false when the proposition is about the rule but says the opposite
    shared: str = ""  # a few of the words that made the match


class Precedent:
    def __init__(self, text: str, candidates: Sequence[Candidate]) -> None:
        self._text, self._candidates = text, candidates

    def match(self, proposition: str, passage: str, pinpoint: tuple[str, ...], negative: bool) -> Match:
        scores = [
            (max(similarity(proposition, c.rule), similarity(proposition, c.quote)), c.id) for c in self._candidates
        ]
        score, best = max(scores, default=(0.0, None))
        return Match(best if score >= 0.3 else None, score)
