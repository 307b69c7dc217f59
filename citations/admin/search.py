"""Search by docket, however it is spelled."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from citations.admin.base import ReadOnlyAdmin
from citations.models import CaseLaw, Citation, Docket
from citations.parsing import first_citation, split_key
from citations.parsing.numbers import NUMBER, canonical
from citations.services.search.sought_docket import numbered
from citations.text.plain import Plain

HELP = _("A docket in any spelling, its number alone, or a party's name.")


def docket_filter(term: str, base_key: str) -> Q | None:
    """A condition on the field `base_key`, if the term holds a docket or a docket's number."""
    cited = first_citation(term)
    if cited and not cited.key.startswith("|"):
        return Q((base_key, split_key(cited.key)[0]))
    number = NUMBER.search(Plain(term).text)
    return numbered(canonical(number), base_key) if number else None


def rulings_matching(term: str) -> QuerySet[Any]:
    """Their ids, as a subquery."""
    if condition := docket_filter(term, "base_key"):
        return Docket.objects.filter(condition).values("ruling")
    words = (Q(parties__icontains=word) | Q(party_names__icontains=word) for word in term.split()[:10])
    return CaseLaw.objects.filter(*words).values("pk")


class DocketSearchAdmin(ReadOnlyAdmin):
    """Its `search_fields` are paths to rulings, or to a citation's `base_key`."""

    search_help_text = HELP

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not search_term.strip():
            return queryset, False
        found = Q()
        for path in self.search_fields:
            if path.endswith("base_key"):
                if condition := docket_filter(search_term, "base_key"):
                    citations = Citation.objects.filter(condition).values("pk")
                    found |= Q((f"{path.removesuffix('base_key')}pk__in", citations))
            else:
                found |= Q((f"{path}__in", rulings_matching(search_term)))
        return queryset.filter(found), False
