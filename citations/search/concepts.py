"""One thing that a search asks for: a word or a term, with the other ways in which a text may say it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

from citations import vocabulary
from citations.search.terms import code
from citations.text import hebrew
from citations.text.roots import stems_of_root

Clause = frozenset[str]  # an entry satisfies it by holding any of these terms

AS_SYNONYM, AS_RELATIVE = 0.9, 0.75  # what a concept is worth when it is not held in the words typed


@dataclass(frozen=True)
class QueryWord:
    text: str

    @cached_property
    def stems(self) -> frozenset[str]:
        """A familiar word is taken in its likeliest reading, and any other in every reading."""
        if self.rarity < hebrew.RAREST:
            return frozenset({hebrew.term(self.text), hebrew.defective(hebrew.spelling(self.text))})
        return hebrew.forms(self.text)

    @cached_property
    def rarity(self) -> float:
        return hebrew.rarity(hebrew.likeliest_reading(self.text).stem)

    @cached_property
    def terms(self) -> Clause:
        return frozenset(map(code, self.stems))

    @cached_property
    def relatives(self) -> frozenset[str]:
        """The stems of the verbs and nouns of its root: for מעכבים ("they stay"), those of עיכוב and יעוכב."""
        return frozenset(relative for stem in self.stems if stem.isalpha() for relative in stems_of_root(stem))


Term = tuple[QueryWord, ...]  # a word, or the words of one term of the thesaurus


@dataclass(frozen=True)
class Concept:
    words: Term
    synonyms: tuple[Term, ...] = ()

    @property
    def rarity(self) -> float:
        return max(word.rarity for word in self.words)

    @cached_property
    def stems(self) -> frozenset[str]:
        """Of every word that says it, or says a part of it."""
        return frozenset(stem for term in (self.words, *self.synonyms) for word in term for stem in word.stems)

    @cached_property
    def relatives(self) -> frozenset[str]:
        """The stems that only come near it: of its root, of its synonyms' roots, and of words near in meaning."""
        single = [term[0] for term in (self.words, *self.synonyms) if len(term) == 1]
        near = _near_words(self.words[0]) if len(self.words) == 1 else []
        return frozenset(stem for word in single + near for stem in word.relatives)

    @cached_property
    def clauses(self) -> list[Clause]:
        """Satisfied by its own words or by a synonym's: "A B, or C" is "A or C, and B or C"."""
        choices = product(self.words, *self.synonyms)
        return list(dict.fromkeys(frozenset().union(*(word.terms for word in choice)) for choice in choices))

    @cached_property
    def loose_clauses(self) -> list[Clause]:
        """Satisfied by a relative too."""
        return [clause | self._relative_terms for clause in self.clauses]

    @cached_property
    def _relative_terms(self) -> Clause:
        return frozenset(map(code, self.relatives))

    def held_in(self, terms: set[str]) -> tuple[float, set[str]]:
        """How fully an entry's terms say it, from 0 to 1, and the terms that do."""
        for worth, term in ((1.0, self.words), *((AS_SYNONYM, synonym) for synonym in self.synonyms)):
            held = [terms & word.terms for word in term]
            if all(held):
                return worth, set().union(*held)
        if relatives := terms & self._relative_terms:
            return AS_RELATIVE, relatives
        halves = set().union(*(terms & word.terms for word in self.words))
        return (AS_RELATIVE / 2 if halves else 0.0), halves


def concepts_of(texts: Sequence[str]) -> list[Concept]:
    """What some words ask for. `מתי מותרת אכיפה סלקטיבית` gives three concepts, the last with the synonym בררנית."""
    telling = [text for text in texts if not _only_carries(text)]
    words, concepts = [QueryWord(text) for text in telling or texts], []
    while words:
        concept = max(_readings(words), key=lambda reading: (len(reading.words), len(reading.synonyms)))
        concepts.append(concept)
        words = words[len(concept.words) :]
    return list(dict.fromkeys(concepts))


def _readings(words: list[QueryWord]) -> Iterator[Concept]:
    """The concepts with which these words may open."""
    yield Concept((words[0],))
    for equivalents in _thesaurus():
        for term in equivalents:
            typed = tuple(words[: len(term)])
            if len(typed) == len(term) and all(map(_is_same_word, typed, term)):
                yield Concept(typed, tuple(other for other in equivalents if other != term))


def _is_same_word(typed: QueryWord, listed: QueryWord) -> bool:
    return hebrew.term(listed.text) in typed.stems


def _near_words(word: QueryWord) -> list[QueryWord]:
    """For מנכים ("they deduct"), the words listed with ניכוי."""
    return [other for line in _near() if any(hebrew.term(one.text) in word.relatives for one in line) for other in line]


def _only_carries(word: str) -> bool:
    spelled = hebrew.spelling(word)
    return spelled in _carriers() or (spelled[:1] in "וש" and len(spelled) > 2 and spelled[1:] in _carriers())


@cache
def _carriers() -> frozenset[str]:
    listed = vocabulary.load("search")
    return frozenset(map(hebrew.spelling, f"{listed['asking']} {listed['grammar']}".split()))


@cache
def _thesaurus() -> list[list[Term]]:
    lines = vocabulary.load("search")["thesaurus"]
    return [[tuple(map(QueryWord, hebrew.words(term))) for term in line.split(",")] for line in lines]


@cache
def _near() -> list[list[QueryWord]]:
    return [list(map(QueryWord, hebrew.words(line))) for line in vocabulary.load("search")["near"]]
