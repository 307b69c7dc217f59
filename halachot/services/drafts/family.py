"""Tells the check of a draft what a halacha's family says of it."""

from typing import Any

from halachot.drafts.family import FamilyFacts
from halachot.terms import RELIABLE, Fold, Status


def family_facts(halacha: Any) -> FamilyFacts:
    """For a halacha that came from `Halacha.objects.with_marks()`. Most have nothing more to be read."""
    family = halacha.assessment.family
    stored = halacha.falls.select_related("citation__citing").order_by("key")
    falls = list(stored) if halacha.has_fallen or halacha.may_have_fallen else []
    only_restates = halacha.assessment.fold == Fold.RESTATED and halacha.review_status == Status.PENDING
    decided_in = family.decided.ruling.full_citation if only_restates and not halacha.hold else ""
    return FamilyFacts(
        falls=tuple((str(fall), fall.citation.citing.full_citation) for fall in falls if fall.is_certain),
        doubts=tuple((str(fall), fall.citation.citing.full_citation) for fall in falls if not fall.is_certain),
        doubted_in=family.doubted.ruling.full_citation if halacha.has_family_negative else "",
        approved_in=decided_in if halacha.family_status in RELIABLE else "",
        rejected_in=decided_in if halacha.family_status == Status.REJECTED else "",
    )
