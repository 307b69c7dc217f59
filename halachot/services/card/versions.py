"""What a card showed, in a form that a page can carry. A decision on an older version is refused."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Max
from django.utils.translation import gettext as _

from citations.errors import InputError, gettext_noop
from citations.parallel import chunked
from citations.services.graph.staleness import IN_LIST
from halachot.models import Halacha, ReviewEvent

EDITABLE = ("rule_statement", "supporting_quote", "role", "tags")
LONGEST = 60


class Version(NamedTuple):
    last_event: str
    sources: str
    negatives: str
    quote_found: str

    def __str__(self) -> str:
        return ".".join(self)


class StaleCard(InputError):
    """`changes` says what changed, in the active language."""

    def __init__(self, changes: list[str]) -> None:
        message = gettext_noop("This halacha has changed since it was opened, so nothing was saved. %(changes)s")
        super().__init__(message, changes=" ".join(changes))
        self.changes = changes


def versions_of(halacha_ids: Iterable[int]) -> dict[int, str]:
    """A page must read this before the evidence that it shows, so that a change between the two is refused."""
    versions = {}
    for ids in chunked(halacha_ids, IN_LIST):
        halachot = Halacha.objects.filter(pk__in=ids)
        rows = halachot.values_list("pk", "assessment__sources", "assessment__negatives_digest", "quote_start")
        for pk, sources, negatives, quote_start, last_event in rows.annotate(Max("events__pk")):
            versions[pk] = str(Version(str(last_event), str(sources), negatives, str(int(quote_start is not None))))
    return versions


def version_of(halacha_id: int) -> str:
    return versions_of([halacha_id])[halacha_id]


def changes_since(halacha_id: int, version: str) -> list[str]:
    current = version_of(halacha_id)
    if version == current:
        return []
    old, new = _parsed(version), Version(*current.split("."))
    if old is None:
        return [_("The form is out of date.")]
    changes = [
        _("%(action)s (%(actor)s).") % {"action": event.get_action_display(), "actor": event.actor_name}
        for event in ReviewEvent.objects.filter(halacha=halacha_id, pk__gt=int(old.last_event)).order_by("pk")
    ]
    if edited := edited_since(Halacha.objects.get(pk=halacha_id), version):
        names = ", ".join(str(Halacha._meta.get_field(name).verbose_name) for name in edited)  # type: ignore[union-attr]
        changes.append(_("Changed meanwhile: %(fields)s.") % {"fields": names})
    if old.negatives != new.negatives:
        changes.append(_("Its negative treatments have changed."))
    if old.sources != new.sources:
        changes.append(_("Its sources went from %(old)s to %(new)s.") % {"old": old.sources, "new": new.sources})
    if old.quote_found != new.quote_found:
        changes.append(_("The search for its quote in the ruling has another result."))
    return changes or [_("The form is out of date.")]


def edited_since(halacha: Halacha, version: str) -> dict[str, Any]:
    """The fields that are no longer as a card of that version showed them, each with the value that it showed."""
    old = _parsed(version)
    if old is None:
        return {}
    events = halacha.events.order_by("pk")
    wording = events.filter(pk=int(old.last_event)).values("rule_statement", "supporting_quote").first()
    later = events.filter(pk__gt=int(old.last_event)).values_list("before", flat=True)
    shown = next((before for before in later if "tags" in before), {}) | dict(wording or ())
    return {name: shown[name] for name in EDITABLE if name in shown and shown[name] != getattr(halacha, name)}


def _parsed(version: str) -> Version | None:
    parts = version.split(".")
    if len(version) > LONGEST or len(parts) != len(Version._fields):
        return None
    parsed = Version(*parts)
    return parsed if parsed.last_event.isdecimal() and parsed.sources.isdecimal() else None
