"""A halacha's family as its card and its page show it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import F, QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from citations.models import CaseLaw, Citation
from halachot.families.differences import Piece, pieces
from halachot.models import Family, Halacha, Link
from halachot.services.card.versions import versions_of
from halachot.services.families import kin
from halachot.terms import Effect

APPLIERS_SHOWN = 5
NOT_COVERED = {
    "negative": _("Not covered: it has a negative or an unread discussion"),
    "amended": _("Not covered: its section was amended"),
    "wording": _("Not covered: its wording or its quote needs a look"),
}


@dataclass
class Relative:
    halacha: Halacha
    pieces: list[Piece]  # its statement, against the card's
    titles: list[Any]
    obstacle: str

    @property
    def is_identical(self) -> bool:
        return all(piece.kind == "same" for piece in self.pieces)

    @property
    def why_not_covered(self) -> Any:
        return NOT_COVERED.get(self.obstacle, "")


class FamilyPanel:
    """`ids` are the members to show, by default the few that a card has room for."""

    def __init__(self, halacha: Halacha, family: Family, ids: list[int] | None = None) -> None:
        self.halacha, self.family = halacha, family
        ids = kin.shown_beside(halacha, family) if ids is None else ids
        self._versions = versions_of(ids)
        found = Halacha.objects.with_marks().prefetch_related("falls").in_bulk(ids)
        cover = kin.cover_of(halacha)
        self.relatives = [
            Relative(one, pieces(one.rule_statement, halacha.rule_statement), self.titles_of(one), cover.obstacle(one))
            for one in map(found.__getitem__, ids)
        ]

    def titles_of(self, member: Halacha) -> list[Any]:
        family = self.family
        titles = [
            (family.origin_id, pgettext_lazy("family", "Origin")),
            (family.best_id, _("Best statement")),
            (family.latest_id, pgettext_lazy("family", "Latest")),
        ]
        return [title for pk, title in titles if pk == member.pk]

    @property
    def own_titles(self) -> list[Any]:
        return self.titles_of(self.halacha)

    @cached_property
    def covered(self) -> list[int]:
        return [relative.halacha.pk for relative in self.relatives if not relative.obstacle]

    @property
    def versions(self) -> str:
        """For the form, of the members that its decision covers."""
        return " ".join(f"{pk}:{self._versions[pk]}" for pk in self.covered)

    @property
    def unshown(self) -> int:
        return self.family.size - 1 - len(self.relatives)

    @cached_property
    def origin(self) -> Citation | None:
        """A citation of the origin, when no member is of that ruling."""
        if self.family.origin_id:
            return None
        cited = Citation.objects.filter(footings__key=self.family.origin_key)
        return cited.filter(footings__halacha__assessment__family=self.family).select_related("target").first()

    @cached_property
    def applier_count(self) -> int:
        return len(self._applier_ids)

    @property
    def appliers(self) -> QuerySet[CaseLaw]:
        """The committee's own decisions first, and then the latest."""
        by_recency = sorted(self._applier_ids, key=self._applier_ids.__getitem__, reverse=True)
        shown = CaseLaw.objects.filter(pk__in=by_recency[:APPLIERS_SHOWN])
        return shown.order_by("-is_own", F("date").desc(nulls_last=True), "pk")

    @cached_property
    def _applier_ids(self) -> dict[int, tuple[bool, int]]:
        """The rulings that restate the rule, and those that count as sources of any member."""
        members = kin.members_of(self.family).values("pk")
        restating = Halacha.objects.filter(pk__in=members).exclude(pk=self.family.origin_id or 0)
        sources = Link.objects.filter(halacha__in=members, effect=Effect.COUNTS)
        rows = [
            *restating.values_list("ruling", "ruling__is_own", "ruling__date"),
            *sources.values_list("citation__citing", "citation__citing__is_own", "citation__citing__date"),
        ]
        return {pk: (is_own, date.toordinal() if date else 0) for pk, is_own, date in rows}


def panel_of(halacha: Halacha) -> FamilyPanel | None:
    family = halacha.assessment.family
    return FamilyPanel(halacha, family) if family else None
