"""A card's citing rulings: every negative, a page of the rest, and their treatments by year."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Q

from citations.models import CaseLaw
from citations.terms import POSITIVE
from halachot.models import Halacha, Link
from halachot.terms import AGAINST, Correction, Effect

PER_PAGE = 12
RANK: dict[str, int] = {Effect.NEGATIVE: 0, Effect.UNCERTAIN: 1, Effect.COUNTS: 2, Effect.NONE: 3}


class Row(NamedTuple):
    """All that is read of a link that is not shown. A precedent may have thousands."""

    pk: int
    effect: str
    treatment: str
    correction: str
    ruling: int
    day: date | None
    is_own: bool
    is_draft: bool


@dataclass
class Year:
    year: int
    against: int
    counted: int
    other: int


@dataclass
class Citing:
    ruling: CaseLaw
    links: list[Link]
    relied: bool  # the committee's own decision, on a halacha that is overruled


class Evidence:
    def __init__(self, halacha: Halacha, page: Any) -> None:
        ruling = [f"citation__citing{field}" for field in ("", "__date", "__is_own", "__is_draft")]
        rows = map(Row._make, halacha.links.values_list("pk", "effect", "treatment", "correction", *ruling))
        self.rows = sorted(rows, key=_weightiest_first)
        self.page = Paginator([row for row in self.rows if row.effect not in AGAINST], PER_PAGE).get_page(page)
        self.relied = {row.ruling for row in self.rows if _relies(row)} if halacha.assessment.is_overruled else set()
        shown = halacha.links.filter(Q(effect__in=AGAINST) | Q(pk__in=[row.pk for row in self.page]))
        self.links = shown.select_related("citation__citing", "citation__history", "corrected_by")

    def citing(self) -> list[Citing]:
        places = {row.pk: place for place, row in enumerate(self.rows)}
        groups: dict[int, Citing] = {}
        for link in sorted(self.links, key=lambda link: places.get(link.pk, -1)):
            ruling = link.citation.citing
            groups.setdefault(ruling.pk, Citing(ruling, [], ruling.pk in self.relied)).links.append(link)
        return list(groups.values())

    def relying(self) -> list[CaseLaw]:
        return list(CaseLaw.objects.filter(pk__in=self.relied).order_by("date", "pk"))

    def years(self) -> list[Year]:
        """A ruling stands once in its year, under its weightiest link."""
        effects: dict[int, Counter[str]] = defaultdict(Counter)
        for row in {row.ruling: row for row in reversed(self.rows)}.values():
            if row.day and row.correction != Correction.DISMISSED:
                effects[row.day.year][row.effect] += 1
        return [
            Year(year, sum(count[effect] for effect in AGAINST), count[Effect.COUNTS], count[Effect.NONE])
            for year, count in sorted(effects.items())
        ]


def _weightiest_first(row: Row) -> tuple[Any, ...]:
    overrules = row.effect in AGAINST and row.treatment == "overruled"
    dismissed = row.correction == Correction.DISMISSED
    return RANK[row.effect], not overrules, dismissed, -(row.day or date.min).toordinal(), row.ruling, row.pk


def _relies(row: Row) -> bool:
    return row.is_own and not row.is_draft and row.treatment in POSITIVE and row.correction != Correction.DISMISSED
