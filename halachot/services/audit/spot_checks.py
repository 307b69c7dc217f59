"""What became of the automatic approvals, and a sample of those that the chair has not looked at."""

import hashlib
import heapq
from dataclasses import dataclass

from django.db import models
from django.db.models import Case, Count, Exists, OuterRef, QuerySet, Value, When
from django.utils.translation import gettext_lazy as _

from halachot.models import Halacha, ReviewEvent

Action = ReviewEvent.Action
SAMPLE_SIZE = 10


class Fate(models.TextChoices):
    UNCHECKED = "unchecked", _("Not checked")
    CONFIRMED = "confirmed", _("Confirmed by the chair")
    REVERSED = "reversed", _("Reversed by the chair")
    DEMOTED = "demoted", _("Demoted by a later overruling")


@dataclass(frozen=True)
class SpotCheckTally:
    unchecked: int = 0
    confirmed: int = 0
    reversed: int = 0
    demoted: int = 0

    @property
    def total(self) -> int:
        return self.unchecked + self.checked + self.demoted

    @property
    def checked(self) -> int:
        return self.confirmed + self.reversed

    @property
    def percent_reversed(self) -> float | None:
        """Of those that she checked: the rest say nothing about how often the policy errs."""
        return 100 * self.reversed / self.checked if self.checked else None


def automatic_approvals() -> QuerySet[ReviewEvent]:
    """Each with its `fate`. A decision that she undid, or made after a demotion, is no verdict on the approval."""
    later = ReviewEvent.objects.filter(halacha=OuterRef("halacha"), pk__gt=OuterRef("pk"))
    demoted_before = ReviewEvent.objects.filter(
        halacha=OuterRef("halacha"), action=Action.DEMOTE, pk__gt=OuterRef(OuterRef("pk")), pk__lt=OuterRef("pk")
    ).filter(undone_by=None)
    verdicts = later.filter(~Exists(demoted_before), undone_by=None)
    fate = Case(
        When(~Exists(later), then=Value(Fate.UNCHECKED)),
        When(Exists(verdicts.filter(action__in=[Action.REJECT, Action.REOPEN])), then=Value(Fate.REVERSED)),
        When(Exists(verdicts.filter(action__in=[Action.APPROVE, Action.PUBLISH])), then=Value(Fate.CONFIRMED)),
        When(Exists(later.filter(action=Action.DEMOTE, undone_by=None)), then=Value(Fate.DEMOTED)),
        default=Value(Fate.UNCHECKED),
    )
    return ReviewEvent.objects.filter(action=Action.AUTO_APPROVE, undone_by=None).annotate(fate=fate)


def tally() -> SpotCheckTally:
    return SpotCheckTally(**dict(automatic_approvals().values_list("fate").annotate(Count("pk"))))  # type: ignore[misc]


def sample(seed: str) -> list[int]:
    """Ids of halachot that still rest on an automatic approval. With one seed, checking one replaces only that one."""
    ids = Halacha.objects.filter(automatic=True).values_list("pk", flat=True)
    return heapq.nsmallest(SAMPLE_SIZE, ids, key=lambda pk: hashlib.sha256(f"{seed} {pk}".encode()).digest())
