"""The phrases of a vocabulary file that one statement holds, and where."""

import re
from collections import defaultdict
from functools import cache, cached_property, lru_cache

from citations import vocabulary
from citations.text.phrases import Phrasebook, TextWord, tokenise
from citations.text.plain import Span

Place = tuple[int, int]  # a phrase's first word, and the word after its last

# The shapes of a verb in the future, which is how a rule says "shall": ישולם, יגברו; תינתן, תופחת, תתקבל, תחושב.
_FUTURE = re.compile(
    r"ו?(?:י[א-ת]{3,}(?<!ים|ות)(?<![התי])|י[יו][א-ת]{2,3}ה|ת[יות][א-ת]{3,}(?<!ים|ות)|ת[א-ת]ו[א-ת][^התי])"
)
_FUTURE_OPENINGS = ("י", "ת", "וי", "ות")
# And of one in the present, before its object or a preposition: מרפא את, פוגעת ב, נושא עמו.
_PRESENT = re.compile(r" (?:[מנ][א-ת]{3,6}|[א-ת]ו[א-ת]{2,4}) (?:(?:את|על|עם|מן|אל) |[בל][א-ת]{3})")
_AFTER_NOT = re.compile(r"[ית][א-ת]{2,}(?<!מיד)")  # after "not", any word of that opening but "always" is a verb


class Signs:
    """Of a plain text. A group's name is that of its table in the vocabulary."""

    def __init__(self, text: str, vocabulary_name: str = "generality") -> None:
        self.text = text
        self.words, self._spans, self._places = _read(text, vocabulary_name)

    def places(self, *groups: str, unless: str = "") -> list[Place]:
        """In order. One that begins inside a phrase of the group `unless` is left out."""
        places = sorted(place for group in groups for place in self._places[group])
        excused = self._places[unless]
        if not excused:
            return places
        return [place for place in places if not any(start <= place[0] < end for start, end in excused)]

    def has(self, *groups: str) -> bool:
        return any(self._places[group] for group in groups)

    def first(self, *groups: str) -> int:
        """The word at which the first phrase of these groups begins, or the number of words."""
        return min((self._places[group][0][0] for group in groups if self._places[group]), default=len(self.words))

    @cached_property
    def first_norm(self) -> int:
        """The first word of "may", "must" or "shall", or the number of words."""
        listed = next((start for start, _ in self.places("norm", unless="not_a_norm")), len(self.words))
        likely = (at for at in range(listed) if self.words[at].text.startswith(_FUTURE_OPENINGS))
        return next(filter(self._is_future, likely), listed)

    def has_norm(self) -> bool:
        return self.first_norm < len(self.words)

    def has_predicate(self) -> bool:
        """Whether it has a verb of the present: a listed one, or one of that shape."""
        return self.has("predicate") or bool(_PRESENT.search(self.text))

    def opens_with(self, *groups: str) -> bool:
        return self.has(*groups) and self.first(*groups) == 0

    def offset(self, place: Place) -> int:
        return self._spans[place[0]][0]

    def written(self, place: Place) -> str:
        return self.text[self._spans[place[0]][0] : self._spans[place[1] - 1][1]]

    def _is_future(self, at: int) -> bool:
        word = self.written((at, at + 1))
        if at and self.words[at - 1].text in ("לא", "ולא") and _AFTER_NOT.fullmatch(word):
            is_shaped = True
        else:
            is_shaped = bool(_FUTURE.fullmatch(word))
        return is_shaped and all(start != at for start, _ in self._places["not_a_verb"])


@lru_cache(64)
def _read(text: str, vocabulary_name: str) -> tuple[list[TextWord], list[Span], defaultdict[str, list[Place]]]:
    """Cached, since a sentence is tried whole, in its parts and without its lead-in, and these are often the same."""
    words, spans = tokenise(text, 0, len(text))
    places = defaultdict(list)
    for found in _book(vocabulary_name).find(words):
        places[found.phrase.label].append((found.start, found.end))
    return words, spans, places


@cache
def _book(name: str) -> Phrasebook:
    return Phrasebook({group: table["phrases"] for group, table in vocabulary.load(name).items()})
