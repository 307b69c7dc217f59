"""The names by which one text knows the cases that it cites: declared aliases, and the parties' names."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from citations import vocabulary
from citations.mentions import Mention
from citations.parsing.full_forms import FullCitation
from citations.parsing.keys import number_of
from citations.parsing.leads import ANY_LEAD, WORD

Name = tuple[str, ...]
_LONGEST_ALIAS = 12  # words
_LONGEST_PARTY = 4
_MOST_BEARERS = 12  # more candidates would tell the chair nothing

_WORDS = vocabulary.load("case_names")
_LEAD = re.compile(rf"(?:{ANY_LEAD}\s(?:ב(?=עניין|ענין|פרשת))?){{1,2}}")
_VOWEL_LETTERS = str.maketrans("", "", "אוי")
_MARKS = str.maketrans("ךםןףץ", "כמנפצ", "\"'.")


@lru_cache(maxsize=16384)
def fold(word: str) -> str:
    return word.translate(_MARKS).replace("יי", "י").replace("וו", "ו").lower()


@lru_cache(maxsize=4096)
def name_of(words: str) -> Name:
    return tuple(map(fold, WORD.findall(words)))


def defective(name: Name) -> Name:
    """Without the vowel letters that full spelling adds."""
    return tuple(word[0] + word[1:-1].translate(_VOWEL_LETTERS) + word[1:][-1:] for word in name)


GENERIC = frozenset(map(fold, _WORDS["generic"]))
_JOINING = frozenset(("של", "על", "את", "אל"))  # no name ends in "of" or "on"
_SUFFIXES = frozenset(name_of("בע\"מ ואח' ואחרים"))  # "Ltd." and "et al." lengthen no name
_NOT_ALIASES = frozenset(map(fold, _WORDS["not_aliases"]))


@dataclass(slots=True)
class Bearers:
    """The cases that bear one name, by number, since a text may give one case under two types."""

    cases: dict[str, Mention]
    prominent: bool = False  # a declared name, or the one that a lawyer would pick from the party's

    def add(self, mention: Mention) -> None:
        identity = mention.key if "(" in mention.key else number_of(mention.key)
        if len(self.cases) < _MOST_BEARERS:
            self.cases.setdefault(identity, mention)


class Names:
    def __init__(self, citations: list[FullCitation]) -> None:
        self._citations = citations
        self.declared: dict[Name, Bearers] = {}  # with their lead and without it
        self.bare: dict[Name, Bearers] = {}  # declared with no lead, so they may stand alone
        self.bare_spellings: list[str] = []
        self.most_words = _LONGEST_PARTY
        self._declared_openings: set[str] = set()
        self._runs: dict[str, dict[Name, Bearers]] = {}
        for citation in citations:
            for alias in citation.aliases:
                self.declare(alias, citation.mentions[0])

    def declare(self, alias: str, mention: Mention) -> None:
        lead = _LEAD.match(alias)
        name = name_of(alias[lead.end() :] if lead else alias)
        if not 0 < len(name) <= _LONGEST_ALIAS:
            return
        if not lead and name[0] in _NOT_ALIASES:  # it names a party, a forum or a document
            return
        self.declared.setdefault(name, Bearers({}, prominent=True)).add(mention)
        self.declared.setdefault(name_of(alias), Bearers({}, prominent=True)).add(mention)
        self._declared_openings.add(name[0])
        self.most_words = max(self.most_words, len(name) + 2)  # a bare alias may open with two words of a lead
        if not lead or alias.startswith(("פסק", 'פס"ד')):
            self.bare.setdefault(name_of(alias), Bearers({}, prominent=True)).add(mention)
            self.bare_spellings.append(alias)

    def opens_a_name(self, word: str) -> bool:
        return word in self._declared_openings or word in self._places

    def longest(self, words: Name) -> tuple[int, Bearers] | None:
        """The longest opening of these words that names a case. A declared name outranks a party's."""
        declared, party = longest_in(self.declared, words), longest_in(self._parties(words[0]), words)
        if declared is None or party is None:
            return declared or party
        is_longer = party[0] > declared[0]
        is_of_another_case = party[1].cases.keys().isdisjoint(declared[1].cases)
        return party if is_longer and is_of_another_case else declared

    def longest_misspelled(self, words: Name) -> tuple[int, Bearers] | None:
        return longest_in(self._defective, defective(words))

    @cached_property
    def _places(self) -> dict[str, list[tuple[Name, int, Mention]]]:
        """Where each word stands in the parties' names."""
        places: dict[str, list[tuple[Name, int, Mention]]] = {}
        for citation in self._citations:
            for side in map(name_of, citation.sides):
                if not GENERIC.issuperset(side):
                    for place, word in enumerate(side):
                        places.setdefault(word, []).append((side, place, citation.mentions[0]))
        return places

    def _parties(self, first: str) -> dict[Name, Bearers]:
        """Every run of a party's words that opens with this one and has a distinctive word."""
        if first not in self._runs:
            runs = self._runs[first] = {}
            for side, start, mention in self._places.get(first, ()):
                is_short = sum(word not in _SUFFIXES for word in side) <= 2
                for end in range(start + 1, min(len(side), start + _LONGEST_PARTY) + 1):
                    run = side[start:end]
                    if _may_name_a_case(run):
                        bearers = runs.setdefault(run, Bearers({}))
                        bearers.add(mention)
                        bearers.prominent |= start == 0 or len(run) > 1 or is_short
        return self._runs[first]

    @cached_property
    def _defective(self) -> dict[Name, Bearers]:
        index: dict[Name, Bearers] = {}
        for names in *map(self._parties, self._places), self.declared:
            for name, bearers in names.items():
                if bearers.prominent and len(name) <= 2:
                    for mention in bearers.cases.values():
                        index.setdefault(defective(name), Bearers({})).add(mention)
        return index


def _may_name_a_case(run: Name) -> bool:
    return run[-1] not in _JOINING and any(len(word) > 1 and word not in GENERIC for word in run)


def longest_in(index: dict[Name, Bearers], words: Name) -> tuple[int, Bearers] | None:
    for size in range(len(words), 0, -1):
        if bearers := index.get(words[:size]):
            return size, bearers
    return None
