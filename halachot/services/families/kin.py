"""Reads a halacha's family for its card. A family may have thousands of members, and only a few are read."""

from dataclasses import dataclass

from django.db.models import QuerySet

from halachot.families.members import HELD_STATES
from halachot.models import Assessment, Fall, Family, Halacha
from halachot.services.statutes.cautions import cautions_on
from halachot.terms import AGAINST, Fold, Hold, Standing, Status, Tab

SHOWN = 8


def members_of(family: Family) -> QuerySet[Assessment]:
    return Assessment.objects.filter(family=family)


def shown_beside(halacha: Halacha, family: Family) -> list[int]:
    """The origin, the best, the latest and whichever is decided or doubted; then the newest of those that wait."""
    singled_out = (family.origin_id, family.best_id, family.latest_id, family.doubted_id, family.decided_id)
    ids = [pk for pk in singled_out if pk]
    rows = members_of(family).values_list("pk", "tab", "fold", "date")
    tab = halacha.assessment.tab
    in_order = sorted(rows, key=lambda row: (row[1] != tab, row[2] == Fold.RESTATED, -row[3].toordinal(), row[0]))
    ids += [pk for pk, *_ in in_order[: SHOWN + 1]]
    return [pk for pk in dict.fromkeys(ids) if pk != halacha.pk][:SHOWN]


@dataclass(frozen=True)
class Cover:
    """Whether a decision on one card may also be made on another member that the card shows."""

    card: Halacha
    falls_shown: frozenset[str]  # by case
    doubts_shown: frozenset[int]  # by citation

    def obstacle(self, member: Halacha) -> str:
        """Empty if it may. Otherwise `status`, `negative`, `amended` or `wording`."""
        if member.review_status != self.card.review_status or member.ruling.removed:
            return "status"
        if member.assessment.tab == Tab.DEFERRED and self.card.assessment.tab != Tab.DEFERRED:
            return "status"
        has_negative = member.assessment.state in HELD_STATES and (
            member.assessment.has_unreviewed_negative or member.review_status == Status.PENDING
        )
        has_other_fall = not all(map(self._shows, member.falls.all()))
        if has_negative or has_other_fall or member.assessment.is_overruled or member.hold == Hold.DEMOTED:
            return "negative"
        if member.assessment.amended and self._has_other_caution(member):
            return "amended"
        if member.standing == Standing.FAULTY or member.quote_fault or not member.quote_found:
            return "wording"
        return ""

    def _shows(self, fall: Fall) -> bool:
        return fall.key in self.falls_shown if fall.is_certain else self.doubts_shown.issuperset(fall.doubts)

    def _has_other_caution(self, member: Halacha) -> bool:
        """An approval answers the member's cautions, so she must have seen each, on this card or on its own."""
        cautions = cautions_on([self.card, member])
        seen = {*member.answered, *(caution.token for caution in cautions.get(self.card.pk, ()))}
        return any(caution.token not in seen for caution in cautions.get(member.pk, ()))


def cover_of(card: Halacha) -> Cover:
    """The card shows its own falls and, if it was itself overruled, the fall of the others that this is."""
    own_case = card.placement.cases.partition("\n")[0] if card.assessment.is_overruled else ""
    falls = list(card.falls.all())
    doubts = {pk for fall in falls for pk in fall.doubts}
    if card.assessment.state in HELD_STATES:
        doubts.update(card.links.filter(effect__in=AGAINST).values_list("citation", flat=True))
    return Cover(card, frozenset({own_case, *(fall.key for fall in falls if fall.is_certain)}), frozenset(doubts))
