"""The halachot that say nearly what a card's does, so that the chair decides them alike."""

from dataclasses import dataclass

from django.db.models import OuterRef, Subquery

from halachot.matching import similarity
from halachot.models import Halacha, ReviewEvent
from halachot.services.search.results import similar_halachot

NEAR = 0.55
SHORTLIST = 25  # from each place in which a duplicate is likely
SHOWN = 3


@dataclass
class NearDuplicate:
    halacha: Halacha
    rejection: str


def near_duplicates(halacha: Halacha) -> list[NearDuplicate]:
    """The nearest first, but those that were decided before those that wait."""
    scores = {pk: similarity(halacha.rule_statement, rule) for pk, rule in _shortlist(halacha).items()}
    rejections = ReviewEvent.objects.filter(halacha=OuterRef("pk"), action="reject", undone_by=None).order_by("-pk")
    near = Halacha.objects.with_marks().filter(pk__in=[pk for pk, score in scores.items() if score >= NEAR])
    rows = near.annotate(
        code=Subquery(rejections.values("rejection")[:1]), why=Subquery(rejections.values("reason")[:1])
    )
    labels = dict(ReviewEvent.Rejection.choices)
    return [
        NearDuplicate(one, str(labels.get(one.code, one.why or "")) if one.review_status == "rejected" else "")
        for one in sorted(rows, key=lambda one: (one.reviewed_at is None, -scores[one.pk], one.pk))[:SHOWN]
    ]


def _shortlist(halacha: Halacha) -> dict[int, str]:
    others = Halacha.objects.exclude(pk=halacha.pk).order_by("pk").values_list("pk", "rule_statement")
    places = [others.filter(ruling=halacha.ruling_id), others.filter(repeats=halacha.repeats_id or halacha.pk)]
    rules = {pk: rule for place in places for pk, rule in place[:SHORTLIST]} | similar_halachot(halacha, SHORTLIST)
    return {pk: rule for pk, rule in rules.items() if pk != halacha.repeats_id}  # the card shows that one apart
