"""The names by which one text knows the cases that it cites: declared aliases, and the parties' names."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from citations import vocabulary
from citations.mentions import Mention
from citations.parsing.full_forms import FullCitation
from citations.parsing.plain import any_of

Name = tuple[str, ...]
LONGEST_NAME = 6  # words

_WORDS = vocabulary.load("case_names")
LEADS = any_of(_WORDS["everyday_leads"] + _WORDS["case_leads"] + _WORDS["type_leads"])
WORD = re.compile(r"""\w++(?:["'.]\w++)*+'?""")
_LEAD = re.compile(rf"(?:{LEADS}\s(?:ב(?=עניין|ענין|פרשת))?){{1,2}}")
_MARKS = str.maketrans("ךםןףץ", "כמנפצ", "\"'.")


@lru_cache(maxsize=16384)
def fold(word: str) -> str:
    return word.translate(_MARKS).replace("יי", "י").replace("וו", "ו").lower()


def name_of(words: str) -> Name:
    return tuple(map(fold, WORD.findall(words)))


def defective(name: Name) -> Name:
    """Without the vowel letters that full spelling adds."""
    return tuple(word[0] + re.sub("[אוי]", "", word[1:-1]) + word[1:][-1:] for word in name)


GENERIC = frozenset(map(fold, _WORDS["generic"]))
_JOINING = frozenset(("של", "על", "את", "אל"))
_NOT_ALIASES = frozenset(map(fold, _WORDS["not_aliases"]))


@dataclass(slots=True)
class Bearers:
    """The cases that bear one name, by number, since a text may give one case under two types."""

    cases: dict[str, Mention]
    prominent: bool = False  # a declared name, or the one that a lawyer would pick from the party's

    def add(self, mention: Mention) -> None:
        identity = mention.key if "(" in mention.key else mention.key.partition("|")[2]
        held = self.cases.get(identity)
        if held is None and len(self.cases) < 12:  # more candidates would tell the chair nothing
            self.cases[identity] = mention


class Names:
    def __init__(self, citations: list[FullCitation]) -> None:
        self._citations = citations
        self.declared: dict[Name, Bearers] = {}  # with their lead and without it
        self.bare: dict[Name, Bearers] = {}  # declared with no lead, so they may stand alone
        self.bare_spellings: list[str] = []
        self._declared_openings: set[str] = set()
        for citation in citations:
            for alias in citation.aliases:
                self.declare(alias, citation.mentions[0])

    def declare(self, alias: str, mention: Mention) -> None:
        lead = _LEAD.match(alias)
        name = name_of(alias[lead.end() :] if lead else alias)
        if not 0 < len(name) <= LONGEST_NAME or (not lead and name[0] in _NOT_ALIASES):
            return
        self.declared.setdefault(name, Bearers({}, prominent=True)).add(mention)
        self.declared.setdefault(name_of(alias), Bearers({}, prominent=True)).add(mention)
        self._declared_openings.add(name[0])
        if not lead or alias.startswith(("פסק", 'פס"ד')):
            self.bare.setdefault(name_of(alias), Bearers({}, prominent=True)).add(mention)
            self.bare_spellings.append(alias)

    def opens_a_name(self, word: str) -> bool:
        return word in self._declared_openings or word in self._party_words

    def longest(self, words: Name) -> tuple[int, Bearers] | None:
        """The longest opening of these words that names a case. A declared name outranks a party's."""
        declared = longest_in(self.declared, words)
        party = longest_in(self._parties, words) if words[0] in self._party_words else None
        if party and words[party[0] - 1] in _JOINING:  # no name ends in "of"
            party = longest_in(self._parties, words[: party[0] - 1])
        if declared and party and party[0] > declared[0] and not party[1].cases.keys() & declared[1].cases.keys():
            return party
        return declared or party

    def longest_misspelled(self, words: Name) -> tuple[int, Bearers] | None:
        return longest_in(self._defective, defective(words))

    @cached_property
    def _sides(self) -> list[tuple[Name, Mention]]:
        return [(name_of(side), citation.mentions[0]) for citation in self._citations for side in citation.sides]

    @cached_property
    def _party_words(self) -> set[str]:
        return {word for side, _ in self._sides for word in side}

    @cached_property
    def _parties(self) -> dict[Name, Bearers]:
        """Every run of words of a party's name that has a distinctive word."""
        index: dict[Name, Bearers] = {}
        for side, mention in self._sides:
            distinctive = [place for place, word in enumerate(side) if word not in GENERIC and len(word) > 1]
            for start in range(distinctive[-1] + 1 if distinctive else 0):
                first = next(place for place in distinctive if place >= start)
                for end in range(first + 1, min(len(side), start + 4) + 1):
                    bearers = index.setdefault(side[start:end], Bearers({}))
                    bearers.add(mention)
                    bearers.prominent |= start == 0 or end - start > 1 or len(side) <= 2
        return index

    @cached_property
    def _defective(self) -> dict[Name, Bearers]:
        index: dict[Name, Bearers] = {}
        for name, bearers in (self._parties | self.declared).items():
            if bearers.prominent and len(name) <= 2:
                for mention in bearers.cases.values():
                    index.setdefault(defective(name), Bearers({})).add(mention)
        return index


def longest_in(index: dict[Name, Bearers], words: Name) -> tuple[int, Bearers] | None:
    for size in range(len(words), 0, -1):
        if bearers := index.get(words[:size]):
            return size, bearers
    return None
