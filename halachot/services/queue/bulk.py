"""One decision on many halachot. She has not seen their cards, so any with an unreviewed negative is left out."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.contrib.auth.models import User

from citations.errors import InputError, gettext_noop
from citations.parallel import chunked
from citations.permissions import DECIDE, require
from citations.services.graph.staleness import IN_LIST
from halachot.models import Halacha, ReviewEvent
from halachot.services.card.actions import refresh
from halachot.services.card.decisions import ALLOWED_FROM, DECIDED_AS, decide
from halachot.services.card.deeds import Deed
from halachot.services.card.versions import StaleCard, versions_of
from halachot.services.families import upkeep
from halachot.terms import State


@dataclass
class Selection:
    versions: dict[int, str] = field(default_factory=dict)  # those that the action applies to
    with_negative: list[int] = field(default_factory=list)
    wrong_status: list[int] = field(default_factory=list)


@dataclass
class BulkOutcome:
    decided: list[int] = field(default_factory=list)
    left_out: list[int] = field(default_factory=list)  # changed since the count was shown


def select(action: str, halacha_ids: Iterable[int]) -> Selection:
    """What to show before she confirms. The page carries `versions` to `decide_all`."""
    halacha_ids = list(halacha_ids)
    _refresh(halacha_ids)
    selection, versions = Selection(), versions_of(halacha_ids)
    for ids in chunked(versions, IN_LIST):
        rows = Halacha.objects.filter(pk__in=ids).values_list(
            "pk", "review_status", "assessment__has_unreviewed_negative", "assessment__state"
        )
        for pk, status, has_negative, state in rows.order_by("pk"):
            publishes_overruled = action == ReviewEvent.Action.PUBLISH and state == State.OVERRULED
            if status not in ALLOWED_FROM[action] or status == DECIDED_AS[action]:
                selection.wrong_status.append(pk)
            elif has_negative or publishes_overruled:
                selection.with_negative.append(pk)
            else:
                selection.versions[pk] = versions[pk]
    return selection


def _refresh(halacha_ids: list[int]) -> None:
    """Links the evidence that no rebuild has reached yet, so that the count is the one that the decision will find."""
    one_of_each_ruling: dict[int, int] = {}
    for ids in chunked(halacha_ids, IN_LIST):
        stale = Halacha.objects.filter(pk__in=ids, ruling__needs_rebuild=True)
        one_of_each_ruling |= dict(stale.values_list("ruling", "pk"))
    for halacha_id in one_of_each_ruling.values():
        refresh(halacha_id)


def decide_all(
    action: str, versions: dict[int, str], actor: User, reason: str = "", rejection: str = "", deed: Deed | None = None
) -> BulkOutcome:
    require(actor, DECIDE)
    if action == ReviewEvent.Action.REJECT and not (rejection or reason.strip()):
        raise InputError(gettext_noop("A rejection needs a reason."))
    outcome, still, deed = BulkOutcome(), select(action, versions).versions, deed or Deed(actor)
    with upkeep.once_for_all():
        for pk, version in versions.items():
            try:
                if still.get(pk) != version:
                    raise StaleCard([])
                decide(pk, action, actor, version, reason=reason, rejection=rejection, deed=deed, in_bulk=True)
                outcome.decided.append(pk)
            except InputError:
                outcome.left_out.append(pk)
    return outcome
