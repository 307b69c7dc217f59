"""The chair corrects a negative or an unread discussion of a case that has no halacha to correct it on."""

from django.contrib.auth.models import User

from citations.errors import InputError, gettext_noop
from citations.models import Citation, CitationCorrection
from citations.permissions import DECIDE, require
from citations.services.graph.arrivals import match_again
from citations.services.locking import library_lock
from citations.terms import Treatment
from halachot.services.evidence.settling import reassess
from halachot.services.families import upkeep


def correct_citation(citation_id: int, treatment: str, actor: User, last_seen: int) -> None:
    """An empty treatment takes her word back. `last_seen` is the correction that her page showed, or 0."""
    require(actor, DECIDE)
    if treatment not in {*Treatment, ""}:
        raise InputError(gettext_noop("Choose a treatment."))
    with library_lock():
        citation = Citation.objects.filter(pk=citation_id, origin=Citation.Origin.READER, citing__removed=False).first()
        latest = citation.corrections.order_by("pk").last() if citation else None
        standing = latest.pk if latest and latest.treatment else 0
        if citation is None or standing != last_seen or not (treatment or standing):
            raise InputError(gettext_noop("This passage has changed since the page was opened, so nothing was saved."))
        if treatment and citation.links.exists():
            raise InputError(gettext_noop("This passage is now linked to a halacha. Correct it on that card."))
        CitationCorrection.objects.create(citation=citation, treatment=treatment, corrected_by=actor)
        match_again([citation.pk])
        ruling_ids = list(citation.candidates.values_list("ruling", flat=True))
        reassess(ruling_ids, act=False)
    upkeep.after_action(ruling_ids, corrects_evidence=True)
