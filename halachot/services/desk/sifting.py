"""One ruling's pending halachot, decided together: she ticks those that are rules."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.contrib.auth.models import User

from citations.errors import InputError, gettext_noop
from citations.permissions import DECIDE, require
from halachot.models import Assessment, Halacha, ReviewEvent
from halachot.services.card.deeds import Deed
from halachot.services.families.cautions import family_caution
from halachot.services.queue import bulk
from halachot.terms import Status, Tab

Action = ReviewEvent.Action
LOOKED_AHEAD = 1000  # cards


class Offer(NamedTuple):
    halacha: Any  # with its marks
    version: str  # empty if it can be decided only on its card

    @property
    def may_be_rejected(self) -> bool:
        """To reject a family's member as no rule would reject the rule in every other ruling too."""
        return bool(self.version) and not (self.halacha.assessment.family_id or self.halacha.hold)


class Sifted(NamedTuple):
    approved: list[int]
    rejected: list[int]


def offers(ruling_id: int) -> list[Offer]:
    """In the order of the text. The screen shows no evidence, so it offers none that has any against it."""
    pending = Halacha.objects.filter(ruling=ruling_id, review_status=Status.PENDING)
    versions = bulk.select(Action.APPROVE, pending.values_list("pk", flat=True)).versions
    halachot = sorted(pending.with_marks(), key=lambda one: (one.quote_start or 0, one.pk))
    return [Offer(one, "" if _needs_its_card(one) else versions.get(one.pk, "")) for one in halachot]


def _needs_its_card(halacha: Any) -> bool:
    is_doubted = family_caution(halacha) or halacha.assessment.negatives
    return bool(is_doubted or halacha.has_open_alert)


def sift(ruling_id: int, shown: dict[int, str], ticked: Collection[int], actor: User, reject_rest: bool) -> Sifted:
    """One action. `shown` has the version of each that her screen offered; if any has changed, none is decided."""
    require(actor, DECIDE)
    offered = {offer.halacha.pk: offer for offer in offers(ruling_id) if offer.version}
    is_current = all(pk in offered and offered[pk].version == version for pk, version in shown.items())
    if not (is_current and shown.keys() >= set(ticked)):
        raise InputError(gettext_noop("The proposals have changed since the page was opened, so nothing was saved."))
    rules = {pk: version for pk, version in shown.items() if pk in ticked}
    rest = {pk: shown[pk] for pk in shown if reject_rest and pk not in ticked and offered[pk].may_be_rejected}
    if not (rules or rest):
        raise InputError(gettext_noop("Nothing was changed."))
    deed = Deed(actor)
    approved = bulk.decide_all(Action.APPROVE, rules, actor, deed=deed)
    rejected = bulk.decide_all(Action.REJECT, rest, actor, rejection=ReviewEvent.Rejection.NOT_A_RULE, deed=deed)
    return Sifted(approved.decided, rejected.decided)


def next_ruling(ruling_id: int) -> int | None:
    """Of those with a halacha that waits, the one whose first card comes after this ruling's in the queue."""
    waiting = Assessment.objects.filter(tab=Tab.PENDING, fold="", outside__in=[False]).order_by("-need", "pk")
    rulings = list(dict.fromkeys(waiting.values_list("halacha__ruling", flat=True)[:LOOKED_AHEAD]))
    later = rulings[rulings.index(ruling_id) + 1 :] if ruling_id in rulings else rulings
    return next(iter(later), None)
