"""Case history that no ruling states: a higher forum's later ruling between the same parties is presumed to review.

So is one that names a decision as an earlier stage, and does not tell what became of it. A presumption is never
certain, and it gives way to whatever a ruling or a person says of that decision.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from django.db.models import Q

from citations.models import Candidate, CaseHistory, CaseLaw, Citation, RulingText
from citations.parallel import chunked
from citations.parsing import litigants, number_of, read_caption, split_key
from citations.parsing.account import is_further_hearing, is_in_time
from citations.parsing.history import is_next_instance, read_outcome
from citations.parsing.publisher import blank_additions
from citations.resolution import same_case
from citations.services.graph.resolving import add_citations, resolve_again
from citations.services.graph.staleness import IN_LIST
from citations.terms import UNSETTLING, Level, Outcome

_READ = ("key", "level", "venue", "date", "party_names", "litigant", "fingerprint")
_UNTOLD = Q(outcome=Outcome.UNDECIDED, citation__doubtful=True, presumed=False, citation__retired=False)


class _Presumed(NamedTuple):
    earlier: CaseLaw
    outcome: Outcome
    words: str


def presume_stages(ruling_ids: Collection[int]) -> set[int]:
    """Call under the library lock, after these rulings or their history changed. Returns the rulings changed."""
    changed = set()
    for seeds in chunked(sorted(ruling_ids), IN_LIST // 4):
        rulings = list(CaseLaw.objects.filter(pk__in=seeds).only(*_READ))
        _note_litigants(rulings)
        reviewed = Candidate.objects.filter(citation__citing__in=seeds, citation__origin=Citation.Origin.HISTORY)
        presumed = CaseHistory.objects.filter(presumed=True, citation__citing__in=seeds)
        below = {other.pk for ruling, other in _namesakes(rulings) if _may_review(ruling, other)}
        below.update(seeds, reviewed.values_list("ruling", flat=True), presumed.values_list("earlier", flat=True))
        for earlier_ids in chunked(below - {None}, IN_LIST // 4):
            changed |= _save(earlier_ids, _wanted(earlier_ids))
    return changed


def _note_litigants(rulings: list[CaseLaw]) -> None:
    """Reading a ruling gives it its litigant. This follows a correction of its parties, or a merge."""
    renamed = []
    for ruling in rulings:
        first = litigants.first_litigant(ruling.party_names)
        if ruling.litigant != first:
            ruling.litigant = first
            renamed.append(ruling)
    CaseLaw.objects.bulk_update(renamed, ["litigant"])


def _namesakes(rulings: list[CaseLaw]) -> Iterator[tuple[CaseLaw, CaseLaw]]:
    """Each of these rulings, with every other in which its first litigant is a party, and whose own is one in it."""
    by_name = defaultdict(list)
    for ruling in rulings:
        for name in litigants.name_keys(ruling.party_names):
            by_name[name].append(ruling)
    for names in chunked(by_name, IN_LIST):
        for other in CaseLaw.objects.filter(litigant__in=names).only(*_READ):
            theirs = litigants.name_keys(other.party_names)
            yield from ((ruling, other) for ruling in by_name[other.litigant] if ruling.litigant in theirs)


def _may_review(later: CaseLaw, earlier: CaseLaw) -> bool:
    if later.is_placeholder or not (later.date and earlier.date and is_in_time(earlier.date, later.date)):
        return False
    is_higher = later.level > earlier.level > Level.UNKNOWN
    rehears = is_further_hearing(later.key) and not is_further_hearing(earlier.key)
    return (is_higher or rehears) and litigants.same_opponent(later.party_names, earlier.party_names)


def _later_stages(earlier_ids: list[int]) -> list[tuple[CaseLaw, CaseLaw]]:
    """Each of these decisions with each ruling that may be a later stage of it, the lowest forums first."""
    decisions = CaseLaw.objects.only(*_READ).in_bulk(earlier_ids)
    pairs = {pair for pair in _namesakes(list(decisions.values())) if _may_review(pair[1], pair[0])}
    untold = CaseHistory.objects.filter(_UNTOLD, citation__target__in=decisions).select_related("citation__citing")
    pairs |= {(decisions[entry.citation.target_id or 0], entry.citation.citing) for entry in untold}
    return sorted(pairs, key=lambda pair: (pair[1].level, pair[1].pk, pair[0].pk))


def _wanted(earlier_ids: list[int]) -> dict[tuple[int, int], _Presumed]:
    """By the later ruling and the earlier."""
    pairs = _later_stages(earlier_ids)
    if not pairs:
        return {}
    stated = CaseHistory.objects.filter(Q(presumed=False, implied=False) | Q(corrected=True), citation__retired=False)
    on_the_merits = stated.filter(citation__target__in=earlier_ids).exclude(outcome=Outcome.UNDECIDED)
    fate_is_told = set(on_the_merits.values_list("citation__target", flat=True))
    reviewed_below = set()
    wanted = {}
    for earlier, later in pairs:
        is_direct = is_next_instance(earlier.level, later.level)
        if earlier.pk in fate_is_told or (earlier.pk in reviewed_below and not is_direct) or _speaks_of(later, earlier):
            continue
        outcome, words = _outcome_of(later)
        if outcome is Outcome.UNDECIDED:
            continue
        if is_direct:
            reviewed_below.add(earlier.pk)
        elif outcome not in UNSETTLING:
            outcome = Outcome.UNREAD  # what it upheld is the stage between, which may have been a reversal
        wanted[later.pk, earlier.pk] = _Presumed(earlier, outcome, words)
    return wanted


def _speaks_of(later: CaseLaw, earlier: CaseLaw) -> bool:
    """Whether the later ruling has an entry on the earlier one's case, or had one that a person removed."""
    standing = Q(presumed=False, implied=False, citation__retired=False) & ~_UNTOLD
    entries = CaseHistory.objects.filter(standing | Q(corrected=True), citation__citing=later)
    for key, read_key, date, *ruling_ids in entries.values_list(
        "citation__key", "read_key", "citation__cited_date", "earlier", "citation__candidates__ruling"
    ):
        by_docket = any(same_case(one, earlier.key) for one in (key, read_key) if one)
        if by_docket or earlier.pk in ruling_ids or (not key and date == earlier.date):
            return True
    return False


def _outcome_of(later: CaseLaw) -> tuple[Outcome, str]:
    text = blank_additions(RulingText.objects.get(pk=later.pk).text)
    return read_outcome(text, read_caption(text))


def _save(earlier_ids: list[int], wanted: dict[tuple[int, int], _Presumed]) -> set[int]:
    """An entry that is no longer presumed is retired, not deleted: an alert or a correction may rest on it."""
    changed: set[int] = set()
    entries = CaseHistory.objects.filter(presumed=True, corrected=False, earlier__in=earlier_ids)
    for entry in entries.select_related("citation").order_by("pk"):
        pair = entry.citation.citing_id, entry.earlier_id or 0
        if _update(entry, wanted.pop(pair, None)):
            changed.update(pair)
    for pair, presumed in wanted.items():
        citation = Citation(citing_id=pair[0], origin=Citation.Origin.HISTORY, **_citation_values(presumed))
        add_citations([citation])
        CaseHistory.objects.create(citation=citation, outcome=presumed.outcome, earlier=presumed.earlier, presumed=True)
        resolve_again(Citation.objects.filter(pk=citation.pk))
        changed.update(pair)
    return changed


def _citation_values(presumed: _Presumed) -> dict[str, object]:
    earlier = presumed.earlier
    numbers = {"key": earlier.key, "base_key": split_key(earlier.key)[0], "number": number_of(earlier.key)}
    details = {"venue": earlier.venue, "cited_date": earlier.date, "passage": presumed.words}
    return numbers | details | {"doubtful": True, "retired": False}


def _update(entry: CaseHistory, presumed: _Presumed | None) -> bool:
    values = _citation_values(presumed) if presumed else {"retired": True}
    outcome = presumed.outcome if presumed else entry.outcome
    if outcome == entry.outcome and all(getattr(entry.citation, name) == value for name, value in values.items()):
        return False
    citation = Citation.objects.filter(pk=entry.citation_id)
    citation.update(**values)
    CaseHistory.objects.filter(pk=entry.pk).update(outcome=outcome)
    entry.citation.candidates.update(matched_as="")
    resolve_again(citation)
    return True
