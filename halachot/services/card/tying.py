"""The chair joins a halacha to another's family, or parts it from its own. No status changes."""

from django.contrib.auth.models import User

from citations.errors import InputError, gettext_noop
from halachot.models import Assessment, Halacha, Placement, ReviewEvent, Tie
from halachot.services.card.actions import on_card
from halachot.services.card.deeds import Deed
from halachot.services.families.reading import read_changed
from halachot.services.rebuilding.stamps import digest

Action = ReviewEvent.Action


def join(halacha_id: int, other_id: int, actor: User) -> ReviewEvent:
    """The two families become one."""
    with on_card(halacha_id, actor, None, wide=True) as (dossier, _shown):
        other = Halacha.objects.filter(pk=other_id, ruling__removed=False).first()
        if other is None or dossier.halacha.ruling.removed:
            raise InputError(gettext_noop("The library has no such halacha."))
        families = Assessment.objects.filter(pk__in=[halacha_id, other_id]).values_list("pk", "family")
        if len({family or pk for pk, family in families}) == 1:
            raise InputError(gettext_noop("They are already one family."))
        return _tie(dossier.halacha, other, Action.JOIN, actor)


def part(halacha_id: int, actor: User) -> ReviewEvent:
    """It stays alone until she joins it."""
    with on_card(halacha_id, actor, None, wide=True) as (dossier, _shown):
        if Assessment.objects.filter(pk=halacha_id, family=None).exists():
            raise InputError(gettext_noop("This halacha is in no family."))
        return _tie(dossier.halacha, None, Action.PART, actor)


def untie(event: ReviewEvent) -> None:
    tie = Tie.objects.get(pk=event.before["tie"])
    tie.delete()
    _unsettle(tie)


def _tie(halacha: Halacha, other: Halacha | None, action: str, actor: User) -> ReviewEvent:
    tie = Tie(halacha=halacha, other=other, wording=digest(halacha.rule_statement))
    tie.other_wording = digest(other.rule_statement) if other else ""
    tie.save()
    _unsettle(tie)
    values = {"before": {"tie": tie.pk}, "reason": f"#{other.pk}: {other}" if other else ""}
    return Deed(actor).record(halacha, action, halacha.review_status, **values)


def _unsettle(tie: Tie) -> None:
    """Both ends need a placement, even before their first rebuild. A blank stamp asks for a new look at the family."""
    ends = [pk for pk in (tie.halacha_id, tie.other_id) if pk]
    read_changed(ends)
    Placement.objects.filter(pk=tie.halacha_id).update(stamp="")
    Assessment.objects.filter(pk__in=ends).update(arranged=False)
