"""Which evidence rests on text that OCR read and that no person has confirmed."""

from collections.abc import Collection

from citations.models import Citation, Confirmation
from citations.readers.scan_parts import DETAILS, citation_part, quote_part
from halachot import policy
from halachot.models import Halacha


class Confirmed:
    """A part counts as confirmed only together with its ruling's details, since OCR may misread the docket itself."""

    def __init__(self, ruling_ids: Collection[int]) -> None:
        standing = Confirmation.objects.standing().filter(ruling__in=ruling_ids)
        self._parts = set(standing.values_list("ruling", "part"))
        by_people = Citation.objects.filter(citing__in=ruling_ids, history__corrected=True)
        self._entered_history = set(by_people.values_list("pk", flat=True))

    def has_quote(self, halacha: Halacha) -> bool:
        return self._has(halacha.ruling_id, quote_part(halacha.supporting_quote))

    def has_evidence(self, evidence: policy.LinkEvidence) -> bool:
        was_entered = evidence.citation_id in self._entered_history
        return was_entered or self._has(evidence.source.id, citation_part(evidence.citation_id))

    def _has(self, ruling_id: int, part: str) -> bool:
        return {(ruling_id, DETAILS), (ruling_id, part)} <= self._parts
