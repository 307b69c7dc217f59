"""Withdraws a ruling that was imported by mistake. Go through `editing`, as for a merge.

Its halachot leave with it. They are marked rejected, so that nothing offers them or relies on them, and they return
as they were if the withdrawal is taken back.
"""

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone

from citations.models import CaseLaw, CitationCorrection
from citations.services.rulings.journal import Entry, Journal, changed_ids
from citations.services.rulings.removal import put_back, take_out
from halachot.models import Halacha, Link, Quotation, ReviewEvent
from halachot.services.audit.events import event_for
from halachot.terms import Status

Action = ReviewEvent.Action


def withdraw(ruling: CaseLaw, reason: str, actor: User, journal: Journal) -> set[int]:
    """Call under the library lock. Returns the rulings whose evidence it touched."""
    links = Link.objects.filter(citation__citing=ruling)
    linked = set(links.values_list("halacha__ruling", flat=True))
    journal.delete(links.exclude(correction=""))  # A corrected link would outlive its citation.
    journal.delete(Quotation.objects.filter(citation__citing=ruling))
    standing = ruling.halachot.exclude(review_status=Status.REJECTED)
    old_statuses = dict(standing.values_list("pk", "review_status"))
    name = actor.get_username()
    journal.update(
        standing,
        review_status=Status.REJECTED.value,
        reviewer=name,
        reviewed_at=timezone.now(),
        automatic=False,
        hold="",
    )
    for halacha in Halacha.objects.filter(pk__in=old_statuses).order_by("pk"):
        event_for(
            halacha, Action.WITHDRAW, old_statuses[halacha.pk], actor=actor, actor_name=name, reason=reason
        ).save()
    return linked | take_out(ruling, journal)


def reinstate(ruling: CaseLaw, actor: User, entries: list[Entry]) -> set[int]:
    halachot = Halacha.objects.filter(pk__in=changed_ids(entries, Halacha)).order_by("pk")
    rejected = set(halachot.filter(review_status=Status.REJECTED).values_list("pk", flat=True))
    affected = put_back(ruling, entries)
    for halacha in halachot.filter(pk__in=rejected).exclude(review_status=Status.REJECTED):
        withdrawal = halacha.events.filter(action=Action.WITHDRAW).latest("pk")
        values = {"actor": actor, "actor_name": actor.get_username(), "undoes": withdrawal}
        event_for(halacha, Action.UNDO, Status.REJECTED.value, **values).save()
    return affected | set(Link.objects.filter(citation__citing=ruling).values_list("halacha__ruling", flat=True))


def holds_decisions(ruling: CaseLaw) -> bool:
    """Whether withdrawing it would set aside a decided halacha, or the chair's work on a pending one or on evidence."""
    untouched = Q(review_status=Status.PENDING, hold="", edited=False, confirmed_by="") | Q(
        review_status=Status.REJECTED
    )
    pending = ruling.halachot.filter(review_status=Status.PENDING)
    her_work = (
        ruling.halachot.exclude(untouched),
        ReviewEvent.objects.filter(halacha__in=pending, action__in=ReviewEvent.FINDINGS, undone_by=None),
        Link.objects.filter(Q(citation__citing=ruling) | Q(halacha__in=pending), correction__gt=""),
        CitationCorrection.objects.standing().filter(citation__citing=ruling),
    )
    return any(rows.exists() for rows in her_work)
