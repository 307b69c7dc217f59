"""What the chair said of citations on their cases' pages. It still holds when the case's halachot arrive."""

from collections.abc import Iterable

from citations.models import CitationCorrection
from citations.terms import NEGATIVE, Treatment
from halachot import policy
from halachot.terms import Correction


def standing() -> dict[int, CitationCorrection]:
    """By citation. They are few, and each stands even if a newer reader no longer finds its citation."""
    rows = CitationCorrection.objects.standing().select_related("citation", "corrected_by")
    columns = ("treatment", "corrected_at", "citation__key", "corrected_by__username")
    return {row.citation_id: row for row in rows.only(*columns).order_by("pk")}


def apply_to_links(evidence: Iterable[policy.LinkEvidence]) -> None:
    """She said how the case is treated, and not which rule. So no link counts, or fits a halacha, on that word."""
    corrections = standing()
    for one in evidence if corrections else ():
        correction = corrections.get(one.citation_id)
        if correction is None or one.correction or one.touched:  # of which she was not shown the paragraph
            continue
        if correction.treatment not in NEGATIVE:
            one.correction = Correction.DISMISSED.value
        elif one.matched and one.treatment in NEGATIVE:
            one.correction, one.corrected_treatment = Correction.CONFIRMED.value, correction.treatment
        else:
            one.treatment, one.unread, one.matched = Treatment(correction.treatment), "", False
            one.by_model = False  # or her word would be set aside as a first reading of another rule
