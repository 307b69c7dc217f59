"""The committee's own decisions that relied on a halacha that has fallen."""

from typing import Any

from django.db.models import OuterRef, Subquery

from citations.models import CaseLaw
from citations.terms import POSITIVE
from halachot.models import Halacha
from halachot.terms import AlertKind, Correction, Hold


def relying_decisions(halacha: Halacha) -> list[Any]:
    """Oldest first, each with the `alert_id` of its reliance alert while that is open."""
    if not (halacha.assessment.is_overruled or halacha.hold == Hold.DEMOTED):
        return []
    links = halacha.links.filter(treatment__in=POSITIVE).exclude(correction=Correction.DISMISSED)
    own = CaseLaw.objects.filter(pk__in=links.values("citation__citing"), is_own=True, is_draft=False)
    alerts = halacha.alerts.filter(kind=AlertKind.RELIANCE, acknowledged_at=None, citation__citing=OuterRef("pk"))
    return list(own.annotate(alert_id=Subquery(alerts.values("pk")[:1])).order_by("date", "pk"))
