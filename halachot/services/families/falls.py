"""Finds the halachot that restate a rule which was overruled in another ruling, stored or not, or may have been."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from citations.models import Candidate, CaseHistory, Citation, CitationCorrection, CitedKey, Docket
from citations.parallel import chunked
from citations.parsing import split_key
from citations.services.graph.staleness import IN_LIST, mark_stale
from citations.services.locking import library_lock
from citations.terms import Outcome, Resolution, Treatment
from halachot.families import Rule
from halachot.families.overruling import of_halacha, of_passage
from halachot.models import Assessment, Fall, Footing, Halacha, Link
from halachot.services.cases.identity import find_cases
from halachot.services.cases.negatives import CASES_AT_ONCE, weights_of
from halachot.services.families.reading import changed_among
from halachot.services.families.strikes import Struck, footings_on, is_origin, rests_on
from halachot.services.families.unread_origins import struck_by_unread
from halachot.terms import AGAINST, Effect, State

OVERRULING = (Effect.NEGATIVE, Effect.UNCERTAIN)
# Overrulings are few, and all are weighed every time. Unread discussions are many, so a caller names the origins
# whose discussions may have changed. `None` is every origin.
Origins = Collection[str] | None


class _Cause(NamedTuple):
    """The columns of a `Fall`."""

    effect: str
    citation_id: int
    doubts: tuple[int, ...]


Falls = dict[tuple[int, str], _Cause]  # by halacha and case


def update_falls(origins: Origins) -> set[int]:
    """Returns the rulings whose halachot gained or lost a fall. They are marked, and should now be assessed."""
    if not _changes(origins):
        return set()
    with library_lock():
        changes = _changes(origins)
        ruling_ids: set[int] = set()
        by_case = defaultdict(list)
        for pk, case in changes:
            by_case[case].append(pk)
        for case, pks in by_case.items():
            for ids in chunked(pks, IN_LIST):
                Fall.objects.filter(key=case, halacha__in=ids).delete()
                ruling_ids.update(Halacha.objects.filter(pk__in=ids).values_list("ruling", flat=True))
        falls = [Fall(halacha_id=pk, key=case, **cause._asdict()) for (pk, case), cause in changes.items() if cause]
        Fall.objects.bulk_create(falls, batch_size=IN_LIST)
        mark_stale(ruling_ids)
    return ruling_ids


def have_changed() -> bool:
    return bool(_changes(None))


def origins_near(ruling_ids: Iterable[int]) -> set[str]:
    """The cases whose unread discussions a change to these rulings' halachot, or to their links, may bear on."""
    found: set[str | None] = set()
    for ids in chunked(ruling_ids, IN_LIST):
        halachot = Halacha.objects.filter(ruling__in=ids)
        found.update(Docket.objects.filter(ruling__in=ids).values_list("base_key", flat=True))
        for column in ("footings__key", "falls__key", "assessment__family__origin_key"):
            found.update(halachot.values_list(column, flat=True))
    return {key for key in found if key}


def not_yet_known(halacha_ids: Collection[int]) -> set[int]:
    """Those of these halachot that may have a fall which only the next rebuild will record."""
    if not any(some.exists() for some in (*_overrulings(), _unread(), _overruled())):
        return set()
    if unweighed_origins():
        return set(halacha_ids)
    unplaced: set[int] = set()
    ruling_ids: set[int] = set()
    for ids in chunked(halacha_ids, IN_LIST):
        unplaced.update(row.pk for row in changed_among(ids))
        ruling_ids.update(Halacha.objects.filter(pk__in=ids).values_list("ruling", flat=True))
    return unplaced | {
        pk for (pk, _), cause in _changes(origins_near(ruling_ids)).items() if cause and pk in halacha_ids
    }


def unweighed_origins() -> set[int]:
    """The stored rulings that others restate, and that have an overruling which no assessment has seen yet."""
    return {pk for some in _overrulings() for pk in _unweighed(some)}


def unweighed_doubts() -> set[int]:
    """The same, for the unread discussions that now hold a restatement. Their links may show them to be answered."""
    doubts = Fall.objects.filter(effect=Effect.UNREAD).values("key")
    return set(_unweighed(_unread().filter(base_key__in=doubts)))


def _unweighed(citations: QuerySet[Citation]) -> Iterable[int]:
    halachot = Halacha.objects.filter(ruling=OuterRef("ruling"))
    is_new = Q(matched_as="") | Exists(halachot.filter(assessment__state=State.UNASSESSED))
    is_restated = Exists(halachot.filter(assessment__family__isnull=False)) | _is_a_footing("citation__base_key")
    candidates = Candidate.objects.filter(is_new, is_restated, Exists(halachot))
    return candidates.filter(citation__in=citations).values_list("ruling", flat=True)


def _overruled() -> QuerySet[Assessment]:
    """A halacha with an uncertain overruling has the state of its gravest link, which may be another negative."""
    return Assessment.objects.filter(state__in=(State.OVERRULED, State.NEGATIVE, State.UNCERTAIN))


def _unread() -> QuerySet[Citation]:
    return Citation.objects.filter(number__gt="", unread__gt="", retired=False)


def _changes(origins: Origins) -> dict[tuple[int, str], _Cause | None]:
    """What is wanted where it is not what is stored; `None` for a fall that has gone."""
    struck, falls = {*_through_halachot(), *_through_cases()}, Fall.objects.all()
    if origins is not None:
        origins = {*origins, *_overruled_otherwise(struck)}
        struck = {one for one in struck if one.case in origins}
    wanted = _wanted({*struck, *struck_by_unread(origins)})
    stored: Falls = {}
    for some in [falls] if origins is None else [falls.filter(key__in=keys) for keys in chunked(origins, IN_LIST)]:
        stored |= _stored(some)
    return {
        place: wanted.get(place) for place in wanted.keys() | stored.keys() if wanted.get(place) != stored.get(place)
    }


def _stored(falls: QuerySet[Fall]) -> Falls:
    rows = falls.values_list("halacha", "key", "effect", "citation", "doubts")
    return {(pk, case): _Cause(effect, citation, tuple(doubts)) for pk, case, effect, citation, doubts in rows}


def _overruled_otherwise(by_overrulings: set[Struck]) -> Iterator[str]:
    """The cases whose overrulings no longer give the stored falls. A stored fall lists its unread discussions last."""
    wanted, stored = _wanted(by_overrulings), _stored(Fall.objects.filter(effect__in=OVERRULING))
    for place in wanted.keys() | stored.keys():
        new, old = wanted.get(place), stored.get(place)
        if not (new and old and new == old._replace(doubts=old.doubts[: len(new.doubts)])):
            yield place[1]


def _wanted(struck: set[Struck]) -> Falls:
    alone: dict[tuple[int, str], list[Struck]] = defaultdict(list)
    by_family: dict[int, dict[str, list[Struck]]] = defaultdict(lambda: defaultdict(list))
    for one in struck:
        if one.family_id:
            by_family[one.family_id][one.case].append(one)
        elif not one.is_own:
            alone[one.halacha_id, one.case].append(one)
    falls = {place: _cause(strikes) for place, strikes in alone.items()}
    causes = {family: {case: _cause(some) for case, some in cases.items()} for family, cases in by_family.items()}
    for ids in chunked(by_family, IN_LIST):
        members = Assessment.objects.filter(family__in=ids).values_list("pk", "family", "halacha__ruling__key")
        for pk, family_id, own_key in members:
            own_case = split_key(own_key)[0]
            falls |= {(pk, case): cause for case, cause in causes[family_id].items() if case != own_case}
    return falls


def _cause(strikes: list[Struck]) -> _Cause:
    """The first overruling; or, with none that is certain, every doubt, the gravest first."""
    gravest, *_ = in_order = sorted(strikes, key=lambda one: (AGAINST.index(Effect(one.effect)), one.citation_id))
    doubts = () if gravest.effect == Effect.NEGATIVE else tuple(dict.fromkeys(one.citation_id for one in in_order))
    return _Cause(gravest.effect, gravest.citation_id, doubts)


def _through_halachot() -> Iterator[Struck]:
    """Overrulings that the policy has tied to a halacha, as the chair has corrected them."""
    overruled = _overruled().values("pk")
    links = Link.objects.filter(halacha__in=overruled, effect__in=OVERRULING, treatment=Treatment.OVERRULED)
    by_case = defaultdict(list)
    for link in links.filter(halacha__ruling__removed=False).values_list(
        *("halacha", "halacha__ruling", "halacha__ruling__key", "halacha__assessment__family", "effect"),
        *("halacha__assessment__family__origin", "citation", "citation__citing", "citation__history__outcome"),
        named=True,
    ):
        case = split_key(link.halacha__ruling__key)[0]
        by_case[case].append(link)
        # A ruling is often reversed on another ground, so only the origin's reversal touches the rule.
        if not link.citation__history__outcome or link.halacha == link.halacha__assessment__family__origin:
            yield Struck(link.halacha, link.halacha__assessment__family, case, link.citation, link.effect, is_own=True)
    for case, footings in footings_on(by_case).items():
        origins = Halacha.objects.filter(ruling__in={link.halacha__ruling for link in by_case[case]})
        rules = {pk: Rule(rule) for pk, rule in origins.values_list("pk", "rule_statement")}
        for link in by_case[case]:
            for footing, rule in footings:
                if footing.citation__target != link.halacha__ruling or footing.halacha__ruling == link.citation__citing:
                    continue
                is_reversal = bool(link.citation__history__outcome)
                if is_origin(footing) if is_reversal else of_halacha(rule, link.halacha, rules):
                    yield Struck(footing.halacha, footing.halacha__assessment__family, case, link.citation, link.effect)


def _through_cases() -> Iterator[Struck]:
    """Overrulings that no halacha answers for: the case is not stored, or none of its halachot is the one."""
    its_links = Link.objects.filter(citation=OuterRef("pk"), touched=False)
    answered_for = its_links.filter(Q(matched=True) | Q(corrected_treatment__gt=""))
    may_be_restated = _is_a_footing("base_key") | Q(possible_keys__gt="")
    aimed = []
    for some in _overrulings():
        loose = some.filter(may_be_restated, ~Exists(answered_for), citing__removed=False).select_related("history")
        aimed += [(key, one) for one in loose for key in ([one.key] if one.key else one.possible_keys.splitlines())]
        aimed += _under_other_keys(some)
    by_case = defaultdict(list)
    for (key, citation), weight in weights_of(aimed).items():
        if weight.treatment == Treatment.OVERRULED and weight.effect in OVERRULING:
            by_case[split_key(key)[0]].append((citation, weight.effect.value))
    for case, footings in footings_on(by_case).items():
        for citation, effect in by_case[case]:
            cited = citation.key, citation.target_id, citation.citing_id
            resting = [(footing, rule) for footing, rule in footings if rests_on(footing, *cited)]
            if hasattr(citation, "history"):
                reached = [is_origin(footing) for footing, _ in resting]
            else:
                reached = of_passage([rule for _, rule in resting], citation.proposition or citation.passage)
            for (footing, _), is_reached in zip(resting, reached, strict=True):
                if is_reached:
                    yield Struck(footing.halacha, footing.halacha__assessment__family, case, citation.pk, effect)


def _under_other_keys(overrulings: QuerySet[Citation]) -> list[tuple[str, Citation]]:
    """Each with a key under which its case is restated, if that is a joined docket or has another proceeding type."""
    other_types = CitedKey.objects.filter(number=OuterRef("number")).exclude(key__startswith=OuterRef("base_key"))
    joined = Docket.objects.filter(ruling=OuterRef("target")).exclude(base_key=OuterRef("base_key"))
    has_other_keys = overrulings.filter(Exists(other_types) | Exists(joined), citing__removed=False).exclude(key="")
    aimed = []
    for citations in chunked(has_other_keys.select_related("history"), CASES_AT_ONCE):
        cases = find_cases({citation.key for citation in citations})
        for citation in citations:
            case = cases[citation.key]
            keys = {*case.keys, *(one.key for one in case.known if case.fit(one.key))}
            aimed += [(key, citation) for key in keys if split_key(key)[0] != citation.base_key]
    return aimed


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
