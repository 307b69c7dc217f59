"""The docket that a search's text names, by a citation or by its number alone."""

import re
from typing import NamedTuple

from django.db.models import Q

from citations.models import Docket
from citations.parsing import split_key
from citations.parsing.keys import committee_base_keys
from citations.parsing.numbers import NUMBER, canonical
from citations.parsing.proceedings import COMMITTEE_DESIGNATORS
from citations.search.query import QUOTED, split_citation
from citations.services.rulings.naming import look_up
from citations.text.plain import Plain

_TOWN_LETTERS = r'(?<![א-ת])[א-ת"]{2,6}/'  # נת/ before a committee's number


class Sought(NamedTuple):
    citations: Q  # those that refer to the docket
    rulings: list[int] | None  # None when the text names no docket
    rest: str  # the text without it


def sought_docket(text: str) -> Sought:
    cited, rest = split_citation(text)
    if cited and not cited.key.startswith("|"):
        return Sought(_citing(cited.key), [ruling.pk for ruling in look_up(cited)[1]], rest)
    # A plan may be numbered like a docket, so a number that is quoted, or that no docket has, stays text.
    plain = Plain(text).text
    number = NUMBER.search(QUOTED.sub(" ", plain))
    spelled = canonical(number) if number else ""
    if not number or not spelled:
        return Sought(Q(), None, text)
    with_number = Docket.objects.filter(Q(number=spelled) | Q(base_key__in=committee_base_keys(spelled)))
    dockets = dict(with_number.values_list("ruling", "base_key"))
    if not dockets:
        return Sought(Q(), None, text)
    if not cited:
        rest = re.sub(rf"(?:{_TOWN_LETTERS})?{re.escape(number[0])}", " ", plain, count=1)
    return Sought(Q(base_key__in=dockets.values()), sorted(dockets), rest)


def numbered(number: str, field: str) -> Q:
    """A condition on a field of base keys: the docket has this number, whatever its type."""
    return Q((f"{field}__endswith", f"|{number}")) | Q((f"{field}__in", committee_base_keys(number)))


def as_committee_number(word: str, field: str) -> Q:
    """A condition on a field of keys: a committee's docket with this serial and year, with a month or without."""
    number = NUMBER.fullmatch(word)
    groups = canonical(number).split("-") if number else []
    if len(groups) < 2:
        return Q()
    month = groups[1] if len(groups) == 3 else "[0-9]{2}"
    types = "|".join(COMMITTEE_DESIGNATORS)
    return Q((f"{field}__regex", rf"^({types}).*\|{groups[0]}(-{month})?-{groups[-1]}$"))


def _citing(key: str) -> Q:
    """The citations that give this docket, in its district or in none."""
    base_key, venue = split_key(key)
    in_district = Q(key__contains=f"({venue})") | ~Q(key__contains="(") if venue else Q()
    return Q(in_district, base_key=base_key)
