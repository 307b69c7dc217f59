"""The committee's own decisions that relied on a halacha that has fallen."""

from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, Subquery

from citations.models import Candidate, CaseLaw, Citation
from citations.terms import NEGATIVE, POSITIVE, Voice
from halachot.models import Halacha, Link
from halachot.services.alerts import has_fallen_by_rejection
from halachot.terms import AlertKind, Correction, Hold


class Reliance(NamedTuple):
    """Oldest first."""

    relied: list[Any]  # each with the `alert_id` of its reliance alert, while that is open
    may_have_relied: list[CaseLaw]  # they cite its ruling in words that fit none of its halachot, and raise no alert


def reliance_on(halacha: Halacha) -> Reliance:
    if not (halacha.assessment.is_overruled or halacha.hold == Hold.DEMOTED or has_fallen_by_rejection(halacha)):
        return Reliance([], [])
    own = CaseLaw.objects.filter(is_own=True, is_draft=False).order_by("date", "pk")
    dismissed = Q(correction=Correction.DISMISSED)
    # Asked of each of the committee's decisions, since a precedent may have thousands of other citers.
    its_citations = Citation.objects.filter(citing=OuterRef("pk"))
    adoption = halacha.links.filter(~dismissed, treatment__in=POSITIVE, citation=OuterRef("pk"))
    adopts = Exists(its_citations.filter(Exists(adoption)))
    alerts = halacha.alerts.filter(kind=AlertKind.RELIANCE, acknowledged_at=None, citation__citing=OuterRef("pk"))
    relied = own.filter(adopts).annotate(alert_id=Subquery(alerts.values("pk")[:1]))

    mine = Q(halacha=halacha)
    about_another = Link.objects.filter(mine & dismissed | ~mine & ~dismissed, citation=OuterRef("pk"))
    of_its_ruling = Candidate.objects.filter(citation=OuterRef("pk"), ruling=halacha.ruling_id)
    loose = its_citations.in_text().filter(Exists(of_its_ruling), ~Exists(about_another), voice=Voice.COURT)
    return Reliance(list(relied), list(own.filter(Exists(loose.exclude(treatment__in=NEGATIVE)), ~adopts)))
