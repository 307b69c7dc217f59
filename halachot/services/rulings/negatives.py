"""Finds out whether an edit would remove or weaken a negative, by trying it and taking it back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from django.db import transaction
from django.db.models import Q

from citations.models import Candidate, Citation, CitationCorrection
from citations.terms import NEGATIVE, UNSETTLING, Outcome, Treatment
from halachot.models import Assessment, Link
from halachot.services.cases.negatives import overruling_among
from halachot.services.evidence.settling import reassess
from halachot.terms import AGAINST, Effect

Key = TypeVar("Key")


@dataclass(frozen=True, slots=True)
class Relief:
    halacha_ids: set[int]  # from which a negative would go
    removes_any: bool  # also true of a negative or a reversal that no halacha bears yet


@dataclass(frozen=True, slots=True)
class _Negatives:
    """The first two tell how heavily each weighs."""

    on_halachot: dict[tuple[int, int], int]  # by halacha and citing ruling
    on_appeal: dict[tuple[int, int], int]  # by earlier and later ruling
    said: set[tuple[str, str]]  # what the edited rulings say of any case, stored or not
    overrulings: set[tuple[int, int | str]]  # those in force, by citing ruling and cited case, stored or not
    amended: set[int]  # the halachot under an amendment's caution


def relief_by(change: Callable[[], set[int]], edited: list[int]) -> Relief:
    """`change` returns the rulings whose evidence it touched. `edited` is a ruling, or two that are one decision."""
    with transaction.atomic():
        affected = change()
        after = _negatives(affected, edited)
        transaction.set_rollback(True)
    before = _negatives(affected, edited)
    halacha_ids = {halacha for halacha, _ in _weakened(before.on_halachot, after.on_halachot)}
    halacha_ids |= before.amended - after.amended
    loses_reversal = bool(_weakened(before.on_appeal, after.on_appeal))
    loses_treatment = not (before.said <= after.said and before.overrulings <= after.overrulings)
    return Relief(halacha_ids, bool(halacha_ids) or loses_reversal or loses_treatment)


def _weakened(before: dict[Key, int], after: dict[Key, int]) -> list[Key]:
    return [key for key, weight in before.items() if after.get(key, -1) < weight]


def _heaviest(weights: Iterable[tuple[Key, int]]) -> dict[Key, int]:
    return dict(sorted(weights, key=lambda pair: pair[1]))


def _negatives(ruling_ids: set[int], edited: list[int]) -> _Negatives:
    def decision(ruling_id: int) -> int:
        return edited[0] if ruling_id in edited else ruling_id

    def case_of(citation: Citation) -> int | str:
        """Case history follows its ruling when the docket is corrected."""
        is_history = citation.origin == Citation.Origin.HISTORY
        return decision(citation.target_id) if is_history and citation.target_id else citation.base_key

    reassess(ruling_ids, act=False)
    links = Link.objects.filter(halacha__ruling__in=ruling_ids, effect__in=AGAINST)
    on_halachot = _heaviest(
        ((halacha, decision(citing)), 2 * (treatment == Treatment.OVERRULED) + (effect == Effect.NEGATIVE))
        for halacha, citing, treatment, effect in links.values_list(
            "halacha", "citation__citing", "treatment", "effect"
        )
    )
    reviews = Candidate.objects.filter(ruling__in=ruling_ids, citation__history__outcome__in=UNSETTLING)
    on_appeal = _heaviest(
        ((decision(earlier), decision(later)), 2 * (outcome == Outcome.REVERSED) + (target == earlier))
        for earlier, later, outcome, target in reviews.values_list(
            "ruling", "citation__citing", "citation__history__outcome", "citation__target"
        )
    )
    is_negative = Q(treatment__in=NEGATIVE) | Q(history__outcome__in=UNSETTLING)
    citations = Citation.objects.filter(is_negative, citing__in=edited, retired=False)
    said = {
        (base_key, outcome or treatment)
        for base_key, treatment, outcome in citations.values_list("base_key", "treatment", "history__outcome")
    }
    unread = Citation.objects.filter(citing__in=edited, retired=False, unread__gt="")
    said |= {(base_key, Effect.UNREAD) for base_key in unread.values_list("base_key", flat=True)}
    overrulings = {(decision(one.citing_id), case_of(one)) for one in _overrulings_by({*ruling_ids, *edited})}
    amended = Assessment.objects.filter(halacha__ruling__in=ruling_ids, amended=True).values_list("pk", flat=True)
    return _Negatives(on_halachot, on_appeal, said, overrulings, set(amended))


def _overrulings_by(ruling_ids: set[int]) -> list[Citation]:
    """One that no halacha bears still fells the restatements of its rule, and flags its case."""
    hers = CitationCorrection.objects.standing().filter(treatment=Treatment.OVERRULED).values("citation")
    may_overrule = Q(treatment=Treatment.OVERRULED) | Q(pk__in=hers) | Q(history__outcome=Outcome.REVERSED)
    citations = list(Citation.objects.filter(may_overrule, citing__in=ruling_ids, retired=False).exclude(key=""))
    in_force = overruling_among(citations)
    return [citation for citation in citations if citation.pk in in_force]
