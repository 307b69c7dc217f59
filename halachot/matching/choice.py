"""Choose the one halacha of a precedent that some words are about, or none.

The right halacha may not be stored, so the nearest one must also beat the ruling's other sentences.
"""

from collections.abc import Sequence
from typing import NamedTuple

from halachot.matching.candidates import Profile
from halachot.matching.concepts import Bag, count_weighty
from halachot.matching.rivals import RivalPassages

FLOOR = 0.3
SURE = 0.5  # from here a halacha need only lead; below, it must dominate
DOMINANCE = 1.4
_NEGATIVE_FLOOR = 0.15  # lower, since a negative spends most of its words on the objection
_CROWDED = 0.28  # another sentence that fits this well leaves any loose fit in doubt
_SIBLING_MARGIN = 0.08
_RIVAL_ALLOWANCE = 0.05  # a ruling repeats its own rule, so another sentence may come this far ahead
_PINPOINT_BONUS = 0.1
_FEWEST_SHARED = 3  # concepts, for a link that may approve


class Choice(NamedTuple):
    nearest: Profile
    score: float
    weighty: int  # shared concepts that are not stock words
    is_clear: bool


class Chooser:
    """For one citation, whose pinpoint holds the numbers of the paragraphs that it names."""

    def __init__(self, halachot: Sequence[Profile], text: RivalPassages, pinpoint: tuple[str, ...]) -> None:
        self.halachot, self.text, self._pinpoint = halachot, text, pinpoint

    def choose(self, said: Bag, negative: bool = False, least: float = 0.0) -> Choice:
        (score, nearest), *others = self._ranked(said)
        second = others[0][0] if others else 0.0
        weights = [weight for concept, weight in said.items() if concept in nearest.bag]
        weighty = count_weighty(weights)
        if negative:  # it may name its rule by one word
            is_enough = score >= _NEGATIVE_FLOOR and nearest.count_telling(said) > 0
        else:
            is_enough = score >= FLOOR and len(weights) >= _FEWEST_SHARED and (score >= SURE or weighty >= 2)
        choice = Choice(nearest, score, weighty, is_clear=is_enough and score >= least and _leads(score, second))
        if choice.is_clear and self._has_rival(said, choice, negative):
            return choice._replace(is_clear=False)
        return choice

    def is_pinpointed(self, halacha: Profile) -> bool:
        return halacha.span is not None and self._bonus(halacha.span[0]) > 0

    def is_used_elsewhere(self, concept: str) -> bool:
        """Whether a halacha or another sentence of the ruling has it, or may have since the text is not stored."""
        is_in_halacha = any(concept in halacha.quote.bag or halacha.span is None for halacha in self.halachot)
        return is_in_halacha or any(self.text.fits({concept: 1.0}, 0))

    def _ranked(self, said: Bag) -> list[tuple[float, Profile]]:
        """The best first. An application that is not clearly ahead of a general rule gives way to it."""
        scored = [(one.score(said) + _PINPOINT_BONUS * self.is_pinpointed(one), one) for one in self.halachot]
        scored.sort(key=lambda pair: -pair[0])
        general = [(score, one) for score, one in scored if one.is_general]
        if general and general[0][0] >= SURE and not _leads(scored[0][0], general[0][0]):
            return general
        return scored

    def _has_rival(self, said: Bag, choice: Choice, negative: bool) -> bool:
        """Whether a sentence that no stored halacha quotes fits the words too well."""
        span, score = choice.nearest.span, choice.score
        if span is None and score < SURE:
            return True  # with no text to compare, a loose fit may be to a rule that is not stored
        near_bar = score + _RIVAL_ALLOWANCE
        loose_bar = score - _RIVAL_ALLOWANCE if negative else min(score / DOMINANCE, _CROWDED)
        far_bar = near_bar if score >= SURE else loose_bar
        if far_bar >= 1:
            return False
        for fit in self.text.fits(said, far_bar - (_PINPOINT_BONUS if self._pinpoint else 0)):
            rival = fit.score + self._bonus(fit.start)
            if rival <= far_bar or (rival <= near_bar and fit.weighty < min(2, choice.weighty)):
                continue
            if not span or self.text.paragraph(fit.start) != self.text.paragraph(span[0]):
                return True
            # The halacha's own paragraph gives its facts and reasons, which is what a negative takes issue with.
            if rival > near_bar and (not negative or (fit.score >= SURE and fit.weighty >= 2)):
                return True
        return False

    def _bonus(self, offset: int) -> float:
        return _PINPOINT_BONUS if self._pinpoint and self.text.paragraph(offset).number in self._pinpoint else 0.0


def _leads(score: float, second: float) -> bool:
    return second <= (score - _SIBLING_MARGIN if score >= SURE else score / DOMINANCE)
