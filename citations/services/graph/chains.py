"""Follows case history down a litigation: a judgment that falls takes with it the decision that it affirmed."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from citations.models import CaseHistory, Citation
from citations.services.graph.resolving import add_citations, resolve_again
from citations.terms import UNSETTLING, Outcome

# What an implied entry takes from the lower stage's entry, so that both name the same decision.
_NAMING = ("key", "base_key", "number", "venue", "cited_date", "parties")


class _Implied(NamedTuple):
    """What `later` does, through the stages between, to the decision that `lower` reviewed."""

    later: CaseHistory
    lower: CaseHistory
    doubtful: bool


def follow_chains(ruling_ids: Collection[int]) -> set[int]:
    """Call under the library lock, with whole litigations. Returns the rulings whose evidence changed."""
    found = CaseHistory.objects.filter(citation__citing__in=ruling_ids).select_related("citation__citing")
    entries = list(found.prefetch_related("citation__candidates").order_by("pk"))
    stated = [entry for entry in entries if not entry.implied and not entry.citation.retired]
    wanted = _wanted(stated)
    changed = set()
    for entry in entries:
        if entry.implied:
            implied = wanted.pop((entry.citation.citing_id, entry.read_key), None)
            changed |= set() if entry.corrected else _update(entry, implied)
    for implied in wanted.values():
        changed |= _add(implied)
    return changed


def unsettled_among(ruling_ids: Collection[int]) -> set[int]:
    """Those that a later stage reversed or remanded, unless that stage was itself reversed for good."""
    standing = CaseHistory.objects.filter(citation__retired=False, outcome__in=UNSETTLING)
    rows = standing.filter(citation__candidates__ruling__in=ruling_ids).values_list(
        "citation__candidates__ruling",
        "citation__citing",
        "outcome",
        "citation__target",
        "citation__doubtful",
        "citation__citing__by_ocr",
    )
    reviewers, reversers = defaultdict(set), defaultdict(set)
    for earlier, later, outcome, target, doubtful, by_ocr in rows:
        reviewers[earlier].add(later)
        if outcome == Outcome.REVERSED and target == earlier and not (doubtful or by_ocr):
            reversers[earlier].add(later)
    fallen = {ruling for ruling, laters in reversers.items() if any(later not in reviewers for later in laters)}
    return {ruling for ruling, laters in reviewers.items() if laters - fallen}


def _wanted(stated: list[CaseHistory]) -> dict[tuple[int, str], _Implied]:
    """By the later ruling and the docket that it reaches. What a ruling says itself, or a person, comes first."""
    by_ruling = defaultdict(list)
    for entry in stated:
        by_ruling[entry.citation.citing_id].append(entry)
    wanted: dict[tuple[int, str], _Implied] = {}
    for later in stated:
        if later.outcome not in UNSETTLING:
            continue
        ruling_id = later.citation.citing_id
        for implied in _below(later, later, later.citation.doubtful, by_ruling, {ruling_id}):
            if not any(_settles(own, implied.lower) for own in by_ruling[ruling_id]):
                wanted.setdefault((ruling_id, implied.lower.citation.key), implied)
    return wanted


def _below(
    later: CaseHistory, entry: CaseHistory, doubtful: bool, by_ruling: dict[int, list[CaseHistory]], seen: set[int]
) -> Iterator[_Implied]:
    """The decisions that rest on the one which `entry` reviews. One that was reversed there rests on nothing."""
    for candidate in entry.citation.candidates.all():
        if candidate.ruling_id in seen:
            continue
        seen.add(candidate.ruling_id)
        is_certain = entry.citation.target_id == candidate.ruling_id
        for lower in by_ruling.get(candidate.ruling_id, ()):
            if lower.outcome in (Outcome.AFFIRMED, Outcome.UNDECIDED, Outcome.UNREAD):
                may_be_misread = lower.citation.citing.by_ocr and not lower.corrected
                is_affirmed = lower.outcome == Outcome.AFFIRMED and not lower.citation.doubtful
                in_doubt = doubtful or may_be_misread or not is_certain or not is_affirmed
                yield _Implied(later, lower, in_doubt)
                yield from _below(later, lower, in_doubt, by_ruling, seen)


def _settles(own: CaseHistory, lower: CaseHistory) -> bool:
    """Whether the later ruling's own entry already says what became of the decision that `lower` reviewed."""
    same_target = own.citation.target_id is not None and own.citation.target_id == lower.citation.target_id
    same_docket = own.citation.key != "" and own.citation.key == lower.citation.key
    is_definite = own.corrected or (own.outcome in UNSETTLING and not own.citation.doubtful)
    return (same_target or same_docket) and is_definite


def _citation_values(implied: _Implied) -> dict[str, Any]:
    naming = {name: getattr(implied.lower.citation, name) for name in _NAMING}
    return naming | {"passage": implied.later.citation.passage, "doubtful": implied.doubtful, "retired": False}


def _add(implied: _Implied) -> set[int]:
    later, lower = implied.later, implied.lower
    citation = Citation(citing_id=later.citation.citing_id, origin=Citation.Origin.HISTORY, **_citation_values(implied))
    changed = add_citations([citation])
    CaseHistory.objects.create(
        citation=citation, outcome=later.outcome, read_key=citation.key, earlier_id=lower.earlier_id, implied=True
    )
    if lower.earlier_id:
        changed |= resolve_again(Citation.objects.filter(pk=citation.pk))
    return changed


def _update(entry: CaseHistory, implied: _Implied | None) -> set[int]:
    """An entry that is no longer implied is retired, not deleted: an alert or a correction may rest on it."""
    values = _citation_values(implied) if implied else {"retired": True}
    outcome = implied.later.outcome if implied else entry.outcome
    earlier_id = implied.lower.earlier_id if implied else entry.earlier_id
    same_citation = all(getattr(entry.citation, name) == value for name, value in values.items())
    if same_citation and (outcome, earlier_id) == (entry.outcome, entry.earlier_id):
        return set()
    citation = Citation.objects.filter(pk=entry.citation_id)
    citation.update(**values)
    CaseHistory.objects.filter(pk=entry.pk).update(outcome=outcome, earlier=earlier_id)
    entry.citation.candidates.update(matched_as="")
    return resolve_again(citation) | set(entry.citation.candidates.values_list("ruling", flat=True))
