"""The amendments that rulings speak of, for a person to record or dismiss."""

from collections.abc import Iterator
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Exists, F, Min, OuterRef, Q, QuerySet

from citations import statutes
from citations.models import CaseLaw, RulingText
from citations.parallel import chunked, ordered_map
from citations.permissions import MAINTAIN, require
from citations.statutes.amendments import amendments_in_each
from halachot.models import Suggestion, SuggestionsRead
from halachot.services.statutes.cautions import in_force

RULINGS_AT_ONCE = 200


class Suggested(NamedTuple):
    first: Suggestion
    rulings: int  # how many speak of it


def read_suggestions(processes: int = 1) -> None:
    """From the rulings that are new or have changed. It is a rebuild's work, so that an import is not slowed."""
    is_read = Q(suggestions_read__version=statutes.VERSION, suggestions_read__fingerprint=F("fingerprint"))
    unread = RulingText.objects.filter(ruling__in=CaseLaw.objects.exclude(is_read))
    groups = list(chunked(list(unread.values_list("pk", "ruling__fingerprint")), RULINGS_AT_ONCE))
    texts: Iterator[dict[int, str]] = (
        dict(RulingText.objects.filter(pk__in=dict(group)).values_list("pk", "text")) for group in groups
    )
    found = ordered_map(amendments_in_each, texts, processes if len(groups) > 1 else 1)
    for group, spoken_in in zip(groups, found, strict=True):
        rows = [
            Suggestion(ruling_id=pk, key=section.key, law=section.law, number=number, date=day, passage=passage)
            for pk, spoken in spoken_in.items()
            for section, number, day, passage in spoken
        ]
        read = [SuggestionsRead(ruling_id=pk, fingerprint=of, version=statutes.VERSION) for pk, of in group]
        with transaction.atomic():
            Suggestion.objects.filter(ruling__in=dict(group), dismissed_by="").delete()
            Suggestion.objects.bulk_create(rows, ignore_conflicts=True)
            SuggestionsRead.objects.bulk_create(
                read, update_conflicts=True, update_fields=["fingerprint", "version"], unique_fields=["ruling"]
            )


def waiting() -> QuerySet[Suggestion]:
    """Those that nobody has dismissed, and that no recorded amendment accounts for."""
    dismissed = Suggestion.objects.filter(key=OuterRef("key"), number=OuterRef("number"), dismissed_by__gt="")
    recorded = in_force().filter(key__startswith=OuterRef("key"))
    is_recorded = Exists(recorded.filter(number=OuterRef("number"))) | (Q(number="") & Exists(recorded))
    return Suggestion.objects.filter(~Exists(dismissed), ~is_recorded, ruling__removed=False)


def most_spoken_of(suggestions: QuerySet[Suggestion], most: int) -> list[Suggested]:
    """Each section and number once, with a passage that gives the date if one does."""
    groups = suggestions.values("key", "number").annotate(
        rulings=Count("pk"), first=Min("pk"), dated=Min("pk", filter=Q(date__isnull=False))
    )
    counts = {row["dated"] or row["first"]: row["rulings"] for row in groups.order_by("-rulings", "first")[:most]}
    shown = Suggestion.objects.select_related("ruling").in_bulk(counts)
    return [Suggested(shown[pk], rulings) for pk, rulings in counts.items()]


def dismiss(suggestion_id: int, actor: User) -> None:
    """Later rulings that speak of the same section and number do not bring it back."""
    require(actor, MAINTAIN)
    Suggestion.objects.filter(pk=suggestion_id, dismissed_by="").update(dismissed_by=actor.get_username())
