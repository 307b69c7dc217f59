"""Finds the rules whose origin has an unread discussion that may have overruled them.

One citation in seven is unread, so such a discussion reaches less far than an overruling does: only from the origin,
only if its forum could overrule, and only until a forum as high has followed the origin for that rule again.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, When

from citations.models import Citation, CitationCorrection
from citations.parallel import chunked
from citations.parsing import level_of
from citations.services.graph.staleness import IN_LIST
from citations.services.plain_rows import id_list
from citations.terms import NEGATIVE, POSITIVE, Level
from halachot.families import Rule
from halachot.families.overruling import of_passage
from halachot.models import Family, Footing, Halacha, Link
from halachot.policy.weighing import can_overrule
from halachot.services.families.strikes import Struck, footings_on, is_origin, rests_on
from halachot.terms import Effect

RULES_COMPARED = 10
DISCUSSION = ("pk", "key", "base_key", "target", "target__level", "citing", "citing__level", "citing__date", "said")


@dataclass(eq=False)
class _Restated:
    """A family, or a halacha that is in none."""

    halacha_id: int
    family_id: int | None
    rule: Rule
    ruling_id: int | None = None  # of the origin's own member
    footings: list[Any] = field(default_factory=list)  # its citations of the origin

    def is_held_in(self, statement: str) -> bool:
        """Whether it has all this rule's terms: "only on a question of principle, or to prevent an injustice"."""
        return _terms(self.rule.text) <= _terms(statement)


@lru_cache(1024)
def _terms(statement: str) -> frozenset[str]:
    return Rule(statement).terms


def struck_by_unread(cases: Collection[str] | None) -> Iterator[Struck]:
    """Through these origins, or with `None` through any."""
    discussions = _discussions(cases)
    footings = footings_on(discussions)
    its_own = _rules_of({one.target for some in discussions.values() for one in some} - {None})
    for case, rules in _restated_from(list(discussions), footings).items():
        followings = _followings(footings[case])
        for discussion in discussions[case]:
            exposed = [
                one for one in rules if _may_be_about(discussion, one) and not _outlives(one, discussion, followings)
            ]
            for one in _not_spared(exposed, rules, its_own[discussion.target], discussion):
                is_own = one.ruling_id is not None
                yield Struck(one.halacha_id, one.family_id, case, discussion.pk, Effect.UNREAD.value, is_own)


def _discussions(cases: Collection[str] | None) -> dict[str, list[Any]]:
    """By case, those that its page shows as unread. Only what may be negative has a `number`, and that an index."""
    links = Link.objects.filter(citation=OuterRef("pk"))
    is_restated = Exists(Footing.objects.filter(key=OuterRef("base_key"))) | Q(
        base_key__in=Family.objects.values("origin_key")
    )
    unread = (
        Citation.objects.filter(number__gt="", unread__gt="", retired=False, citing__removed=False)
        .filter(~Exists(links.filter(touched=False)) | Exists(links.filter(effect=Effect.UNREAD)))
        .exclude(treatment__in=NEGATIVE)
        .annotate(said=Case(When(proposition="", then="passage"), default="proposition"))
        .exclude(pk__in=CitationCorrection.objects.standing().values("citation"))
    )
    chosen = [is_restated] if cases is None else [Q(base_key__in=keys) for keys in chunked(cases, IN_LIST)]
    found = defaultdict(list)
    for some in chosen:
        for discussion in unread.filter(some).values_list(*DISCUSSION, named=True):
            if _could_overrule(discussion):
                found[discussion.base_key].append(discussion)
    return found


def _could_overrule(discussion: Any) -> bool:
    """A forum that is not known may be one that can."""
    return can_overrule(discussion.citing__level, discussion.target__level or level_of(discussion.key)) is not False


def _restated_from(cases: list[str], cited_by: dict[str, list[tuple[Any, Rule]]]) -> dict[str, list[_Restated]]:
    """The rules of which each case is the origin."""
    found: dict[str, dict[int, _Restated]] = defaultdict(dict)  # by the family's id, which is also a halacha's
    for keys in chunked(cases, IN_LIST):
        families = Family.objects.filter(origin_key__in=keys, origin__isnull=False)
        read = families.values_list("pk", "origin_key", "origin", "origin__rule_statement", "origin__ruling")
        for family_id, case, halacha_id, statement, ruling_id in read:
            found[case][family_id] = _Restated(halacha_id, family_id, Rule(statement, terms=()), ruling_id)
    for case, footings in cited_by.items():
        for footing, rule in sorted(footings, key=lambda pair: pair[0].halacha):
            if is_origin(footing):
                family_id = footing.halacha__assessment__family
                first = _Restated(footing.halacha, family_id, rule)
                found[case].setdefault(_rule_id(footing), first).footings.append(footing)
    return {case: list(rules.values()) for case, rules in found.items()}


def _may_be_about(discussion: Any, restated: _Restated) -> bool:
    if restated.ruling_id:
        return discussion.target in (None, restated.ruling_id)
    return any(rests_on(one, discussion.key, discussion.target, discussion.citing) for one in restated.footings)


def _followings(footings: list[tuple[Any, Rule]]) -> list[Any]:
    """Those in which a ruling that stands plainly follows the case: the latest for each rule and rank, latest first."""
    latest: dict[tuple[int, int], Any] = {}
    dated = (footing for footing, _ in footings if footing.halacha__ruling__date)
    for footing in sorted(dated, key=lambda one: (one.halacha__ruling__date, one.halacha), reverse=True):
        follows = footing.citation__treatment in POSITIVE and not footing.citation__unread
        stands = not (footing.halacha__ruling__is_draft or footing.halacha__ruling__is_unsettled)
        if follows and stands:
            latest.setdefault((_rule_id(footing), footing.halacha__ruling__level), footing)
    return list(latest.values())


def _rule_id(footing: Any) -> int:
    return footing.halacha__assessment__family or footing.halacha


def _outlives(restated: _Restated, discussion: Any, followings: list[Any]) -> bool:
    """Whether a later ruling, of a forum at least as high, follows the origin for this rule or one that holds it."""
    if discussion.citing__date is None:
        return False
    rank = discussion.citing__level or Level.SUPREME
    later = [
        one
        for one in followings
        if one.halacha__ruling__date > discussion.citing__date and one.halacha__ruling__level >= rank
    ]
    if (restated.family_id or restated.halacha_id) in map(_rule_id, later):
        return True
    return any(restated.is_held_in(one.halacha__rule_statement) for one in later[:RULES_COMPARED])


def _rules_of(ruling_ids: set[int]) -> dict[int | None, list[Rule]]:
    rules: dict[int | None, list[Rule]] = defaultdict(list)
    halachot = Halacha.objects.filter(ruling__in=id_list(ruling_ids)).order_by("pk")
    for ruling_id, statement in halachot.values_list("ruling", "rule_statement"):
        rules[ruling_id].append(Rule(statement, terms=()))
    return rules


def _not_spared(
    exposed: list[_Restated], rules: list[_Restated], its_own: list[Rule], discussion: Any
) -> list[_Restated]:
    """A discussion that plainly states another rule of the case is about that one."""
    if not exposed:
        return []
    others = [one.rule for one in rules if one not in exposed] + its_own
    if len(exposed) == 1 and not others:
        return exposed
    reached = of_passage([*(one.rule for one in exposed), *others], discussion.said)
    return [one for one, is_reached in zip(exposed, reached, strict=False) if is_reached]
