"""The rules of a ruling that later rulings quote."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from typing import TypeVar

from citations.text.hebrew import term, words
from halachot.proposing.ruling import RulingProse
from halachot.proposing.statements import StandaloneRule

Id = TypeVar("Id", bound=Hashable)

_RUN = 5  # words in a row that must agree
_FEWEST_WORDS = 9  # in a quotation; fewer may be a stock phrase


def quoting(
    ruling: RulingProse, rules: list[StandaloneRule], passages: Mapping[Id, str]
) -> dict[StandaloneRule, list[Id]]:
    """Each of the rules that is quoted, with the ids of the citing passages that quote it."""
    places = defaultdict(list)
    for rule in rules if passages else ():
        for at, run in enumerate(_runs(ruling.excerpt(rule.start, rule.end).text)):
            places[run].append((rule, at))
    quoted = defaultdict(list)
    for name, passage in passages.items() if places else ():
        shared: defaultdict[StandaloneRule, set[int]] = defaultdict(set)
        for run in places.keys() & _runs(passage):
            for rule, at in places[run]:
                shared[rule].update(range(at, at + _RUN))
        for rule, shared_words in shared.items():
            if len(shared_words) >= _FEWEST_WORDS:
                quoted[rule].append(name)
    return quoted


def _runs(text: str) -> Iterator[tuple[str, ...]]:
    terms = list(map(term, words(text)))
    return zip(*(terms[offset:] for offset in range(_RUN)), strict=False)
