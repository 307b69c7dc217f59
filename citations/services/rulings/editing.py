"""People's corrections to rulings. Call under the library lock; each returns the rulings whose evidence it touched.

Go through `halachot.services.rulings.editing`, which holds back an edit that would remove a negative.
"""

from dataclasses import replace
from datetime import date
from typing import Any

from citations.analysis import analyse
from citations.errors import InputError, gettext_noop
from citations.models import Candidate, CaseHistory, CaseLaw, Citation, Docket
from citations.parsing import number_of, split_key
from citations.resolution import resolve
from citations.services.graph.arrivals import match_again, settle_arrivals
from citations.services.graph.resolving import resolve_again, stored_under
from citations.services.graph.staleness import mark_stale, with_those_cited
from citations.services.intake import rows
from citations.services.intake.importing import parse_case
from citations.services.intake.rereading import apply_reading
from citations.services.rulings.dates import check_date
from citations.services.rulings.duplicates import surviving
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
        check_date(details["date"])
    # Whatever was recorded of this ruling on appeal stays with it, however it is named from now on.
    CaseHistory.objects.filter(citation__target=ruling).update(earlier=ruling)
    if "parties" in details:
        details["party_names"] = f"{details['parties']} {ruling.party_names}".strip()
    for name, value in details.items():
        setattr(ruling, name, value)
    ruling.corrected = sorted({*ruling.corrected, *details} | ({"dockets"} & values.keys()))
    if "dockets" in values:
        base_keys |= _set_dockets(ruling, [parse_case(citation).key for citation in values["dockets"]])
    ruling.save()
    Citation.objects.filter(history__earlier=ruling, history__corrected=True).update(**spelling_of(ruling))
    resolve_again(Citation.objects.filter(history__earlier=ruling))
    if "parties" in details:
        index_ruling(ruling)
    mark_stale(affected)
    return affected | settle_arrivals([ruling.pk], base_keys)


def spelling_of(ruling: CaseLaw) -> dict[str, Any]:
    """The fields of a citation that names this ruling."""
    numbers = {"key": ruling.key, "base_key": split_key(ruling.key)[0], "number": number_of(ruling.key)}
    return numbers | {"venue": ruling.venue, "cited_date": ruling.date}


def stored_as(placeholder: CaseLaw, details: dict[str, Any]) -> CaseLaw | None:
    """The one other ruling that the placeholder would stand for with these details, as `details_of` gives them."""
    if not details["dockets"]:
        return None
    day = date.fromisoformat(details["date"]) if details["date"] else None
    cited = replace(parse_case(details["dockets"][0]), cited_date=day, parties=details["parties"])
    base_key = split_key(cited.key)[0]
    others = [ruling for ruling in stored_under([base_key])[base_key] if ruling.id != placeholder.pk]
    resolution, ids = resolve(cited, others)
    return CaseLaw.objects.get(pk=ids[0]) if resolution == Resolution.RESOLVED else None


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

    `earlier_id` is the stored ruling that the citation named when it was entered, if any.
    With `id` it changes that entry, and with `removed` it takes it away.
    """
    affected = with_those_cited([later.pk])
    entries = CaseHistory.objects.filter(citation__citing=later).select_related("citation")
    entry = entries.filter(pk=values["id"]).first() if values.get("id") else CaseHistory()
    if entry is None:
        raise InputError(gettext_noop("This entry of case history has moved to another ruling."))
    citation = entry.citation if entry.pk else Citation(citing=later, origin=Citation.Origin.HISTORY)
    if entry.pk and not values.get("removed") and values["outcome"] == Outcome.REVERSED != entry.outcome:
        # A new citation gets new links, so that the chair's dismissal of a lesser outcome cannot hide a reversal.
        Citation.objects.filter(pk=citation.pk).update(retired=True)
        _resolve_entry(citation)
        citation = Citation(citing=later, origin=Citation.Origin.HISTORY, passage=citation.passage)
    if not values.get("removed"):
        earlier = parse_case(values["earlier"])
        citation.key, citation.base_key = earlier.key, split_key(earlier.key)[0]
        citation.number, citation.venue, citation.cited_date = number_of(earlier.key), earlier.venue, earlier.cited_date
        citation.parties, citation.doubtful = "", False  # a person's word replaces the reader's inference
        entry.outcome, entry.earlier = values["outcome"], _earlier_ruling(later, values)
        for name, value in (spelling_of(entry.earlier) if entry.earlier else {}).items():
            setattr(citation, name, value)
    citation.retired = bool(values.get("removed"))
    citation.save()
    entry.citation, entry.corrected = citation, True
    entry.save()
    _resolve_entry(citation)
    mark_stale(affected)
    return affected | settle_arrivals([later.pk], ())


def _earlier_ruling(later: CaseLaw, values: dict[str, Any]) -> CaseLaw | None:
    """It may have been merged or withdrawn while the edit waited for the chair."""
    if not values.get("earlier_id"):
        return None
    earlier = surviving(CaseLaw.with_removed.get(pk=values["earlier_id"]))
    return None if earlier.removed or earlier == later else earlier


def _resolve_entry(citation: Citation) -> None:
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
