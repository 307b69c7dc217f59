"""Raises alerts, once each, and records the chair's acknowledgement."""

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone

from citations.errors import InputError, gettext_noop
from citations.models import Citation
from citations.permissions import DECIDE, require
from citations.terms import Resolution, Treatment
from halachot.models import Alert, Halacha, RebuildRun
from halachot.policy import Result
from halachot.terms import AlertKind


def raise_alerts(assessed: list[tuple[Halacha, Result]], run: RebuildRun | None) -> int:
    due = {
        (halacha.pk, alert.kind.value, alert.about): (alert.weight, result)
        for halacha, result in assessed
        for alert in reversed(result.alerts)
    }
    raised = set(Alert.objects.filter(halacha__in={key[0] for key in due}).values_list("halacha", "kind", "about"))
    new = [
        Alert(
            halacha_id=halacha_id,
            kind=kind,
            about=about,
            citation_id=weight.evidence.citation_id if weight else None,
            reasons=result.reasons,
            run=run,
        )
        for (halacha_id, kind, about), (weight, result) in due.items()
        if (halacha_id, kind, about) not in raised
    ]
    return len(Alert.objects.bulk_create(new))


def raise_untargeted(run: RebuildRun | None) -> int:
    """An overruling of no known ruling may be about any halacha. One alert a citing ruling and name is enough."""
    unknown = Q(resolution=Resolution.UNRESOLVED) | Q(possible_keys="")  # a party's name alone is only a guess
    overrulings = Citation.objects.in_text().filter(unknown, base_key="", treatment=Treatment.OVERRULED)
    raised = set(Alert.objects.filter(kind=AlertKind.NO_TARGET).values_list("about", flat=True))
    new = {f"{citation.citing_id}:{citation.words}"[:200]: citation for citation in overrulings.order_by("-pk")}
    alerts = [
        Alert(kind=AlertKind.NO_TARGET.value, about=about, citation=citation, run=run)
        for about, citation in new.items()
        if about not in raised
    ]
    return len(Alert.objects.bulk_create(alerts, ignore_conflicts=True))


def acknowledge(alert_id: int, actor: User, note: str) -> None:
    require(actor, DECIDE)
    if not note.strip():
        raise InputError(gettext_noop("An acknowledgement needs a note."))
    waiting = Alert.objects.filter(pk=alert_id, acknowledged_at=None)
    if not waiting.update(acknowledged_by=actor, acknowledged_at=timezone.now(), note=note.strip()):
        raise InputError(gettext_noop("This alert has already been acknowledged."))
