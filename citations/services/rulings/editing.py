"""People's corrections to rulings. Call under the library lock; each returns the rulings whose evidence it touched.

Go through `halachot.services.rulings.editing`, which holds back an edit that would remove a negative.
"""

from datetime import date
from typing import Any

from citations.analysis import analyse
from citations.errors import InputError, gettext_noop
from citations.models import Candidate, CaseHistory, CaseLaw, Citation, Docket
from citations.parsing import number_of, split_key
from citations.services.graph.arrivals import match_again, settle_arrivals
from citations.services.graph.resolving import add_citations, resolve_again
from citations.services.graph.staleness import mark_stale, with_those_cited
from citations.services.intake import rows
from citations.services.intake.importing import parse_case
from citations.services.intake.rereading import apply_reading
from citations.services.search.indexing import index_ruling
from citations.terms import Outcome, Resolution

DETAILS = ("court", "level", "venue", "date", "kind", "parties", "panel", "area", "is_own", "is_draft")


def details_of(ruling: CaseLaw) -> dict[str, Any]:
    """In the JSON form that `correct_details` takes."""
    others = ruling.dockets.exclude(key=ruling.key).order_by("key").values_list("key", flat=True)
    values = {name: getattr(ruling, name) for name in DETAILS}
    return values | {"date": ruling.date and ruling.date.isoformat(), "dockets": [ruling.key, *others]}


def correct_details(ruling: CaseLaw, values: dict[str, Any]) -> set[int]:
    """`values` holds any of DETAILS, the date in ISO form, and `dockets`, a list of citations or keys."""
    affected = with_those_cited([ruling.pk])
    base_keys = set(ruling.dockets.values_list("base_key", flat=True))
    details = {name: values[name] for name in DETAILS if name in values}
    if details.get("date"):
        details["date"] = date.fromisoformat(details["date"])
    if "parties" in details:
        details["party_names"] = f"{details['parties']} {ruling.party_names}".strip()
    for name, value in details.items():
        setattr(ruling, name, value)
    ruling.corrected = sorted({*ruling.corrected, *details} | ({"dockets"} & values.keys()))
    if "dockets" in values:
        base_keys |= _set_dockets(ruling, [parse_case(citation).key for citation in values["dockets"]])
    ruling.save()
    if "parties" in details:
        index_ruling(ruling)
    mark_stale(affected)
    return affected | settle_arrivals([ruling.pk], base_keys)


def _set_dockets(ruling: CaseLaw, keys: list[str]) -> set[str]:
    if not keys:
        raise InputError(gettext_noop("A ruling needs at least one docket."))
    ruling.key = keys[0]
    ruling.dockets.all().delete()
    Docket.objects.bulk_create(rows.dockets_of(ruling, keys))
    if not ruling.is_placeholder:
        apply_reading(ruling, analyse(ruling.text))  # What counts as its own docket has changed.
    return {split_key(key)[0] for key in keys}


def correct_history(later: CaseLaw, values: dict[str, Any]) -> set[int]:
    """`values` has `earlier` (a citation, with its date if the docket has several decisions) and `outcome`.

    With `id` it changes that entry, and with `removed` it takes it away.
    """
    affected = with_those_cited([later.pk])
    entries = CaseHistory.objects.filter(citation__citing=later).select_related("citation")
    entry = entries.get(pk=values["id"]) if values.get("id") else CaseHistory()
    citation = entry.citation if entry.pk else Citation(citing=later, origin=Citation.Origin.HISTORY)
    if entry.pk and not values.get("removed") and values["outcome"] == Outcome.REVERSED != entry.outcome:
        # A new citation gets new links, so that the chair's dismissal of a lesser outcome cannot hide a reversal.
        _save_entry_citation(citation, retired=True)
        citation = Citation(citing=later, origin=Citation.Origin.HISTORY, passage=citation.passage)
    if not values.get("removed"):
        earlier = parse_case(values["earlier"])
        citation.key, citation.base_key = earlier.key, split_key(earlier.key)[0]
        citation.number, citation.venue, citation.cited_date = number_of(earlier.key), earlier.venue, earlier.cited_date
        entry.outcome = values["outcome"]
    if citation.pk:
        _save_entry_citation(citation, retired=bool(values.get("removed")))
    else:
        add_citations([citation])
    entry.citation, entry.corrected = citation, True
    entry.save()
    mark_stale(affected)
    return affected | settle_arrivals([later.pk], ())


def _save_entry_citation(citation: Citation, retired: bool) -> None:
    citation.retired = retired
    citation.save()
    resolve_again(Citation.objects.filter(pk=citation.pk))
    match_again([citation.pk])


def add_citation(citing: CaseLaw, target: CaseLaw, passage: str, start: int | None) -> Citation:
    """A citation that the reader missed. `start` is where the passage begins in the citing ruling."""
    if citing.pk == target.pk:
        raise InputError(gettext_noop("A ruling cannot be its own source."))
    citation = Citation.objects.create(
        citing=citing,
        origin=Citation.Origin.PERSON,
        key=target.key,
        base_key=split_key(target.key)[0],
        resolution=Resolution.RESOLVED.value,
        target=target,
        passage=passage,
        passage_start=start,
    )
    Candidate.objects.create(citation=citation, ruling=target)
    return citation
