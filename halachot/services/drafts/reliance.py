"""The committee's own decisions that relied on a halacha that has fallen, or may have. It only reads."""

from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from citations.models import Candidate, CaseLaw, Citation, RulingText
from citations.parsing.litigants import own_names
from citations.terms import NEGATIVE, POSITIVE, Voice
from halachot import matching
from halachot.drafts.names import calls_by_name
from halachot.drafts.restating import states_anywhere
from halachot.models import Halacha, Link
from halachot.services.alerts import has_fallen_by_rejection
from halachot.terms import AlertKind, Correction, Hold

DISMISSED = Q(correction=Correction.DISMISSED)


class Reliance(NamedTuple):
    """Oldest first."""

    relied: list[Any]  # each with the `alert_id` of its reliance alert, while that is open
    may_have_relied: list[CaseLaw]  # they raise no alert


def reliance_on(halacha: Halacha) -> Reliance:
    if not (halacha.assessment.is_overruled or halacha.hold == Hold.DEMOTED or has_fallen_by_rejection(halacha)):
        return Reliance([], [])
    own = CaseLaw.objects.filter(is_own=True, is_draft=False).exclude(pk=halacha.ruling_id).order_by("date", "pk")
    if not own.exists():
        return Reliance([], [])
    adopts = _has_citation(halacha.links.filter(~DISMISSED, treatment__in=POSITIVE))
    alerts = halacha.alerts.filter(kind=AlertKind.RELIANCE, acknowledged_at=None, citation__citing=OuterRef("pk"))
    relied = own.filter(adopts).annotate(alert_id=Subquery(alerts.values("pk")[:1]))
    return Reliance(list(relied), _may_have_relied(halacha, own.filter(~adopts)))


def _may_have_relied(halacha: Halacha, own: QuerySet[CaseLaw]) -> list[CaseLaw]:
    """They cite its ruling for no known rule; or they cite or name that ruling, and somewhere state this one."""
    of_its_ruling = Candidate.objects.filter(citation=OuterRef("pk"), ruling=halacha.ruling_id)
    citations = Citation.objects.filter(citing=OuterRef("pk")).in_text().filter(Exists(of_its_ruling))
    mine = Q(halacha=halacha)
    about_another = Link.objects.filter(mine & DISMISSED | ~mine & ~DISMISSED, citation=OuterRef("pk"))
    # A party's citation counts unless the decision is known to have dealt with it otherwise.
    may_be_adopted = Q(voice__in=(Voice.COURT, Voice.UNPLACED)) | Q(unread__gt="")
    loose = citations.filter(may_be_adopted, ~Exists(about_another)).exclude(treatment__in=NEGATIVE)
    found = set(own.filter(Exists(loose)).values_list("pk", flat=True))

    # The chair's word that a decision is not about it stands, and so does the decision's own against it.
    answered = _has_citation(halacha.links.filter(DISMISSED | Q(treatment__in=NEGATIVE, matched=True)))
    rest = own.filter(~answered, ~Exists(loose))
    rule = matching.CandidateHalacha(halacha.pk, halacha.rule_statement, halacha.supporting_quote, None)
    citing = RulingText.objects.filter(ruling__in=rest.filter(Exists(citations))).values_list("pk", "text")
    found |= {pk for pk, text in citing.iterator() if states_anywhere(text, rule)}
    found |= _naming(halacha.ruling, rest.filter(~Exists(citations)))
    return list(own.filter(pk__in=found))


def _naming(ruling: CaseLaw, own: QuerySet[CaseLaw]) -> set[int]:
    """Those that give no docket, and call the ruling by its usual name."""
    has_a_name = Q(pk__in=[])
    for name in own_names(ruling.party_names):
        has_a_name |= Q(text__contains=name)
    later = own.exclude(date__lt=ruling.date) if ruling.date else own
    texts = RulingText.objects.filter(has_a_name, ruling__in=later).values_list("pk", "text")
    return {pk for pk, text in texts.iterator() if calls_by_name(text, ruling.party_names)}


def _has_citation(links: QuerySet[Link]) -> Exists:
    """Asked of each of the committee's decisions, since a precedent may have thousands of other citers."""
    return Exists(Citation.objects.filter(Exists(links.filter(citation=OuterRef("pk"))), citing=OuterRef("pk")))
