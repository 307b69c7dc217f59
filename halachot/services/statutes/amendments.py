"""Records and withdraws amendments. Each takes effect at once, under the library's lock."""

from collections.abc import Sequence
from datetime import date

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils import timezone

from citations.errors import InputError, gettext_noop
from citations.parallel import chunked
from citations.permissions import DECIDE, MAINTAIN, require
from citations.services.graph.staleness import IN_LIST
from citations.services.locking import library_lock, rulings_lock
from citations.statutes import Section
from halachot.models import Amendment, Halacha
from halachot.services.evidence.settling import reassess
from halachot.services.families import upkeep
from halachot.services.statutes.cautions import bearing_on, in_force
from halachot.services.statutes.constructions import halachot_on, read_constructions

YEARS = range(1900, 2101)
LONGEST_NUMBER = 20
RULINGS_AT_ONCE = 100


def record_amendment(
    sections: Sequence[Section], day: date, actor_name: str, number: str = "", note: str = ""
) -> list[tuple[Amendment, bool]]:
    """One for each section, with whether it is new. One of the same section and date is left as it is."""
    if any(section.is_whole_law for section in sections):
        raise InputError(gettext_noop("Name the section that was amended, and not only the law."))
    if day.year not in YEARS:
        raise InputError(gettext_noop("The year of an amendment must be between 1900 and 2100."))
    if len(number) > LONGEST_NUMBER:
        raise InputError(gettext_noop("The number of an amendment has at most 20 characters."))
    _read_the_unread()
    details = {"number": number.strip(), "note": note.strip(), "recorded_by": actor_name}
    with library_lock():
        recorded = [
            in_force().get_or_create(key=section.key, date=day, defaults={"law": section.law, **details})
            for section in sections
        ]
        rulings = _take_effect([amendment for amendment, is_new in recorded if is_new], may_approve=False)
    _arrange_families(rulings)
    return recorded


def withdraw_amendment(amendment_id: int, actor: User, reason: str = "") -> Amendment:
    """Where that would lift a caution, staff only ask, and the amendment stands until the chair agrees."""
    require(actor, MAINTAIN)
    rulings = []
    with library_lock():
        amendment = _standing(amendment_id)
        amendment.withdrawal_reason = reason.strip() or amendment.withdrawal_reason
        if actor.has_perm(DECIDE) or not cautioned_by(amendment):
            amendment.withdrawn_by, amendment.withdrawn_at = actor.get_username(), timezone.now()
        else:
            amendment.withdrawal_asked_by = actor.get_username()
        amendment.save()
        if amendment.withdrawn_at:
            rulings = _take_effect([amendment], may_approve=True)
    _arrange_families(rulings)
    return amendment


def keep_amendment(amendment_id: int, actor: User) -> None:
    """The chair declines a request to withdraw it."""
    require(actor, DECIDE)
    with library_lock():
        Amendment.objects.filter(pk=_standing(amendment_id).pk).update(withdrawal_asked_by="", withdrawal_reason="")


def cautioned_by(amendment: Amendment) -> list[int]:
    """The ids of the halachot that are under its caution."""
    return [
        pk
        for halachot in chunked(_earlier(amendment).select_related("ruling").order_by("pk"), IN_LIST)
        for pk, bearings in bearing_on(halachot).items()
        if any(one.amendment == amendment and one.is_caution for one in bearings)
    ]


def _earlier(amendment: Amendment) -> QuerySet[Halacha]:
    is_earlier = Q(ruling__date__lt=amendment.date) | Q(ruling__date=None)
    return Halacha.objects.filter(is_earlier, pk__in=halachot_on([amendment.section]), ruling__removed=False)


def _standing(amendment_id: int) -> Amendment:
    amendment = Amendment.objects.get(pk=amendment_id)
    if amendment.withdrawn_at:
        raise InputError(gettext_noop("This amendment has already been withdrawn."))
    return amendment


def _read_the_unread() -> None:
    """Halachot of an earlier release have no sections until its first rebuild."""
    unread = Halacha.objects.filter(constructions_read=None).values_list("ruling", flat=True)
    for ids in chunked(sorted(set(unread)), RULINGS_AT_ONCE):
        with rulings_lock(ids):
            read_constructions(ids)


def _take_effect(amendments: list[Amendment], may_approve: bool) -> list[int]:
    rulings = sorted({pk for one in amendments for pk in _earlier(one).values_list("ruling", flat=True)})
    for ids in chunked(rulings, RULINGS_AT_ONCE):
        reassess(ids, act=may_approve)
    return rulings


def _arrange_families(ruling_ids: list[int]) -> None:
    for ids in chunked(ruling_ids, IN_LIST):
        upkeep.after_action(ids)
