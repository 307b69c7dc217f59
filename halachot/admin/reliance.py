"""The committee's own decisions that relied on a halacha that has fallen."""

from citations.models import CaseLaw
from citations.terms import POSITIVE
from halachot.models import Halacha
from halachot.terms import Correction, Hold


def relying_decisions(halacha: Halacha) -> list[CaseLaw]:
    """Oldest first. These are the ones for which the policy raises reliance alerts."""
    if not (halacha.assessment.is_overruled or halacha.hold == Hold.DEMOTED):
        return []
    links = halacha.links.filter(treatment__in=POSITIVE).exclude(correction=Correction.DISMISSED)
    own = CaseLaw.objects.filter(pk__in=links.values("citation__citing"), is_own=True, is_draft=False)
    return list(own.order_by("date", "pk"))
