"""The halachot that some words name: by stating them, by repeating a good part of them, or by having their matter."""

from citations.passages import without_savings
from halachot.matching.candidates import Profile
from halachot.matching.choice import SURE, Chooser
from halachot.matching.clauses import clauses, sentences
from halachot.matching.concepts import Bag, bag, covered, read
from halachot.matching.matches import Match
from halachot.matching.wording import Statement

FAINT = 0.1  # a fit below this is chance
_NAMED = 0.25  # the share of a rule that a discussion of it repeats
_SPOKEN_OF = 0.3  # the fit of a sentence that speaks of a rule with no citation


def touched(chooser: Chooser, paragraphs: str, by_matter: bool) -> list[Match]:
    """The halachot that are stated where the ruling touches on their case with no verdict. It holds only those.

    `by_matter` also takes one whose matter a paragraph has, for a citation that was not surely tied to any.
    """
    found: dict[int, Match] = {}
    for line in paragraphs.splitlines():
        by_its_matter = leant_to(chooser, bag(read(without_savings(line)))) if by_matter else set()
        for pk in spoken_of(chooser, line) | by_its_matter:
            found.setdefault(pk, Match(None, 0.0, shared=line, among=(pk,), is_touched=True))
    return list(found.values())


def spoken_of(chooser: Chooser, text: str) -> set[int]:
    """The halachot that a sentence of a text states, or repeats a good part of."""
    each = map(Statement, sentences(read(without_savings(text))))
    return {pk for sentence in each for pk in stated_in(chooser, sentence) | _repeated_in(chooser, sentence)}


def leant_to(chooser: Chooser, paragraph: Bag) -> set[int]:
    """The halacha whose matter a paragraph has, though no one sentence of it says much."""
    nearest = max(chooser.halachot, key=lambda halacha: halacha.score(paragraph))
    is_its_matter = nearest.count_telling(paragraph) >= 2 and nearest.score(paragraph) >= FAINT
    return {nearest.id} if is_its_matter else set()


def _repeated_in(chooser: Chooser, sentence: Statement) -> set[int]:
    """The halacha of which a sentence repeats a good part, whatever else it says."""
    choice = chooser.choose(sentence.bag, negative=True, least=_SPOKEN_OF)
    return {choice.nearest.id} if choice.is_clear and is_named(choice.nearest, sentence.bag, None) else set()


def stated_in(chooser: Chooser, said: Statement) -> set[int]:
    """The halachot that a text repeats, or that one of its clauses states."""
    choices = (chooser.choose(bag(words), least=SURE) for words in clauses(said.words))
    repeated = {halacha.id for halacha in chooser.halachot if halacha.is_repeated(said)}
    return repeated | {choice.nearest.id for choice in choices if choice.is_clear}


def is_named(halacha: Profile, said: Bag, nearest: Profile | None) -> bool:
    """Whether a text, however long, repeats enough of a rule to be speaking of it, in words not the nearest's."""
    explained = nearest.bag if nearest else {}
    rest = {concept: weight for concept, weight in said.items() if concept not in explained}
    wordings = (halacha.quote.bag, halacha.stated.bag)
    own = ({concept: weight for concept, weight in one.items() if concept not in explained} for one in wordings)
    return halacha.count_telling(rest) >= 2 and any(covered(one, rest) >= _NAMED for one in own)
