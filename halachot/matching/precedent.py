"""Choose the one halacha of a precedent that a citing proposition is about, or none.

The right halacha may not be stored, so the nearest one must also beat the ruling's other sentences.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from citations.passages import names_subject, without_savings
from citations.text.plain import Span
from halachot.matching.concepts import Bag, count_weighty, covered, objections
from halachot.matching.lexicon import FREQUENT_WEIGHT, Word
from halachot.matching.rivals import RulingText
from halachot.matching.wording import Statement, breaks_off, fault, reverses, statement, substitutes

_FLOOR = 0.3
_FAINT = 0.1  # a fit below this is chance
_NEGATIVE_FLOOR = 0.15  # lower, since a negative spends most of its words on the objection
_NAMED = 0.25  # the share of a rule that a discussion of it repeats
_COPIED = 0.8  # the share that a quote and its copy each have of the other
_SURE = 0.5  # from here a halacha need only lead; below, it must dominate
_DOMINANCE = 1.4
_CROWDED = 0.28  # another sentence that fits this well leaves any loose fit in doubt
_SIBLING_MARGIN = 0.08
_RIVAL_ALLOWANCE = 0.05  # a ruling repeats its own rule, so another sentence may come this far ahead
_PINPOINT_BONUS = 0.1
_FEWEST_SHARED = 3  # concepts, for a link that may approve
_SUBJECT_CONCEPTS = 3
_SUBJECT_STRESS = 2
_SHOWN_WORDS = 6


@dataclass(frozen=True, slots=True)
class Candidate:
    id: int
    rule: str
    quote: str
    span: Span | None  # of the quote in the precedent's text


@dataclass(frozen=True, slots=True)
class Match:
    halacha_id: int | None
    score: float  # of the nearest halacha, from 0 to 1
    agrees: bool = True  # false when the proposition is about the rule but says the opposite
    shared: str = ""  # a few of the words that made the match
    among: tuple[int, ...] = ()  # the halachot that an unread discussion is narrowed to, when it fits several


class _Halacha:
    def __init__(self, candidate: Candidate) -> None:
        self.id, self.span = candidate.id, candidate.span
        self.rule, self.quote = statement(candidate.rule), statement(candidate.quote)
        self.bag = self.rule.bag | self.quote.bag
        # A Hebrew rule opens with its subject, which is what tells a narrow rule from its broad sibling.
        subject = [c for c, weight in self.rule.bag.items() if weight > FREQUENT_WEIGHT and c in self.quote.bag]
        stress = {concept: self.rule.bag[concept] * _SUBJECT_STRESS for concept in subject[:_SUBJECT_CONCEPTS]}
        self._stressed_rule, self._stressed_quote = self.rule.bag | stress, self.quote.bag | stress

    def score(self, said: Bag) -> float:
        """The geometric mean of the proposition's share that it explains, and its own share that is repeated."""
        of_rule = covered(self._stressed_rule, said)
        # It is the rule that gets approved, so the quote can only do so much for it.
        repeated = max(of_rule, min(covered(self._stressed_quote, said), 2 * of_rule))
        return (covered(said, self.bag) * repeated) ** 0.5

    def agrees(self, said: Statement) -> bool:
        if not reverses(self.rule, said):
            is_copy = min(covered(self.quote.bag, said.bag), covered(said.bag, self.quote.bag)) >= _COPIED
            return not (is_copy and self.quote.stance.denies != said.stance.denies and reverses(self.quote, said))
        # A clash with the rule alone comes of its phrasing, if the rule is faithful to a quote that does not clash.
        return not reverses(self.quote, said) and not fault(self.rule, self.quote)


class _Choice(NamedTuple):
    nearest: _Halacha
    score: float
    weighty: int  # shared concepts that are not stock words
    is_clear: bool


class Precedent:
    """A cited ruling with its halachot. The text is empty for a placeholder."""

    def __init__(self, text: str, candidates: Sequence[Candidate]) -> None:
        self._candidates = candidates
        self._text = RulingText(text, [candidate.span for candidate in candidates if candidate.span])

    def match(self, proposition: str, passage: str, pinpoint: tuple[str, ...], negative: bool) -> Match:
        if not self._candidates:
            return Match(None, 0.0)
        said = Statement(proposition)
        if negative:
            said, choice = self._attacked(said, proposition, passage, pinpoint)
        else:
            choice = self._adopted(said, pinpoint)
        score = round(min(choice.score, 1.0), 3)
        if not choice.is_clear:
            return Match(None, score)
        return Match(choice.nearest.id, score, choice.nearest.agrees(said), _shared(said.words, choice.nearest.bag))

    def match_unread(self, proposition: str, passage: str, pinpoint: tuple[str, ...]) -> Match:
        """An unread discussion may be about several rules, so it is narrowed only to all those that it names."""
        match = self.match(proposition, passage, pinpoint, negative=True)
        said = Statement(proposition).bag
        named = {halacha.id for halacha in self._halachot if _is_named(halacha, said)}
        if match.halacha_id is not None:
            if named <= {match.halacha_id}:
                return match
            named.add(match.halacha_id)
        return Match(None, match.score, among=tuple(sorted(named)))

    @cached_property
    def _halachot(self) -> list[_Halacha]:
        return [_Halacha(candidate) for candidate in self._candidates]

    def _adopted(self, said: Statement, pinpoint: tuple[str, ...]) -> _Choice:
        choice = self._choose(said.bag, pinpoint, negative=False)
        quote, span = choice.nearest.quote, choice.nearest.span
        # The same words about another thing are another rule, unless the judge points at this one's paragraph.
        if choice.is_clear and substitutes(said, quote) and not breaks_off(said, quote):
            return choice._replace(is_clear=bool(span and self._bonus(span[0], pinpoint)))
        return choice

    def _attacked(
        self, said: Statement, proposition: str, passage: str, pinpoint: tuple[str, ...]
    ) -> tuple[Statement, _Choice]:
        """By the negative's own words, or else its pinpoint, the sentences around it, or the facts it recalls."""
        choice = self._choose(said.bag, pinpoint, negative=True)
        if choice.is_clear or self._is_pinpointed(said.bag, choice.nearest, pinpoint):
            return said, choice._replace(is_clear=True)
        around = Statement(without_savings(passage))
        wider = self._choose(around.bag, pinpoint, negative=True)
        is_named = _count_telling(said.bag, wider.nearest) > 0
        if wider.is_clear and self._hints_at(said.bag, wider.nearest) and (is_named or not names_subject(proposition)):
            return around, wider
        return said, choice._replace(is_clear=self._recalls_facts(said.bag, choice.nearest))

    def _recalls_facts(self, said: Bag, halacha: _Halacha) -> bool:
        """Whether a negative retells the paragraph that holds this halacha alone: "there the permit was short"."""
        if not halacha.span or not _count_telling(said, halacha) or halacha.score(said) < _FAINT:
            return False
        home = self._text.paragraph(halacha.span[0])
        housed = [other for other in self._halachot if other.span and self._text.paragraph(other.span[0]) == home]
        if housed != [halacha] or not self._hints_at(said, halacha):
            return False
        return {self._text.paragraph(fit.start) for fit in self._text.fits(said, _FLOOR) if fit.weighty >= 2} == {home}

    def _is_pinpointed(self, said: Bag, halacha: _Halacha, pinpoint: tuple[str, ...]) -> bool:
        """Whether a pinpoint holds this halacha alone, and the words point nowhere else."""
        pointed = [other for other in self._halachot if other.span and self._bonus(other.span[0], pinpoint)]
        return pointed == [halacha] and self._hints_at(said, halacha) and not any(self._text.fits(said, _FLOOR))

    def _choose(self, said: Bag, pinpoint: tuple[str, ...], negative: bool) -> _Choice:
        scores = [h.score(said) + (self._bonus(h.span[0], pinpoint) if h.span else 0) for h in self._halachot]
        score, second, *_ = sorted([*scores, 0.0], reverse=True)
        nearest = self._halachot[scores.index(score)]
        weights = [weight for concept, weight in said.items() if concept in nearest.bag]
        weighty = count_weighty(weights)
        if negative:  # it may name its rule by one word
            is_enough = score >= _NEGATIVE_FLOOR and _count_telling(said, nearest) > 0
        else:
            is_enough = score >= _FLOOR and len(weights) >= _FEWEST_SHARED and (score >= _SURE or weighty >= 2)
        leads = second <= (score - _SIBLING_MARGIN if score >= _SURE else score / _DOMINANCE)
        choice = _Choice(nearest, score, weighty, is_clear=is_enough and leads)
        return (
            choice._replace(is_clear=False)
            if choice.is_clear and self._has_rival(said, pinpoint, choice, negative)
            else choice
        )

    def _has_rival(self, said: Bag, pinpoint: tuple[str, ...], choice: _Choice, negative: bool) -> bool:
        """Whether a sentence that no stored halacha quotes fits the proposition too well."""
        span, score = choice.nearest.span, choice.score
        if span is None and score < _SURE:
            return True  # with no text to compare, a loose fit may be to a rule that is not stored
        near_bar = score + _RIVAL_ALLOWANCE
        loose_bar = score - _RIVAL_ALLOWANCE if negative else min(score / _DOMINANCE, _CROWDED)
        far_bar = near_bar if score >= _SURE else loose_bar
        if far_bar >= 1:
            return False
        for fit in self._text.fits(said, far_bar - (_PINPOINT_BONUS if pinpoint else 0)):
            rival = fit.score + self._bonus(fit.start, pinpoint)
            if rival <= far_bar or (rival <= near_bar and fit.weighty < min(2, choice.weighty)):
                continue
            if not span or self._text.paragraph(fit.start) != self._text.paragraph(span[0]):
                return True
            # The halacha's own paragraph gives its facts and reasons, which is what a negative takes issue with.
            if rival > near_bar and (not negative or (fit.score >= _SURE and fit.weighty >= 2)):
                return True
        return False

    def _hints_at(self, said: Bag, halacha: _Halacha) -> bool:
        """Whether a proposition leans to this halacha at least as much as to any other, and not to two."""
        others = [other.score(said) for other in self._halachot if other is not halacha]
        return max(others, default=0) < _FAINT or max(others) <= halacha.score(said) / _DOMINANCE

    def _bonus(self, offset: int, pinpoint: tuple[str, ...]) -> float:
        return _PINPOINT_BONUS if pinpoint and self._text.paragraph(offset).number in pinpoint else 0.0


def _is_named(halacha: _Halacha, said: Bag) -> bool:
    """Whether a text, however long, repeats enough of a rule to be speaking of it."""
    return _count_telling(said, halacha) >= 2 and covered(halacha.rule.bag, said) >= _NAMED


def _count_telling(said: Bag, halacha: _Halacha) -> int:
    """How many weighty concepts a negative shares with a halacha, apart from those that would object to any rule."""
    return count_weighty(said[concept] for concept in (said.keys() & halacha.bag) - objections())


def _shared(words: Sequence[Word], concepts: Bag) -> str:
    """The weightiest words in common, in the proposition's order."""
    common = list({word.concept: word for word in words if word.concept in concepts}.values())
    weightiest = sorted(common, key=lambda word: -word.weight)[:_SHOWN_WORDS]
    return ", ".join(word.text for word in common if word in weightiest)
