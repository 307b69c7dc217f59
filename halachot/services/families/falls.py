"""Finds the halachot that restate a rule which was overruled in another ruling, stored or not."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from citations.models import Candidate, CaseHistory, Citation, CitationCorrection
from citations.parallel import chunked
from citations.parsing import split_key
from citations.services.graph.staleness import IN_LIST, mark_stale
from citations.services.locking import library_lock
from citations.terms import Outcome, Resolution, Treatment
from halachot.families import Rule
from halachot.families.overruling import of_halacha, of_passage
from halachot.models import Assessment, Fall, Footing, Halacha, Link
from halachot.services.cases.negatives import overruling_among
from halachot.services.families.reading import changed_among
from halachot.terms import Effect, State

Falls = dict[tuple[int, str], int]  # by halacha and overruled case, the citation that overrules


class _Struck(NamedTuple):
    """A halacha that an overruling reaches."""

    halacha_id: int
    family_id: int | None
    case: str
    citation_id: int
    is_own: bool = False  # the overruling is of its own ruling, so the policy has it as a link


def update_falls() -> set[int]:
    """Returns the rulings whose halachot gained or lost a fall. They are marked, and should now be assessed."""
    if not have_changed():
        return set()
    with library_lock():
        wanted, stored = _wanted(), _stored()
        changed = {pk for pk, _ in dict(wanted.items() ^ stored.items())}
        ruling_ids: set[int] = set()
        for ids in chunked(changed, IN_LIST):
            Fall.objects.filter(halacha__in=ids).delete()
            ruling_ids.update(Halacha.objects.filter(pk__in=ids).values_list("ruling", flat=True))
        falls = [Fall(halacha_id=pk, key=case, citation_id=by) for (pk, case), by in wanted.items() if pk in changed]
        Fall.objects.bulk_create(falls, batch_size=IN_LIST)
        mark_stale(ruling_ids)
    return ruling_ids


def have_changed() -> bool:
    return _wanted() != _stored()


def not_yet_known(halacha_ids: Collection[int]) -> set[int]:
    """Those of these halachot that may have a fall which only the next rebuild will record."""
    if not any(some.exists() for some in _overrulings()) and not _overruled().exists():
        return set()
    if unweighed_origins():
        return set(halacha_ids)
    unplaced = {row.pk for ids in chunked(halacha_ids, IN_LIST) for row in changed_among(ids)}
    return unplaced | {pk for pk, _ in _wanted().keys() - _stored().keys() if pk in halacha_ids}


def unweighed_origins() -> set[int]:
    """The stored rulings that others restate, and that have an overruling which no assessment has seen yet."""
    halachot = Halacha.objects.filter(ruling=OuterRef("ruling"))
    is_new = Q(matched_as="") | Exists(halachot.filter(assessment__state=State.UNASSESSED))
    is_restated = Exists(halachot.filter(assessment__family__isnull=False)) | _is_a_footing("citation__base_key")
    candidates = Candidate.objects.filter(is_new, is_restated, Exists(halachot))
    return {
        pk for some in _overrulings() for pk in candidates.filter(citation__in=some).values_list("ruling", flat=True)
    }


def _overruled() -> QuerySet[Assessment]:
    return Assessment.objects.filter(state=State.OVERRULED)


def _stored() -> Falls:
    return {(pk, case): by for pk, case, by in Fall.objects.values_list("halacha", "key", "citation")}


def _wanted() -> Falls:
    struck = sorted({*_through_halachot(), *_through_cases()}, key=lambda one: one.citation_id, reverse=True)
    falls = {(one.halacha_id, one.case): one.citation_id for one in struck if not one.is_own}
    by_family: dict[int, dict[str, int]] = defaultdict(dict)
    for one in struck:
        if one.family_id:
            by_family[one.family_id][one.case] = one.citation_id
    for ids in chunked(by_family, IN_LIST):
        members = Assessment.objects.filter(family__in=ids).values_list("pk", "family", "halacha__ruling__key")
        for pk, family_id, own_key in members:
            own_case = split_key(own_key)[0]
            falls |= {(pk, case): by for case, by in by_family[family_id].items() if case != own_case}
    return falls


def _through_halachot() -> Iterator[_Struck]:
    """Overrulings that the policy has tied to a halacha, as the chair has corrected them."""
    overruled = _overruled().values("pk")
    links = Link.objects.filter(halacha__in=overruled, effect=Effect.NEGATIVE, treatment=Treatment.OVERRULED)
    by_case = defaultdict(list)
    for link in links.filter(halacha__ruling__removed=False).values_list(
        *("halacha", "halacha__ruling", "halacha__ruling__key", "halacha__assessment__family"),
        *("halacha__assessment__family__origin", "citation", "citation__citing", "citation__history__outcome"),
        named=True,
    ):
        case = split_key(link.halacha__ruling__key)[0]
        by_case[case].append(link)
        # A ruling is often reversed on another ground, so only the origin's reversal touches the rule.
        if not link.citation__history__outcome or link.halacha == link.halacha__assessment__family__origin:
            yield _Struck(link.halacha, link.halacha__assessment__family, case, link.citation, is_own=True)
    for case, footings in _footings(list(by_case)).items():
        origins = Halacha.objects.filter(ruling__in={link.halacha__ruling for link in by_case[case]})
        rules = {pk: Rule(rule) for pk, rule in origins.values_list("pk", "rule_statement")}
        for link in by_case[case]:
            for footing, rule in footings:
                if footing.citation__target != link.halacha__ruling or footing.halacha__ruling == link.citation__citing:
                    continue
                is_reversal = bool(link.citation__history__outcome)
                if _is_origin(footing) if is_reversal else of_halacha(rule, link.halacha, rules):
                    yield _Struck(footing.halacha, footing.halacha__assessment__family, case, link.citation)


def _through_cases() -> Iterator[_Struck]:
    """Overrulings that no halacha answers for: the case is not stored, or none of its halachot is the one."""
    answered_for = Link.objects.filter(Q(matched=True) | Q(corrected_treatment__gt=""), citation=OuterRef("pk"))
    by_case = defaultdict(list)
    for some in _overrulings():
        loose = some.filter(_is_a_footing("base_key"), ~Exists(answered_for), citing__removed=False)
        citations = list(loose.select_related("history"))
        overruling = overruling_among(citations)
        for citation in citations:
            if citation.pk in overruling:
                by_case[citation.base_key].append(citation)
    for case, footings in _footings(list(by_case)).items():
        for citation in by_case[case]:
            resting = [(footing, rule) for footing, rule in footings if _rests_on(footing, citation)]
            if hasattr(citation, "history"):
                reached = [_is_origin(footing) for footing, _ in resting]
            else:
                reached = of_passage([rule for _, rule in resting], citation.proposition or citation.passage)
            for (footing, _), is_reached in zip(resting, reached, strict=True):
                if is_reached:
                    yield _Struck(footing.halacha, footing.halacha__assessment__family, case, citation.pk)


def _overrulings() -> list[QuerySet[Citation]]:
    """By treatment, by a reversal, and by the chair's word. Naming every resolution lets the first use an index."""
    live = Citation.objects.filter(retired=False)
    return [
        live.filter(resolution__in=list(Resolution), treatment=Treatment.OVERRULED),
        live.filter(pk__in=CaseHistory.objects.filter(outcome=Outcome.REVERSED).values("citation")),
        Citation.objects.filter(
            pk__in=CitationCorrection.objects.filter(treatment=Treatment.OVERRULED).values("citation")
        ),
    ]


def _is_a_footing(base_key: str) -> Exists:
    return Exists(Footing.objects.filter(key=OuterRef(base_key)))


def _footings(cases: list[str]) -> dict[str, list[tuple[Any, Rule]]]:
    """Who cites each case for a rule. A rule is read only if it is compared."""
    found = defaultdict(list)
    for keys in chunked(cases, IN_LIST):
        for footing in Footing.objects.filter(key__in=keys, halacha__ruling__removed=False).values_list(
            *("key", "halacha", "halacha__ruling", "halacha__rule_statement", "halacha__placement__cases"),
            *("halacha__assessment__family", "halacha__assessment__family__origin_key"),
            *("citation__key", "citation__target"),
            named=True,
        ):
            found[footing.key].append((footing, Rule(footing.halacha__rule_statement, terms=())))
    return found


def _rests_on(footing: Any, overruling: Citation) -> bool:
    """One number may be a case in each of several districts, and a docket may have several stored decisions."""
    venues = {split_key(footing.citation__key)[1], split_key(overruling.key)[1]} - {""}
    targets = {footing.citation__target, overruling.target_id} - {None}
    return len(venues) < 2 and len(targets) < 2 and footing.halacha__ruling != overruling.citing_id


def _is_origin(footing: Any) -> bool:
    first_cited = footing.halacha__placement__cases.split("\n")[1]
    return footing.key == (footing.halacha__assessment__family__origin_key or first_cited)
