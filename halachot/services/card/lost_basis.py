"""Automatic approvals that have lost their basis, in groups: an upgrade or a higher threshold alerts on many at once.

No other alert is cleared in a group, since each of those is about a passage that she must read.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import QuerySet

from citations.errors import InputError, gettext_noop
from citations.parallel import chunked
from citations.services.graph.staleness import IN_LIST
from halachot.models import Alert
from halachot.models.reasons import explain
from halachot.services.card.acknowledging import acknowledge
from halachot.services.card.deeds import Deed
from halachot.terms import AlertKind

_SHORT_OF_SOURCES = ("short", "unsupported")


@dataclass(slots=True)
class AlertGroup:
    causes: tuple[str, ...]  # in words
    alerts: list[Alert]


def open_lost_basis() -> QuerySet[Alert]:
    return Alert.objects.filter(kind=AlertKind.BASIS_LOST, acknowledged_at=None)


def groups() -> list[AlertGroup]:
    """Those with the same causes, the largest group first."""
    alike = defaultdict(list)
    for alert in open_lost_basis().select_related("halacha__ruling").order_by("pk"):
        _count, *faults = alert.about.split()
        causes = [reason for reason in alert.reasons if reason["code"] in (*faults, *_SHORT_OF_SOURCES)]
        alike[tuple(map(explain, causes))].append(alert)
    return sorted((AlertGroup(*group) for group in alike.items()), key=lambda group: -len(group.alerts))


def acknowledge_group(alert_ids: Collection[int], actor: User, note: str) -> int:
    """Acknowledges those of them that are still open, as one action that one undo takes back. Returns how many."""
    still_open = [
        pk
        for ids in chunked(sorted(alert_ids), IN_LIST)
        for pk in open_lost_basis().filter(pk__in=ids).values_list("pk", flat=True)
    ]
    if not still_open:
        raise InputError(gettext_noop("These alerts have already been acknowledged."))
    deed = Deed(actor)
    for pk in still_open:
        acknowledge(pk, actor, note, deed)
    return len(still_open)
