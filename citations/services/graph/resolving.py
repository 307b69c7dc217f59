"""Keeps each citation's target and candidates true to what is stored. Call it under the library lock."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import Q, QuerySet

from citations.models import Candidate, CaseHistory, CaseLaw, Citation, Docket
from citations.parallel import chunked
from citations.parsing import number_of, split_key
from citations.parsing.litigants import bears_name
from citations.resolution import Stored, fits, lookalikes, may_be_under_review, resolve
from citations.services.graph.staleness import IN_LIST
from citations.terms import Resolution

RESOLVING_FIELDS = (
    *("citing_id", "origin", "retired", "key", "base_key", "number", "possible_keys"),
    *("venue", "cited_date", "parties", "resolution", "target_id"),
)
MOST_BEARERS = 6  # a name that more rulings bear points at none of them


def stored_under(values: Iterable[str], field: str = "base_key") -> dict[str, list[Stored]]:
    found: dict[str, list[Stored]] = defaultdict(list)
    details = [f"ruling__{name}" for name in ("venue", "level", "date", "party_names", "is_draft", "fingerprint")]
    for chunk in chunked(set(values), IN_LIST):
        dockets = Docket.objects.filter(**{f"{field}__in": chunk})
        for value, *row in dockets.values_list(field, "ruling", "key", *details):
            found[value].append(Stored(*row))
    return found


def add_citations(citations: list[Citation]) -> set[int]:
    """Saves new citations, resolved. Returns the rulings that they may be about."""
    candidates = _resolve(citations)
    Citation.objects.bulk_create(citations, batch_size=500)
    rows = [
        Candidate(citation_id=citation.pk, ruling_id=ruling_id)
        for citation, ids in zip(citations, candidates, strict=True)
        for ruling_id in ids
    ]
    Candidate.objects.bulk_create(rows, batch_size=IN_LIST)
    return {row.ruling_id for row in rows}


def resolve_keys(base_keys: Collection[str]) -> set[int]:
    """Resolves again whatever cites these dockets. Returns the rulings whose evidence changed."""
    changed = set()
    for chunk in chunked(base_keys, IN_LIST):
        changed |= resolve_again(Citation.objects.filter(base_key__in=chunk))
        alike = Citation.objects.filter(number__gt="", number__in={number_of(key) for key in chunk})
        changed |= resolve_again(alike.exclude(base_key__in=chunk))
    unresolved = Citation.objects.filter(possible_keys__gt="").values_list("pk", "possible_keys")
    ids = [pk for pk, keys in unresolved if any(split_key(key)[0] in base_keys for key in keys.splitlines())]
    ids += _naming(base_keys) + _unnumbered_appeals(base_keys)
    return changed | resolve_again(Citation.objects.filter(pk__in=ids))


def _unnumbered_appeals(base_keys: Collection[str]) -> list[int]:
    """The case history that gives no docket, where it has the date of a ruling of these dockets, or had it."""
    unnumbered = Citation.objects.filter(base_key="", origin=Citation.Origin.HISTORY)
    found = []
    for chunk in chunked(base_keys, IN_LIST):
        rulings = CaseLaw.objects.filter(dockets__base_key__in=chunk)
        about_them = Q(cited_date__in=rulings.values("date")) | Q(candidates__ruling__in=rulings)
        found += list(unnumbered.filter(about_them).values_list("pk", flat=True))
    return found


def _naming(base_keys: Collection[str]) -> list[int]:
    """The negatives that give only a name, where a ruling of these dockets bears it."""
    without_docket = Citation.objects.filter(base_key="").exclude(origin=Citation.Origin.HISTORY)
    named = list(without_docket.exclude(parties="").values_list("pk", "parties"))
    parties = {ruling.party_names for found in stored_under(base_keys if named else ()).values() for ruling in found}
    everyone = "; ".join(parties)
    return [pk for pk, name in named if bears_name(everyone, name)]


def resolve_again(citations: QuerySet[Citation]) -> set[int]:
    changed: set[int] = set()
    # A person chose the target of a citation that she added.
    for chunk in chunked(list(citations.exclude(origin=Citation.Origin.PERSON).only(*RESOLVING_FIELDS)), IN_LIST):
        before = [(citation.resolution, citation.target_id) for citation in chunk]
        had: dict[int, dict[int, int]] = defaultdict(dict)
        for pk, citation_id, ruling_id in Candidate.objects.filter(citation__in=chunk).values_list(
            "pk", "citation", "ruling"
        ):
            had[citation_id][ruling_id] = pk
        moved, added, removed = defaultdict(list), [], []
        for citation, old, ids in zip(chunk, before, _resolve(chunk), strict=True):
            new, rows = (citation.resolution, citation.target_id), had[citation.pk]
            if new != old or rows.keys() != set(ids):
                moved[new].append(citation.pk)
                added += [Candidate(citation_id=citation.pk, ruling_id=pk) for pk in ids if pk not in rows]
                removed += [pk for ruling_id, pk in rows.items() if ruling_id not in ids]
                changed.update(ids, rows)
        for (resolution, target_id), pks in moved.items():
            Citation.objects.filter(pk__in=pks).update(resolution=resolution, target=target_id)
        Candidate.objects.filter(pk__in=removed).delete()
        Candidate.objects.bulk_create(added)
    return changed


def _resolve(citations: list[Citation]) -> list[list[int]]:
    """Sets each citation's resolution and target, unsaved, and returns its candidates."""
    possible = {split_key(key)[0] for citation in citations for key in citation.possible_keys.splitlines()}
    stored = stored_under(possible | {citation.base_key for citation in citations})
    by_number = stored_under({citation.number for citation in citations} - {""}, "number")
    held = _held_by_history(citations)
    candidates = []
    for citation in citations:
        resolution, ids = _resolve_one(citation, stored)
        if citation.number and not citation.retired:
            resolution, ids = _widened(citation, resolution, ids, by_number[citation.number])
        if earlier := held.get(citation.pk):
            # Another ruling that the spelling names stays a candidate, so the entry is an uncertain negative there.
            named = ids if resolution in (Resolution.RESOLVED, Resolution.AMBIGUOUS) else []
            resolution, ids = Resolution.RESOLVED, list(dict.fromkeys([earlier, *named]))
        citation.resolution = resolution.value
        citation.target_id = ids[0] if resolution == Resolution.RESOLVED else None
        candidates.append(ids)
    return candidates


def _held_by_history(citations: list[Citation]) -> dict[int, int]:
    """The earlier ruling of each entry of case history that points at a record, by the entry's citation."""
    ids = [one.pk for one in citations if one.pk and one.origin == Citation.Origin.HISTORY and not one.retired]
    return dict(CaseHistory.objects.filter(citation__in=ids, earlier__removed=False).values_list("citation", "earlier"))


def _resolve_one(citation: Citation, stored: dict[str, list[Stored]]) -> tuple[Resolution, list[int]]:
    def others(base_key: str) -> list[Stored]:
        return [ruling for ruling in stored.get(base_key, ()) if ruling.id != citation.citing_id]

    if citation.retired:
        return Resolution.UNRESOLVED, []
    if citation.key:
        return resolve(citation, others(citation.base_key))
    keys = citation.possible_keys.splitlines()
    ids = sorted({ruling.id for key in keys for ruling in others(split_key(key)[0]) if fits(key, ruling)})
    if citation.origin == Citation.Origin.HISTORY:
        ids = _under_review(citation)
    elif citation.parties and not keys:
        ids = _bearers(citation)
    return (Resolution.AMBIGUOUS if ids else Resolution.UNRESOLVED), ids


def _widened(
    citation: Citation, resolution: Resolution, ids: list[int], same_number: list[Stored]
) -> tuple[Resolution, list[int]]:
    """What may be a negative is not lost to a slip in its own proceeding type, or in the date of a placeholder."""
    others = [ruling for ruling in same_number if ruling.id != citation.citing_id]
    if ids:
        return resolution, list(dict.fromkeys([*ids, *lookalikes(citation, [r for r in others if not r.fingerprint])]))
    alike = lookalikes(citation, others)
    return (Resolution.OTHER_DETAILS if alike else resolution), alike


def _under_review(citation: Citation) -> list[int]:
    """An appeal that gives no docket is never sure of its target, so it holds and alerts but demotes nothing."""
    level = CaseLaw.with_removed.values_list("level", flat=True).get(pk=citation.citing_id)
    of_that_day = CaseLaw.objects.filter(date__isnull=False, date=citation.cited_date).exclude(pk=citation.citing_id)
    rows = of_that_day.values_list("pk", "key", "venue", "level", "date", "party_names")
    return may_be_under_review(citation, level, [Stored(*row) for row in rows])


def _bearers(citation: Citation) -> list[int]:
    likely = CaseLaw.objects.filter(party_names__contains=max(citation.parties.split(), key=len))
    rows = likely.exclude(pk=citation.citing_id).values_list("pk", "party_names")
    ids = sorted(pk for pk, party_names in rows if bears_name(party_names, citation.parties))
    return ids if len(ids) <= MOST_BEARERS else []
