"""Which amendments bear on a halacha, and what the chair has answered. It only reads."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, QuerySet

from citations.models import CaseLaw
from citations.terms import POSITIVE
from halachot.models import Amendment, AmendmentAnswer, Halacha
from halachot.policy.amendments import is_before
from halachot.policy.facts import Caution
from halachot.services.statutes.constructions import standing
from halachot.terms import Correction

Answer = AmendmentAnswer.Answer


class Bearing(NamedTuple):
    amendment: Amendment
    answer: str  # empty until she gives one

    @property
    def is_caution(self) -> bool:
        return self.answer != Answer.STILL_GOOD


def in_force() -> QuerySet[Amendment]:
    return Amendment.objects.filter(withdrawn_at=None).order_by("date", "pk")


def bearing_on(halachot: Collection[Halacha]) -> dict[int, list[Bearing]]:
    """By halacha, oldest first. An answer still stands when its amendment is withdrawn and recorded again."""
    bearing: dict[int, list[Bearing]] = defaultdict(list)
    amendments = [(amendment, amendment.section) for amendment in in_force()]
    if not amendments:
        return bearing
    ids = [halacha.pk for halacha in halachot]
    construed = defaultdict(list)
    for construction in standing().filter(halacha__in=ids):
        construed[construction.halacha_id].append(construction.section)
    given = AmendmentAnswer.objects.filter(halacha__in=ids).order_by("pk")
    answers = {row[:3]: row[3] for row in given.values_list("halacha", "amendment__key", "amendment__date", "answer")}
    for halacha in halachot:
        for amendment, amended in amendments if halacha.pk in construed else ():
            if is_before(halacha.ruling.date, amendment.date) and any(map(amended.touches, construed[halacha.pk])):
                answer = answers.get((halacha.pk, amendment.key, amendment.date), "")
                bearing[halacha.pk].append(Bearing(amendment, answer))
    return bearing


def cautions_on(halachot: Collection[Halacha]) -> dict[int, tuple[Caution, ...]]:
    return {
        pk: tuple(_caution(one) for one in bearings if one.is_caution) for pk, bearings in bearing_on(halachot).items()
    }


def relied_since(halacha: Halacha, amendment: Amendment) -> QuerySet[CaseLaw]:
    """The committee's own decisions that relied on the halacha once the amendment was in force, oldest first."""
    adopting = halacha.links.filter(treatment__in=POSITIVE).exclude(correction=Correction.DISMISSED)
    later = Q(date__gte=amendment.date) | Q(date=None)
    own = CaseLaw.objects.filter(later, is_own=True, is_draft=False, pk__in=adopting.values("citation__citing"))
    return own.order_by("date", "pk")


def _caution(bearing: Bearing) -> Caution:
    amendment = bearing.amendment
    return Caution(amendment.pk, str(amendment.section), amendment.date, bearing.answer == Answer.SUPERSEDED)
