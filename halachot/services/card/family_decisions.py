"""One decision on a card and on the members of its family that the card showed."""

from dataclasses import dataclass, field
from typing import Any

from django.contrib.auth.models import User

from citations.errors import InputError
from halachot.models import Halacha, ReviewEvent
from halachot.services.card.decisions import decide
from halachot.services.card.deeds import Deed
from halachot.services.families import kin, upkeep

Action = ReviewEvent.Action
COVERING = (Action.APPROVE, Action.REJECT, Action.PUBLISH, Action.DEFER, Action.REOPEN)
OF_ONE_WORDING = (ReviewEvent.Rejection.MISSTATES, ReviewEvent.Rejection.DUPLICATE)


@dataclass
class FamilyDecision:
    event: ReviewEvent  # of the card's own halacha
    covered: list[int] = field(default_factory=list)
    left_out: list[int] = field(default_factory=list)  # they changed after the card showed them


def decide_family(
    halacha_id: int, action: str, actor: User, version: str, members: dict[int, str], **values: Any
) -> FamilyDecision:
    """`members` has the version of each that was shown. `values` are those of `decide`.

    A rejection of the card's own wording, or a rewording, is about that halacha alone.
    """
    is_of_rule = action in COVERING and values.get("rejection") not in OF_ONE_WORDING and not values.get("draft")
    coverable = _coverable(halacha_id, members) if members and is_of_rule else set()
    deed = Deed(actor)
    with upkeep.once_for_all():
        decision = FamilyDecision(decide(halacha_id, action, actor, version, deed=deed, **values))
        for pk, its_version in members.items() if is_of_rule else ():
            was_decided = pk in coverable and _decides(pk, action, its_version, deed, values)
            (decision.covered if was_decided else decision.left_out).append(pk)
    return decision


def _coverable(halacha_id: int, members: dict[int, str]) -> set[int]:
    """A negative that arrives after this is read changes the member's version."""
    card = Halacha.objects.with_marks().get(pk=halacha_id)
    if card.assessment.family_id is None:
        return set()
    cover = kin.cover_of(card)
    still = Halacha.objects.with_marks().filter(pk__in=members, assessment__family=card.assessment.family_id)
    return {member.pk for member in still.exclude(pk=halacha_id) if not cover.obstacle(member)}


def _decides(halacha_id: int, action: str, version: str, deed: Deed, values: dict[str, Any]) -> bool:
    """The card did not show a member's quote beside its statement, so its wording is not confirmed."""
    try:
        decide(halacha_id, action, deed.actor, version, deed=deed, in_bulk=True, **values)
    except InputError:
        return False
    return True
