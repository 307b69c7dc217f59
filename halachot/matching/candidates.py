"""A halacha as the matcher reads it. What gets approved is the quote, so a citation is measured against that."""

from dataclasses import dataclass
from itertools import pairwise

from citations.text.plain import Span
from halachot.matching.clauses import touches
from halachot.matching.concepts import Bag, count_weighty, covered, objections
from halachot.matching.lexicon import FREQUENT_WEIGHT
from halachot.matching.polarity import denies_outright
from halachot.matching.wording import (
    CLOSE,
    Statement,
    changes_fact,
    likeness,
    plainly_reverses,
    reverses,
    statement,
    wording_fault,
)

_COPIED = 0.8  # the share that a quote and its copy each have of the other
_IN_ORDER = 0.7  # the share of a quote's pairs of neighbouring concepts that a repetition keeps
_FEWEST_PAIRS = 4
_SUBJECT_CONCEPTS = 3
_SUBJECT_STRESS = 2
_HELP_OF_SUMMARY = 2  # how many times its share of the quote a text may gain by repeating the summary


@dataclass(frozen=True, slots=True)
class CandidateHalacha:
    id: int
    rule: str
    quote: str
    span: Span | None  # of the quote in the precedent's text
    is_general: bool = True  # false when the quote only applies a rule to its case
    rules: tuple[frozenset[str], ...] = ()  # the concepts of each, when the quote joins several rules


class Profile:
    """The concepts of a halacha. Its summary adds other words for them, unless it visibly differs from the quote."""

    def __init__(self, candidate: CandidateHalacha) -> None:
        self.id, self.span, self.is_general = candidate.id, candidate.span, candidate.is_general
        self.quote = statement(candidate.quote or candidate.rule)
        self._rules = [{concept: self.quote.bag[concept] for concept in rule} for rule in candidate.rules]
        self.stated = statement(candidate.rule)
        self.summary = self.quote if wording_fault(candidate.rule, candidate.quote or candidate.rule) else self.stated
        self.bag = self.summary.bag | self.quote.bag
        # A Hebrew rule opens with its subject, which is what tells a narrow rule from its broad sibling.
        subject = [c for c, weight in self.summary.bag.items() if weight > FREQUENT_WEIGHT and c in self.quote.bag]
        stress = {concept: self.bag[concept] * _SUBJECT_STRESS for concept in subject[:_SUBJECT_CONCEPTS]}
        self._stressed_summary, self._stressed_quote = self.summary.bag | stress, self.quote.bag | stress

    def score(self, said: Bag) -> float:
        """The geometric mean of the proposition's share that it explains, and its own share that is repeated."""
        of_quote, of_summary = covered(self._stressed_quote, said), covered(self._stressed_summary, said)
        repeated = max(of_quote, min(of_summary, _HELP_OF_SUMMARY * of_quote))
        return (covered(said, self.bag) * repeated) ** 0.5

    def is_repeated(self, said: Statement) -> bool:
        """Whether a text, however long, holds the quote nearly word for word."""
        pairs = set(pairwise(self.quote.concepts))
        kept = pairs.intersection(pairwise(said.concepts))
        return len(kept) >= max(_FEWEST_PAIRS, _IN_ORDER * len(pairs))

    def agrees(self, said: Statement) -> bool:
        """A judge seldom cites a case for the opposite of its rule, so only a plain clash is believed."""
        if changes_fact(self.quote, said):
            return False
        if not reverses(self.quote, said):
            return True
        if likeness(self.quote, said) >= _COPIED and self.quote.stance.denies != said.stance.denies:
            return False
        # A clash that the summary does not share comes of the quote's phrasing.
        if not plainly_reverses(self.summary, said):
            return True
        return likeness(self.summary, said) < CLOSE and not denies_outright(self.summary.stance, said.stance)

    def rules_adopted(self, said: Bag) -> str:
        """The numbers of its rules that a text speaks of, as in "2". Empty when it speaks of all."""
        touched = [str(number) for number, rule in enumerate(self._rules, 1) if touches(said, rule)]
        return "" if len(touched) == len(self._rules) else "".join(touched) or "0"

    def count_telling(self, said: Bag) -> int:
        """How many weighty concepts a negative shares with it, apart from those that would object to any rule."""
        return count_weighty(said[concept] for concept in (said.keys() & self.bag) - objections())
