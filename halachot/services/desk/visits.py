"""When a person was last at her home page, as the last citation, link and event that the library then had."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import F, Max
from django.utils import timezone

from citations.models import Citation
from halachot.models import Link, ReviewEvent, Visit

AWAY = timedelta(hours=4)  # after so long, or a new log-in, she has come for another visit
NOTED_EVERY = timedelta(minutes=10)  # so that opening the page seldom waits for another writer


def arrive(user: User) -> Visit:
    """What is new stays so for the whole of a visit, however often she comes back to the page."""
    now, visit = timezone.now(), Visit.objects.filter(user=user).first()
    if visit is None:
        return _first_visit(user)
    has_logged_in = user.last_login is not None and user.last_login > visit.seen_at
    is_another = has_logged_in or now - visit.seen_at > AWAY
    if is_another:
        visit.since, visit.since_at = visit.seen, visit.seen_at
    latest = _latest()
    if is_another or latest != visit.seen or now - visit.seen_at > NOTED_EVERY:
        visit.seen, visit.seen_at = latest, now
        visit.save()
    return visit


def _first_visit(user: User) -> Visit:
    now, latest = timezone.now(), _latest()
    values = {"seen": latest, "seen_at": now, "since": latest, "since_at": now}
    return Visit.objects.update_or_create(user=user, defaults=values)[0]


def mark_read(user: User) -> None:
    """All that her page last showed, and nothing that has come since."""
    Visit.objects.filter(user=user).update(since=F("seen"), since_at=F("seen_at"))


def _latest() -> dict[str, int]:
    tables = {"citation": Citation.objects, "link": Link.objects, "event": ReviewEvent.objects}
    return {name: rows.aggregate(last=Max("pk"))["last"] or 0 for name, rows in tables.items()}
