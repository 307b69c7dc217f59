"""Which of some halachot a sentence states, whether it quotes them or not, and whether it cites them or not."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from citations.text.plain import Plain
from citations.text.sentences import sentences_of
from halachot.matching import CandidateHalacha, wording_fault
from halachot.matching.concepts import Bag, bag, count_weighty, covered, possible_concepts, read
from halachot.matching.lexicon import Role, Word

SURE = 0.7  # the share of a rule's weight from which a sentence states it
LIKELY = 0.5
FAINT = 0.3  # below this, shared words are chance

_FEWEST_SHARED = 3  # concepts, of which two are more than stock words
_EXCERPT = 0.85  # the share of a sentence that a quote holds, when the sentence is a piece of it
_FEWEST_IN_EXCERPT = 6  # concepts


class RestatedRule(NamedTuple):
    halacha: CandidateHalacha
    share: float
    wording: str  # the rule, the quote or the sentence of the quote that fits best

    def is_denied_by(self, sentence: str) -> bool:
        """Also when a "not" stands before a word in just one of the two, and no "except" turns it back."""
        if wording_fault(self.wording, sentence) == "reverses":
            return True
        ours, theirs = read(sentence), read(self.wording)
        if any(word.role in (Role.EXCEPTION, Role.LIMIT) for word in (*ours, *theirs)):
            return False
        shared = bag(ours).keys() & bag(theirs).keys()
        return bool(_negated(ours) & shared) != bool(_negated(theirs) & shared)


class Restatements:
    """Halachot indexed by concept, so that a sentence is compared only with those that share some with it."""

    def __init__(self, halachot: Iterable[CandidateHalacha]) -> None:
        self._wordings: list[tuple[CandidateHalacha, str, Bag]] = []
        self._holders: dict[str, list[int]] = defaultdict(list)
        for halacha in halachot:
            self._add(halacha, halacha.rule)
            self._add(halacha, halacha.quote)
            for sentence in _statements_in(halacha.quote):
                if sentence != halacha.quote and len(bag(read(sentence))) >= _FEWEST_IN_EXCERPT:
                    self._add(halacha, sentence)

    def fits(self, sentence: str) -> list[RestatedRule]:
        """The best first, and each halacha once."""
        said = bag(read(sentence))
        shared: dict[int, list[float]] = defaultdict(list)
        for concept, weight in said.items():
            for place in self._holders.get(concept, ()):
                shared[place].append(weight)
        found = [self._fit(place, said) for place, weights in shared.items() if _is_enough(weights)]
        best: dict[int, RestatedRule] = {}
        for fit in sorted(found, key=lambda fit: -fit.share):
            if fit.share >= FAINT:
                best.setdefault(fit.halacha.id, fit)
        return list(best.values())

    def _add(self, halacha: CandidateHalacha, wording: str) -> None:
        concepts = bag(read(wording))
        for concept in concepts:
            self._holders[concept].append(len(self._wordings))
        self._wordings.append((halacha, wording, concepts))

    def _fit(self, place: int, said: Bag) -> RestatedRule:
        halacha, wording, concepts = self._wordings[place]
        is_excerpt = len(said) >= _FEWEST_IN_EXCERPT and covered(said, concepts) >= _EXCERPT
        return RestatedRule(halacha, max(covered(concepts, said), SURE if is_excerpt else 0), wording)


def states_anywhere(text: str, halacha: CandidateHalacha) -> bool:
    """Whether some line of a text may state the halacha. Only a line that has enough of its words is read closely."""
    index, wordings = Restatements([halacha]), [bag(read(halacha.rule)), bag(read(halacha.quote))]
    for line in Plain(text).text.splitlines():
        possible = dict.fromkeys(possible_concepts(line), 1.0)
        if any(covered(wording, possible) >= FAINT for wording in wordings):
            fits = (fit for sentence in _statements_in(line) for fit in index.fits(sentence))
            if any(fit.share >= LIKELY for fit in fits):
                return True
    return False


def _statements_in(passage: str) -> list[str]:
    """A semicolon may part two rules, as a full stop does."""
    return [statement for sentence in sentences_of(passage) for statement in sentence.split("; ")]


def _negated(words: Sequence[Word]) -> set[str]:
    return {word.concept for before, word in pairwise(words) if before.role is Role.NEGATION}


def _is_enough(weights: list[float]) -> bool:
    return len(weights) >= _FEWEST_SHARED and count_weighty(weights) >= 2
