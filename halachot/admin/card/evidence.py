"""A card's citing rulings: the gravest negatives, the names of the others, a page of the rest, and their years."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import takewhile
from typing import Any, NamedTuple

from django.db.models import Case, F, When
from django.http import HttpRequest

from citations.admin.paging import page_of
from citations.models import CaseLaw
from citations.parsing import format_key
from citations.parsing.panels import share_a_member
from citations.services.plain_rows import id_list, plain_rows
from citations.terms import Treatment
from halachot.admin.card.excerpts import Excerpt, citing_passage
from halachot.models import Halacha, Link
from halachot.terms import AGAINST, Correction, Effect

PER_PAGE = 12
GRAVEST_SHOWN = 12  # and every overruling; further negatives are named, and read page by page
WEIGHTIEST_FIRST = (
    Case(*(When(effect=effect, then=rank) for rank, effect in enumerate([*AGAINST, Effect.COUNTS, Effect.NONE]))),
    Case(When(effect__in=AGAINST, treatment=Treatment.OVERRULED, then=0), default=1),
    Case(When(correction=Correction.DISMISSED, then=1), default=0),
    F("citation__citing__date").desc(nulls_last=True),
    F("citation__citing_id"),
    F("pk"),
)


class LinkRow(NamedTuple):
    """All that is read of a link that is not shown. A precedent may have thousands."""

    pk: int
    effect: str
    treatment: str
    correction: str
    ruling: int
    day: date | None

    @property
    def may_overrule(self) -> bool:
        return self.effect in AGAINST and self.treatment == Treatment.OVERRULED


@dataclass
class Year:
    year: int
    against: int
    counted: int
    other: int


class ShownPassage(NamedTuple):
    """It may cite the ruling twice, as by its name and then by `שם` (ibid.), and is shown once."""

    links: list[Link]
    excerpt: Excerpt


class Citing(NamedTuple):
    ruling: CaseLaw
    passages: list[ShownPassage]
    shares_judge: bool


class Further(NamedTuple):
    """The negatives of one kind for which the card has no room."""

    effect: str
    treatment: str
    passages: int
    pages: list[tuple[int, str]]  # the dockets on each


class CardEvidence:
    def __init__(self, request: HttpRequest, halacha: Halacha) -> None:
        self._cited_panel = halacha.ruling.panel
        columns = ("pk", "effect", "treatment", "correction", "citation__citing", "citation__citing__date")
        self.rows = list(
            map(LinkRow._make, plain_rows(halacha.links.order_by(*WEIGHTIEST_FIRST).values_list(*columns)))
        )
        against = list(takewhile(lambda row: row.effect in AGAINST, self.rows))
        gravest = [row for place, row in enumerate(against) if place < GRAVEST_SHOWN or row.may_overrule]
        self._further = [row for row in against[GRAVEST_SHOWN:] if not row.may_overrule]
        self.page = page_of(request, self._further + self.rows[len(against) :], PER_PAGE)
        places = {row.pk: place for place, row in enumerate([*gravest, *self.page])}
        links = Link.objects.filter(pk__in=places).select_related(
            "citation__citing", "citation__history", "corrected_by"
        )
        self.links = sorted(links, key=lambda link: places[link.pk])

    def further_negatives(self) -> list[Further]:
        """An approval answers them too, so each is named on the card."""
        rulings = CaseLaw.with_removed.filter(pk__in=id_list({row.ruling for row in self._further}))
        keys = dict(rulings.values_list("pk", "key")) if self._further else {}
        groups: dict[tuple[str, str], dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
        for place, row in enumerate(self._further):
            groups[row.effect, row.treatment][place // PER_PAGE + 1].append(format_key(keys[row.ruling]))
        return [
            Further(*kind, sum(map(len, pages.values())), [(page, ", ".join(some)) for page, some in pages.items()])
            for kind, pages in groups.items()
        ]

    @property
    def is_long(self) -> bool:
        return len(self.rows) > 1

    @property
    def first_unread(self) -> Link | None:
        """The unread discussion that the number keys answer."""
        return next((link for link in self.links if link.effect == Effect.UNREAD), None)

    def citing(self) -> list[Citing]:
        groups: dict[CaseLaw, dict[Any, list[Link]]] = defaultdict(lambda: defaultdict(list))
        for link in self.links:
            citation = link.citation
            groups[citation.citing][citation.passage_start, citation.passage].append(link)
        return [
            Citing(ruling, [*map(_passage, passages.values())], share_a_member(ruling.panel, self._cited_panel))
            for ruling, passages in groups.items()
        ]

    def years(self) -> list[Year]:
        """A ruling stands once in its year, under its weightiest link."""
        weightiest, dismissed = {row.ruling: row for row in reversed(self.rows)}.values(), Correction.DISMISSED
        count = Counter([(row.day.year, row.effect) for row in weightiest if row.day and row.correction != dismissed])
        return [
            Year(
                year,
                against=count[year, Effect.NEGATIVE] + count[year, Effect.UNCERTAIN],
                counted=count[year, Effect.COUNTS],
                other=count[year, Effect.NONE] + count[year, Effect.UNREAD],
            )
            for year in sorted({year for year, _ in count})
        ]


def _passage(links: list[Link]) -> ShownPassage:
    """A negative is shown whole: the words that limit it may stand anywhere."""
    whole = any(link.effect in AGAINST for link in links)
    return ShownPassage(links, citing_passage([link.citation for link in links], whole))
