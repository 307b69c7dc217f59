"""The chair's word on a halacha's sections and their amendments. Each is logged, and one undo takes it back."""

from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone

from citations.errors import InputError, gettext_noop
from citations.statutes import Section
from halachot.models import Alert, AmendmentAnswer, Construction, Halacha, ReviewEvent
from halachot.policy import Result
from halachot.services.audit.events import snapshots
from halachot.services.card.actions import on_card
from halachot.services.card.decisions import decide
from halachot.services.card.deeds import Deed
from halachot.services.card.versions import version_of
from halachot.services.desk import scope
from halachot.services.evidence.settling import reassess
from halachot.services.statutes.cautions import Answer, bearing_on
from halachot.terms import AlertKind, Status

Action = ReviewEvent.Action
ACTIONS: dict[str, str] = {Answer.STILL_GOOD: Action.STILL_GOOD, Answer.SUPERSEDED: Action.SUPERSEDED}


def answer_amendment(halacha_id: int, amendment_id: int, answer: str, actor: User, version: str | None = None) -> None:
    """If it is still good, the caution goes and earlier sources count again. If superseded, it is rejected."""
    if answer not in ACTIONS:
        raise InputError(gettext_noop("The form is out of date."))
    deed = Deed(actor)
    with on_card(halacha_id, actor, version) as (dossier, shown):
        halacha = dossier.halacha
        bearing = next((one for one in bearing_on([halacha])[halacha_id] if one.amendment.pk == amendment_id), None)
        if bearing is None:
            raise InputError(gettext_noop("This amendment no longer bears on the halacha."))
        if bearing.answer == answer:
            raise InputError(gettext_noop("Nothing was changed."))
        reason = f"{bearing.amendment.section}, {bearing.amendment.date:%d.%m.%Y}"
        given = AmendmentAnswer.objects.filter(halacha=halacha, amendment=amendment_id)
        previous = given.values_list("answer", flat=True).first()
        given.update_or_create(halacha=halacha, amendment_id=amendment_id, defaults={"answer": answer})
        closed = _close_alerts(halacha, amendment_id, actor, str(Answer(answer).label))
        before = {"amendment": amendment_id, "answer": previous, "alerts": closed}
        _log(deed, halacha, ACTIONS[answer], shown, reason, before)
        reassess([halacha.ruling_id], act=answer == Answer.STILL_GOOD, part_of=deed.first)
    if answer == Answer.SUPERSEDED and halacha.review_status != Status.REJECTED:
        bad_law = ReviewEvent.Rejection.BAD_LAW
        decide(halacha_id, Action.REJECT, actor, version_of(halacha_id), reason=reason, rejection=bad_law, deed=deed)


def correct_sections(halacha_id: int, sections: list[Section], construes: bool, actor: User) -> None:
    """Says that the halacha construes these sections, or does not, whatever the reader finds."""
    if any(section.is_whole_law for section in sections):
        raise InputError(gettext_noop("Name a section, and not only the law."))
    correction = Construction.Correction.ADDED if construes else Construction.Correction.REMOVED
    deed = Deed(actor)
    with on_card(halacha_id, actor, None) as (dossier, shown):
        halacha = dossier.halacha
        for section in sections:
            row, _ = halacha.constructions.get_or_create(key=section.key, defaults={"law": section.law})
            if row.correction != correction:
                action = Action.TIE_SECTION if construes else Action.UNTIE_SECTION
                _log(deed, halacha, action, shown, str(section), {"section": row.key, "correction": row.correction})
                halacha.constructions.filter(pk=row.pk).update(correction=correction)
        if deed.first is None:
            raise InputError(gettext_noop("Nothing was changed."))
        reassess([halacha.ruling_id], act=True, part_of=deed.first)
        scope.follow_sections([halacha_id])


def _close_alerts(halacha: Halacha, amendment_id: int, actor: User, note: str) -> list[int]:
    alerts = halacha.alerts.filter(kind=AlertKind.AMENDED, about=str(amendment_id), acknowledged_at=None)
    ids = list(alerts.values_list("pk", flat=True))
    Alert.objects.filter(pk__in=ids).update(acknowledged_by=actor, acknowledged_at=timezone.now(), note=note)
    return ids


def _log(deed: Deed, halacha: Halacha, action: str, shown: Result, reason: str, before: dict[str, Any]) -> None:
    deed.record(halacha, action, halacha.review_status, reason=reason, before=before, snapshot=snapshots([shown])[0])
