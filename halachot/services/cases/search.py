"""The cases that a search names, and those that its results cite most."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from citations.errors import InputError, gettext_noop
from citations.models import CaseLaw, Citation, CitedKey
from citations.parsing import level_of, number_of
from citations.parsing.keys import KEY
from citations.parsing.numbers import NUMBER, canonical, without_month
from citations.resolution import Stored
from citations.search.query import split_citation
from citations.services.plain_rows import plain_rows
from citations.text import hebrew
from halachot.cases.flag import Flag
from halachot.cases.names import SoughtName, name_words, sought_name
from halachot.families.footings import AFTER, BEFORE
from halachot.models import Halacha
from halachot.services.cases.flags import flag_cases
from halachot.services.cases.identity import CitedCase, find_cases
from halachot.services.cases.name_index import bearing
from halachot.services.search.results import Search

MOST_NAMED = 5
MOST_NAMED_WITHOUT_LEAD = 3
MOST_CITED = 4
BEARERS_READ = 40
FAR_MORE_CITED = 10  # times


class FoundCase(NamedTuple):
    case: CitedCase
    flag: Flag
    results: int  # that cite it


class FoundCases(NamedTuple):
    named: list[FoundCase]
    cited: list[FoundCase]


def cases_for(text: str, halacha_ids: list[int], ruling_ids: list[int]) -> FoundCases:
    """The results are these halachot, or these rulings."""
    named, cited = keys_named(text), _most_cited(halacha_ids, ruling_ids)
    if not (named or cited):
        return FoundCases([], [])
    found = find_cases([*named, *cited])
    first_keys: dict[str, str] = {}
    for key, case in found.items():
        if case.records or case.rulings or _is_cited(case):
            first_keys.setdefault(case.key, key)
    flags = flag_cases([found[key] for key in first_keys.values()])
    shown = {key: FoundCase(found[key], flags[found[key]], cited.get(key, 0)) for key in first_keys.values()}
    return FoundCases([shown[key] for key in shown if key in named], [shown[key] for key in shown if key not in named])


def key_meant(text: str) -> str:
    """Of the one case that a citation or a name means. A famous case is not made doubtful by a slip in its number."""
    keys = keys_named(text)
    cases = list({case.key: case for case in find_cases(keys).values()}.values())
    if not cases:
        raise InputError(gettext_noop("The library knows no case of that name. Give its citation."))
    first, *others = (case.records[0].citing if case.records else 0 for case in cases)
    if others and first < FAR_MORE_CITED * max(*others, 1):
        choices = "; ".join(case.full_citation for case in cases)
        raise InputError(gettext_noop("Several cases fit. Give one of: %(cases)s"), cases=choices)
    return cases[0].key


def cited_bearers(words: set[str]) -> list[Stored]:
    """The cited cases whose usual names open with these words. It is sifted here, to keep them out of any query."""
    by_name: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for key, name, citing in plain_rows(CitedKey.objects.exclude(name="").values_list("key", "name", "citing")):
        if hebrew.fold(name.partition(" ")[0]) in words:
            by_name[name].append((key, citing))
    bearers = {}
    for name, keys in by_name.items():
        most = max(citing for _, citing in keys)
        for key, citing in sorted(keys, key=lambda row: row[1]):
            if FAR_MORE_CITED * citing > most:
                bearers[name, number_of(key)] = Stored(0, key, level=level_of(key), party_names=name)
    return list(bearers.values())


def keys_named(text: str) -> list[str]:
    """By a citation, a number, or the name that rulings use. The likeliest first."""
    if KEY.fullmatch(text):
        return [text]
    cited, _rest = split_citation(text)
    if cited and not cited.key.startswith("|"):
        return [cited.key]
    if number := NUMBER.fullmatch(text.strip()):
        spelled = canonical(number)
        numbered = CitedKey.objects.filter(number__in=[spelled, without_month(spelled)]).order_by("-citing", "key")
        return list(numbered.values_list("key", flat=True)[:MOST_NAMED])
    name = sought_name(text)
    if name is None:
        return []
    if not name.has_lead:  # the search itself shows the stored rulings of these parties
        return _bearers(name)[:MOST_NAMED_WITHOUT_LEAD]
    stored = CaseLaw.objects.filter(pk__in=Search(f'"{name.text}"').rulings_called(MOST_NAMED))
    keys = [*_bearers(name), *stored.order_by("-level", "pk").values_list("key", flat=True)]
    return list(dict.fromkeys(keys))[:MOST_NAMED]


def _bearers(name: SoughtName) -> list[str]:
    """Those that are usually called so come before those that only have such a party."""
    rows = bearing(name.words).order_by("-citing", "key").values_list("key", "name")[:BEARERS_READ]

    def is_called_so(usual_name: str) -> bool:
        return set(name.words) <= set(name_words([usual_name]).split())

    return [key for key, _ in sorted(rows, key=lambda row: not is_called_so(row[1]))]


def _is_cited(case: CitedCase) -> bool:
    return Citation.objects.filter(base_key__in=case.base_keys, retired=False).exists()


def _most_cited(halacha_ids: list[int], ruling_ids: list[int]) -> dict[str, int]:
    """How many of the results' rulings cite each key. Of a halacha's ruling, only what stands by its quote is read."""
    quotes = defaultdict(list)
    halachot = Halacha.objects.filter(pk__in=halacha_ids, quote_start__isnull=False)
    for ruling_id, start, end in halachot.values_list("ruling", "quote_start", "quote_end"):
        quotes[ruling_id].append(range((start or 0) - BEFORE, (end or 0) + AFTER))
    citing = defaultdict(set)
    citations = Citation.objects.in_text().filter(citing__in=[*quotes, *ruling_ids]).exclude(key="")
    for key, ruling_id, start in citations.values_list("key", "citing", "start"):
        if ruling_id in ruling_ids or any((start or 0) in around for around in quotes[ruling_id]):
            citing[key].add(ruling_id)
    return {key: len(citing[key]) for key in _leading({key: len(ids) for key, ids in citing.items()})}


def _leading(counts: dict[str, int]) -> Iterable[str]:
    """Of two that the results cite alike, the one that the library cites more."""
    overall = dict(CitedKey.objects.filter(key__in=list(counts)[:2000]).values_list("key", "citing"))
    return sorted(counts, key=lambda key: (-counts[key], -overall.get(key, 0), key))[:MOST_CITED]
