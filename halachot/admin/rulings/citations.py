"""Who cites a ruling and how, and what it cites."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import Case, F, When
from django.http import HttpRequest

from citations.admin.paging import page_of
from citations.models import CaseLaw, Citation
from citations.models.choices import TREATMENTS
from citations.terms import NEGATIVE, POSITIVE, Treatment
from halachot.models import Link

CITING_PER_PAGE = 20


def citing(request: HttpRequest, ruling: CaseLaw) -> dict[str, Any]:
    """A page of the passages that cite it, or that may, with what each does to its halachot."""
    passages = _passages(ruling)
    counts = Counter(treatment for treatment, *_ in passages)
    chosen = request.GET.get("treatment") if request.GET.get("treatment") in counts else ""
    page = page_of(request, [ids for key, ids in passages.items() if chosen in ("", key[0])], CITING_PER_PAGE, "page")
    first_of = {pk: ids[0] for ids in page for pk in ids}
    citations = Citation.objects.select_related("citing").in_bulk(set(first_of.values()))
    links: dict[int, dict[tuple[str, str], set[int]]] = defaultdict(dict)
    for link in Link.objects.filter(citation__in=first_of, halacha__ruling=ruling).order_by("pk"):
        links[first_of[link.citation_id]].setdefault((link.effect, link.explanation), set()).add(link.halacha_id)
    return {
        "treatments": [(code, label, counts[code]) for code, label in TREATMENTS.items() if code in counts],
        "chosen": chosen,
        "citing_page": page,
        "citing": [(citations[pk], [(*said, sorted(ids)) for said, ids in links[pk].items()]) for pk, *_ in page],
    }


def _passages(ruling: CaseLaw) -> dict[tuple[Any, ...], list[int]]:
    """Negatives and unread discussions first, then the latest. A passage that names the ruling twice is shown once."""
    weight = Case(
        When(treatment=Treatment.OVERRULED, then=0),
        When(treatment__in=NEGATIVE, then=1),
        When(unread__gt="", then=1),
        When(treatment__in=POSITIVE, then=2),
        default=3,
    )
    citations = Citation.objects.in_text().filter(candidates__ruling=ruling)
    rows = citations.order_by(weight, F("citing__date").desc(nulls_last=True), "citing", "start", "pk")
    passages = defaultdict(list)
    for pk, *key in rows.values_list("pk", "treatment", "citing", "voice", "passage_start"):
        passages[tuple(key)].append(pk)
    return passages


def cited(citations: Iterable[Citation]) -> list[list[Citation]]:
    """For each cited case, the first place where it gets each treatment."""
    cases: dict[Any, dict[str, Citation]] = defaultdict(dict)
    for citation in citations:
        cases[citation.target_id or citation.key or citation.words].setdefault(citation.treatment, citation)
    return [list(case.values()) for case in cases.values()]
