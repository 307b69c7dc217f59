"""The search page."""

from typing import Any

from django.db.models import Count
from django.db.models.functions import Substr
from django.http import HttpResponse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from citations.admin.pages import Request, page
from citations.admin.paging import UncountedPage, uncounted_page
from citations.models import CaseLaw, RulingText
from citations.search.highlights import LONGEST_READ, excerpt, highlights
from citations.search.query import Query
from citations.services.search.matches import FoundIds
from halachot.admin.rows import LATEST_OF_FAMILY
from halachot.admin.search.forms import SearchForm
from halachot.models import Halacha
from halachot.services.cases.search import cases_for
from halachot.services.exports.rows import AGAINST_STATES
from halachot.services.search.indexing import is_outdated
from halachot.services.search.results import UNRELIABLE, Search
from halachot.templatetags.passages import QUOTE, marked
from halachot.terms import RELIABLE, State

PER_PAGE = 20
RULINGS_CALLED = 3  # shown above the halachot
LONGEST_QUOTE = 700  # characters shown whole


def search_view(request: Request) -> HttpResponse:
    form = SearchForm(request.GET)
    context = (
        _results(form.search(), request.GET.get("tab"), uncounted_page(request, PER_PAGE)) if form.is_valid() else {}
    )
    title = _("Search")
    return page(request, "halachot/search/results.html", title, search_form=form, outdated=is_outdated(), **context)


def _results(search: Search, tab: str | None, shown: UncountedPage) -> dict[str, Any]:
    """With no tab chosen, words that only rulings hold show the rulings."""
    rows, context = shown.rows, {}
    if tab != "rulings":
        found = search.halachot(rows)
        context = _halachot(search, found, shown.number)
    if tab == "rulings" or (not tab and search.text and not found.count):
        found = search.rulings(rows)
        context |= {
            "tab": "rulings",
            "called": [],
            "loose": search.loose_rulings.ids,
            "rulings": _rulings(search, found.ids, excerpts=True),
        }
    shown.is_last = not found.has_more and found.count <= rows.stop
    if search.text and shown.number == 1:
        results = ([], found.ids) if context["tab"] == "rulings" else (found.ids, [])
        context["cases"] = cases_for(search.text, *results)
    return context | {"found": found, "page": shown}


def _halachot(search: Search, found: FoundIds, number: int) -> dict[str, Any]:
    stored = Halacha.objects.with_marks().prefetch_related(LATEST_OF_FAMILY).in_bulk(found.ids)
    hidden = tuple(status for status in UNRELIABLE if search.statuses and status not in search.statuses)
    return {
        "tab": "halachot",
        "halachot": [_hit(stored[pk], search.query) for pk in found.ids],
        "loose": search.loose_halachot.ids,
        "no_halachot": not found.count,
        "called": _rulings(search, search.rulings_called(RULINGS_CALLED), excerpts=False) if number == 1 else [],
        "has_unreliable": hidden and found.count < PER_PAGE and search.has_halachot(hidden),
    }


def _hit(halacha: Halacha, query: Query) -> dict[str, Any]:
    quote = halacha.supporting_quote
    return {
        "halacha": halacha,
        "rule": _highlighted(halacha.rule_statement, query),
        "quote": _highlighted(quote if len(quote) <= LONGEST_QUOTE else excerpt(quote, query), query),
        "citation": _highlighted(halacha.ruling.citation_at(halacha.paragraph), query),
        "is_negative": halacha.assessment.state in AGAINST_STATES,
        "is_reliable": halacha.review_status in RELIABLE and not halacha.assessment.is_overruled,
    }


def _rulings(search: Search, ids: list[int], excerpts: bool) -> list[dict[str, Any]]:
    rulings = CaseLaw.objects.in_bulk(ids)
    openings = RulingText.objects.filter(pk__in=ids if excerpts and search.query.clauses else [])
    texts = dict(openings.values_list("pk", Substr("text", 1, LONGEST_READ)))
    states = Halacha.objects.filter(ruling__in=ids).values_list("ruling", "assessment__state").annotate(Count("pk"))
    counts = {(ruling, state): count for ruling, state, count in states}
    return [
        {
            "ruling": rulings[pk],
            "citation": _highlighted(rulings[pk].full_citation, search.query),
            "excerpt": _highlighted(excerpt(texts[pk], search.query), search.query) if pk in texts else "",
            "halachot": sum(count for (ruling, _state), count in counts.items() if ruling == pk),
            "has_overruled": (pk, State.OVERRULED) in counts,
            "has_negative": any((pk, state) in counts for state in AGAINST_STATES),
            "cites_it": search.named is not None and pk not in search.named,
        }
        for pk in ids
    ]


def _highlighted(text: str, query: Query) -> SafeString:
    return marked(text, [(start, end, QUOTE) for start, end in highlights(text, query)])
