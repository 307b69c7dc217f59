"""The chair's acknowledgement of an alert. It is logged, and counts as her review of the alert's negative."""

from django.contrib.auth.models import User
from django.utils import timezone

from citations.errors import InputError, gettext_noop
from citations.permissions import DECIDE, require
from halachot.models import Alert, ReviewEvent
from halachot.services.audit.events import snapshots
from halachot.services.card.actions import on_card
from halachot.services.card.deeds import Deed
from halachot.services.evidence.settling import settle


def acknowledge(alert_id: int, actor: User, note: str, deed: Deed | None = None) -> None:
    """Alerts that are acknowledged with one `deed` are opened again by one undo."""
    require(actor, DECIDE)
    if not note.strip():
        raise InputError(gettext_noop("An acknowledgement needs a note."))
    alert = Alert.objects.get(pk=alert_id)
    if alert.halacha_id is None:
        _close(alert, actor, note)
        return
    with on_card(alert.halacha_id, actor, None) as (dossier, shown):
        _close(alert, actor, note)
        halacha = dossier.halacha
        values = {"reason": note.strip(), "before": {"alert": alert.pk}, "snapshot": snapshots([shown])[0]}
        (deed or Deed(actor)).record(halacha, ReviewEvent.Action.ACKNOWLEDGE, halacha.review_status, **values)
        settle([dossier], act=False)


def _close(alert: Alert, actor: User, note: str) -> None:
    waiting = Alert.objects.filter(pk=alert.pk, acknowledged_at=None)
    if not waiting.update(acknowledged_by=actor, acknowledged_at=timezone.now(), note=note.strip()):
        raise InputError(gettext_noop("This alert has already been acknowledged."))
