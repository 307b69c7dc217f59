"""Finds the words that lead a case's short name: עניין ("the matter of"), הלכת ("the rule in"), and the like."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from citations import vocabulary
from citations.vocabulary import any_of

_WORDS = vocabulary.load("case_names")
EVERYDAY_LEADS = frozenset(_WORDS["everyday_leads"])
TYPE_LEADS = frozenset(_WORDS["type_leads"])
_LEADS = _WORDS["everyday_leads"] + _WORDS["case_leads"] + _WORDS["type_leads"]

ANY_LEAD = any_of(_LEADS)
HOLDING = any_of(_WORDS["holding_verbs"]) + "(?![א-ת])"
WORD = re.compile(r"""\w++(?:["'.]\w++)*+'?""")


class Lead(NamedTuple):
    start: int
    end: int  # where the name starts
    words: str
    next_word: str


def _searches() -> Iterator[tuple[re.Pattern[str], list[str]]]:
    """One search for each opening. A few searches for a literal are several times faster than one for a choice."""
    groups: dict[str, list[str]] = {}
    for lead in _LEADS:
        groups.setdefault('"' if '"' in lead else lead[:2], []).append(lead)
    for anchor, leads in groups.items():
        halves = (lead.partition(anchor) for lead in leads)
        choices = "|".join(f"(?<={before}{anchor}){any_of([after])}()" for before, _, after in halves)
        yield re.compile(rf'{anchor}(?:{choices})\s"?(?![0-9]|ז[הו]\b)'), leads  # not a number, nor "this"


_SEARCHES = list(_searches())


def find_leads(text: str) -> list[Lead]:
    found = []
    for search, leads in _SEARCHES:
        for match in search.finditer(text):
            if match.lastindex and (word := WORD.match(text, match.end())):
                words = leads[match.lastindex - 1]
                found.append(Lead(match.start(match.lastindex) - len(words), match.end(), words, word[0]))
    return sorted(found)
