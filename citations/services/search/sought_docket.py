"""The docket that a search's text names, by a citation or by its number alone."""

from typing import NamedTuple

from django.db.models import Q

from citations.models import Docket
from citations.parsing import split_key
from citations.parsing.numbers import NUMBER, canonical
from citations.search.query import QUOTED, split_citation
from citations.services.rulings.naming import look_up
from citations.text.plain import Plain


class Sought(NamedTuple):
    citations: Q  # those that refer to the docket
    rulings: list[int] | None  # None when the text names no docket
    rest: str  # the text without it


def sought_docket(text: str) -> Sought:
    cited, rest = split_citation(text)
    if cited and not cited.key.startswith("|"):
        base_key, venue = split_key(cited.key)
        same_venue = Q(key__in=[cited.key, base_key]) if venue else Q()
        return Sought(Q(same_venue, base_key=base_key), [ruling.pk for ruling in look_up(cited)[1]], rest)
    # A plan may be numbered like a docket, so a number that is quoted, or that no docket has, stays text.
    plain = Plain(text).text
    number = NUMBER.search(QUOTED.sub(" ", plain))
    if number and (spelled := canonical(number)):
        dockets = dict(Docket.objects.filter(base_key__endswith=f"|{spelled}").values_list("ruling", "base_key"))
        if dockets:
            rest = rest if cited else plain.replace(number[0], " ", 1)
            return Sought(Q(base_key__in=dockets.values()), sorted(dockets), rest)
    return Sought(Q(), None, text)
