"""The laws that one ruling names, and what it calls them."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter
from typing import TypeVar

from citations.statutes import names
from citations.statutes.names import KIND, Named
from citations.statutes.sections import skeleton

_T = TypeVar("_T")
_KIND = re.compile(KIND)
# Brackets, which may open with "hereinafter".
_DECLARATION = re.compile(r",? ?[(\[](?:(?:לעיל ו)?להלן(?: גם| בהתאמה)? ?[:-]? ?)?([^()\[\]]{3,90})[)\]]")
_FEW_WORDS = re.compile(r"[א-ת ,]{0,25}[ (][וש]?ב")  # and then "in"
_BETWEEN_ALIASES = re.compile(r",|;| או |ו/או| וגם | ו-")
_ALIAS = re.compile(rf"ה?(?:{KIND}|[א-ת]+\"[א-ת]$)")  # "החוק", "תקנות הפטור", or an abbreviation


def nearest(placed: Sequence[tuple[int, _T]], place: int) -> _T:
    """The last one before this place, or else the first."""
    return placed[max(bisect_right(placed, place, key=itemgetter(0)) - 1, 0)][1]


def declared_at(text: str, at: int) -> list[str]:
    """Of "(להלן: החוק או חוק התכנון)", the two aliases."""
    declaration = _DECLARATION.match(text, at)
    return [alias.strip(" \"'") for alias in _BETWEEN_ALIASES.split(declaration[1])] if declaration else []


def kind_of(name: str) -> str:
    return skeleton(name)[:2]


class Laws:
    def __init__(self, text: str) -> None:
        self._called: dict[str, list[tuple[int, str]]] = defaultdict(list)  # by the skeleton of a name or an alias
        self._named: dict[str, list[tuple[int, str]]] = defaultdict(list)  # by kind
        self._ends: list[tuple[int, str]] = []  # where each name ends, with its declaration
        end = 0
        for word in _KIND.finditer(text):
            if word.start() >= end and (named := self._in_full(text, word.start())):
                self._note(named.law, word.start(), declared_at(text, named.end))
                end = named.end
                declaration = _DECLARATION.match(text, end)
                self._ends.append((declaration.end() if declaration else end, named.law))

    def __contains__(self, name: object) -> bool:
        return name in self._called or name in names.known_laws()

    def named_at(self, text: str, at: int, place: int) -> Named | None:
        """The law whose name stands here, but not a bare "החוק". `place` is where in the ruling this is said."""
        if named := names.formal_name(text, at):
            return named
        listed = names.listed_name(text, at, self)
        if listed and not _is_bare(listed.law):
            law = nearest(self._called[listed.law], place) if listed.law in self._called else None
            return Named(law or names.known_laws()[listed.law], listed.end)
        return None if names.stands_alone(text, at) else names.guessed_name(text, at)

    def declared(self, word: str, place: int) -> str | None:
        """What the ruling says that "החוק", "הפקודה" or "התקנות" means."""
        called = self._called.get(skeleton(word))
        return nearest(called, place) if called else None

    def last_named(self, word: str, place: int) -> str | None:
        named = self._named.get(kind_of(word))
        return nearest(named, place) if named else None

    def just_named(self, text: str, place: int) -> str | None:
        """The law of "חוק הגליל קובע בסעיף 5", asked at "סעיף"."""
        at = bisect_right(self._ends, place, key=itemgetter(0))
        end, law = self._ends[at - 1] if at else (place, None)
        return law if _FEW_WORDS.fullmatch(text, end, place) else None

    def _in_full(self, text: str, at: int) -> Named | None:
        if named := names.formal_name(text, at):
            return named
        listed = names.listed_name(text, at, names.known_laws())
        if listed:
            return Named(names.known_laws()[listed.law], listed.end)
        guessed = None if names.stands_alone(text, at) else names.guessed_name(text, at)
        return guessed if guessed and text.startswith(" (להלן", guessed.end) else None

    def _note(self, law: str, place: int, aliases: list[str]) -> None:
        self._named[kind_of(law)].append((place, law))
        for name in {skeleton(law), *(skeleton(alias) for alias in aliases if _ALIAS.match(alias))}:
            self._called[name].append((place, law))
        short = skeleton(law.partition("(")[0])
        if short not in self and not _is_bare(short):
            self._called[short].append((place, law))


def _is_bare(name: str) -> bool:
    return name in map(skeleton, KIND.split("|"))
