"""One decision on a card and on the members of its family that the card showed."""

from dataclasses import dataclass, field
from typing import Any

from django.contrib.auth.models import User

from halachot.models import Halacha, ReviewEvent
from halachot.services.card.decisions import decide, decide_together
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
        why = {name: values[name] for name in ("reason", "rejection") if name in values}
        decided = decide_together({pk: members[pk] for pk in coverable}, action, deed, **why) if coverable else set()
    for pk in members if is_of_rule else ():
        (decision.covered if pk in decided else decision.left_out).append(pk)
    return decision


def _coverable(halacha_id: int, members: dict[int, str]) -> set[int]:
    """A negative that arrives after this is read changes the member's version."""
    card = Halacha.objects.with_marks().get(pk=halacha_id)
    if card.assessment.family_id is None:
        return set()
    cover = kin.cover_of(card)
    still = Halacha.objects.with_marks().filter(pk__in=members, assessment__family=card.assessment.family_id)
    return {
        member.pk for member in still.exclude(pk=halacha_id).prefetch_related("falls") if not cover.obstacle(member)
    }
