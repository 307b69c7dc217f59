"""The chair corrects a negative or an unread discussion of a case that has no halacha to correct it on."""

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet

from citations.errors import InputError, gettext_noop
from citations.models import Citation, CitationCorrection
from citations.permissions import DECIDE, require
from citations.services.graph.arrivals import match_again
from citations.services.locking import library_lock
from citations.terms import Treatment
from halachot.models import ReviewEvent
from halachot.services.evidence.settling import reassess
from halachot.services.families import upkeep

Action = ReviewEvent.Action


def correct_citation(citation_id: int, treatment: str, actor: User, last_seen: int) -> ReviewEvent:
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
        if treatment and citation.links.filter(touched=False).exists():
            raise InputError(gettext_noop("This passage is now linked to a halacha. Correct it on that card."))
        event = _record(citation, treatment, actor)
    _tell_families(citation)
    return event


def undoable(events: QuerySet[ReviewEvent]) -> QuerySet[ReviewEvent]:
    """Of these corrections, those that no later one of the same passage has replaced."""
    later = ReviewEvent.objects.filter(
        action=Action.CORRECT_CASE, correction__citation=OuterRef("correction__citation"), pk__gt=OuterRef("pk")
    )
    in_library = events.filter(correction__citation__citing__removed=False)
    return in_library.filter(~Exists(later.filter(undone_by=None)))


def undo_correction(event_id: int, actor: User) -> list[ReviewEvent]:
    """The event that undoes it; none if it can no longer be undone. No status changes."""
    require(actor, DECIDE)
    with library_lock():
        event = undoable(ReviewEvent.objects.filter(pk=event_id, undone_by=None)).first()
        if event is None or event.correction is None:
            return []
        citation = event.correction.citation
        undoing = _record(citation, event.before["treatment"], actor, undoes=event)
    _tell_families(citation)
    return [undoing]


def _record(citation: Citation, treatment: str, actor: User, undoes: ReviewEvent | None = None) -> ReviewEvent:
    former = citation.corrections.order_by("pk").values_list("treatment", flat=True).last()
    event = ReviewEvent.objects.create(
        correction=CitationCorrection.objects.create(citation=citation, treatment=treatment, corrected_by=actor),
        action=Action.UNDO if undoes else Action.CORRECT_CASE,
        undoes=undoes,
        actor=actor,
        actor_name=actor.get_username(),
        rule_statement=str(citation),
        supporting_quote=citation.passage,
        before={"treatment": former or ""},
    )
    match_again([citation.pk])
    reassess(_candidates(citation), act=False)
    return event


def _tell_families(citation: Citation) -> None:
    upkeep.after_action(_candidates(citation), corrects_evidence=True, cases=[citation.base_key])


def _candidates(citation: Citation) -> list[int]:
    return list(citation.candidates.values_list("ruling", flat=True))
