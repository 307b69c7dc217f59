"""The halachot outside a family that say nearly what it does, which the chair may join to it."""

from dataclasses import dataclass

from django.db.models import OuterRef, Subquery

from halachot.families.differences import Piece, pieces
from halachot.matching import similarity
from halachot.models import Halacha, ReviewEvent
from halachot.services.search.results import similar_halachot
from halachot.terms import Status

NEAR = 0.55
SHORTLIST = 25  # from each place in which a duplicate is likely


@dataclass
class Lookalike:
    halacha: Halacha
    pieces: list[Piece]
    rejection: str


def lookalikes(halacha: Halacha, most: int) -> list[Lookalike]:
    """One of each family. The nearest come first, but those that were decided before those that wait."""
    scores = {pk: similarity(halacha.rule_statement, rule) for pk, rule in _shortlist(halacha).items()}
    rejections = ReviewEvent.objects.filter(halacha=OuterRef("pk"), action="reject", undone_by=None).order_by("-pk")
    near = Halacha.objects.with_marks().filter(pk__in=[pk for pk, score in scores.items() if score >= NEAR])
    rows = near.filter(ruling__removed=False).annotate(
        code=Subquery(rejections.values("rejection")[:1]), why=Subquery(rejections.values("reason")[:1])
    )
    by_family: dict[int, Lookalike] = {}
    labels = dict(ReviewEvent.Rejection.choices)
    for one in sorted(rows, key=lambda one: (one.reviewed_at is None, -scores[one.pk], one.pk)):
        family = one.assessment.family_id or one.pk
        if family != halacha.assessment.family_id and family not in by_family and len(by_family) < most:
            why = str(labels.get(one.code, one.why or "")) if one.review_status == Status.REJECTED else ""
            by_family[family] = Lookalike(one, pieces(one.rule_statement, halacha.rule_statement), why)
    return list(by_family.values())


def _shortlist(halacha: Halacha) -> dict[int, str]:
    others = Halacha.objects.exclude(pk=halacha.pk).order_by("pk").values_list("pk", "rule_statement")
    places = [others.filter(ruling=halacha.ruling_id), others.filter(repeats=halacha.repeats_id or halacha.pk)]
    rules = {pk: rule for place in places for pk, rule in place[:SHORTLIST]} | similar_halachot(halacha, SHORTLIST)
    return rules | dict(others.filter(pk=halacha.repeats_id)) if halacha.repeats_id else rules
