"""Which halachot a list holds, and in what order. The list, its cards and its bulk actions read the same query."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property
from typing import Any

import django_filters
from django import forms
from django.db.models import Count, Exists, Min, OuterRef, Q, QuerySet
from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from citations.models import CaseLaw
from citations.models.choices import AREAS, LEVELS, SUBJECTS
from halachot.admin.fields import date_options
from halachot.admin.statutes.fields import SectionsField
from halachot.models import Assessment
from halachot.models.assessment import ORDERS
from halachot.models.choices import STATES
from halachot.services.desk.labels import LONGEST_TAG, tagged
from halachot.services.desk.recommendations import unanswered
from halachot.services.search.results import Search
from halachot.services.statutes.constructions import halachot_on
from halachot.terms import Fold, Tab

ALL = "all"
RESTATED = "restated"  # pending halachot whose family has been decided
OUTSIDE = "outside"  # pending halachot on no subject of her scope
TABS: dict[str, Any] = {
    Tab.PENDING: pgettext_lazy("tab", "Pending"),
    Tab.DEFERRED: pgettext_lazy("tab", "Deferred"),
    Tab.APPROVED: pgettext_lazy("tab", "Approved"),
    Tab.PUBLISHED: pgettext_lazy("tab", "Published"),
    Tab.REJECTED: pgettext_lazy("tab", "Rejected"),
    RESTATED: pgettext_lazy("tab", "Restatements"),
    OUTSIDE: pgettext_lazy("tab", "Outside the scope"),
    ALL: pgettext_lazy("tab", "All"),
}
BY_NEED = "-need"


def _choice(field: str, label: Any, choices: dict[Any, Any], **options: Any) -> django_filters.ChoiceFilter:
    return django_filters.ChoiceFilter(field, label=label, choices=[*choices.items()], empty_label=TABS[ALL], **options)


class SectionsFilter(django_filters.Filter):
    field_class = SectionsField


class QueueFilter(django_filters.FilterSet):
    q = django_filters.CharFilter(label=_("A question, words or a docket"), method="search", max_length=300)
    state = _choice("state", _("Corroboration"), STATES)
    subject = _choice("subject", _("The rule's subject"), SUBJECTS)
    section = SectionsFilter(label=_("Law or section"), method="on_sections")
    court = _choice("level", _("Court"), LEVELS, method="of_ruling")
    area = _choice("area", _("Practice area"), AREAS, method="of_ruling")
    since = django_filters.DateFilter("date__gte", method="of_ruling", **date_options(_("Ruling given from")))
    until = django_filters.DateFilter("date__lte", method="of_ruling", **date_options(_("Ruling given until")))
    tag = django_filters.CharFilter(label=_("Tag"), method="with_tag", max_length=LONGEST_TAG)
    recommended = _choice("pk", _("Recommendation"), {"waiting": _("Waits for the chair")}, method="is_recommended")

    def with_tag(self, rows: QuerySet[Assessment], name: str, value: str) -> QuerySet[Assessment]:
        return rows.filter(halacha__in=tagged(value))

    def is_recommended(self, rows: QuerySet[Assessment], name: str, value: str) -> QuerySet[Assessment]:
        return rows.filter(halacha__in=unanswered().values("halacha"))

    def of_ruling(self, rows: QuerySet[Assessment], lookup: str, value: Any) -> QuerySet[Assessment]:
        """As a subquery: with a join, SQLite counts the tabs ten times more slowly."""
        return rows.filter(halacha__ruling__in=CaseLaw.objects.filter(**{lookup: value}))

    def on_sections(self, rows: QuerySet[Assessment], name: str, value: Any) -> QuerySet[Assessment]:
        return rows.filter(pk__in=halachot_on(value))

    def search(self, rows: QuerySet[Assessment], name: str, value: str) -> QuerySet[Assessment]:
        return self.sought.narrow(rows)

    @cached_property
    def sought(self) -> Search:
        return Search(self.form.cleaned_data.get("q") or "")


def _once_a_doubt() -> Q:
    """Of the halachot that one uncertain negative or unread discussion holds, the first stands for all."""
    alike = {name: OuterRef(name) for name in ("held_by", "tab", "fold", "outside")}
    earlier = Assessment.objects.filter(held_by__isnull=False, pk__lt=OuterRef("pk")).filter(**alike)
    return Q(held_by=None) | Q(~Exists(earlier))


class Queue:
    def __init__(self, query: QueryDict, default_tab: str = Tab.PENDING) -> None:
        self.query = query
        self.tab = str(query["tab"] if query.get("tab") in TABS else default_tab)
        self.order = str(query["o"]) if query.get("o", "").removeprefix("-") in ORDERS else BY_NEED
        self.field = self.order.removeprefix("-")
        self.filters = QueueFilter(query, Assessment.objects.all())
        self.chosen = {name: str(query[name]) for name in self.filters.filters if query.get(name)}

    def params(self, **changes: Any) -> str:
        values = {"tab": self.tab, **self.chosen, "o": self.order if self.order != BY_NEED else None} | changes
        return "?" + urlencode({name: value for name, value in values.items() if value is not None})

    def url(self) -> str:
        return reverse("admin:halachot_halacha_changelist") + self.params()

    def card_url(self, halacha_id: int, **changes: Any) -> str:
        return reverse("admin:halachot_halacha_change", args=[halacha_id]) + self.params(**changes)

    def counts(self) -> Counter[str]:
        """By tab, under the filters."""
        counts: Counter[str] = Counter()
        listed = self._filtered().filter(Q(fold=Fold.RESTATED) | self._once_a_family())
        for tab, fold, outside, count in listed.values_list("tab", "fold", "outside").annotate(count=Count("*")):
            counts[RESTATED if fold == Fold.RESTATED else OUTSIDE if outside else tab] += count
        counts[ALL] = counts.total() - counts[RESTATED]
        if not self.chosen:
            held = Assessment.objects.filter(held_by__isnull=False, tab=Tab.PENDING, fold=Fold.LISTED)
            doubts = held.values_list("outside").annotate(behind=Count("*") - Count("held_by", distinct=True))
            counts.subtract({OUTSIDE if outside else Tab.PENDING: behind for outside, behind in doubts})
        return counts

    def rows(self) -> QuerySet[Assessment]:
        """A tab lists a family once. Only the restatements are all listed."""
        if self.tab == RESTATED:
            return self._in_tab()
        listed = self._in_tab().filter(self._once_a_family())
        return listed.filter(_once_a_doubt()) if self._lists_a_doubt_once else listed

    def count(self) -> int:
        """Of `rows`. With their subquery, PostgreSQL would spend longer compiling the count than counting."""
        if not self._lists_a_doubt_once:
            return self.rows().count()
        listed = self._in_tab().filter(self._once_a_family())
        doubts = listed.filter(held_by__isnull=False).values("held_by").distinct()
        return listed.filter(held_by=None).count() + doubts.count()

    def every_id(self) -> QuerySet[Assessment, int]:
        """With the members that a row stands for."""
        return self._ids(self._in_tab(), self.order.startswith("-"))

    def ids(self) -> QuerySet[Assessment, int]:
        return self._ids(self.rows(), self.order.startswith("-"))

    def loose_among(self, ids: Collection[int]) -> set[int]:
        """Those that the search found without holding its very words."""
        if not (ids and self.filters.is_valid() and self.filters.sought.query.concepts):
            return set()
        as_typed = self.filters.sought.narrow(Assessment.objects.filter(pk__in=ids), as_typed=True)
        return set(ids) - set(as_typed.values_list("pk", flat=True))

    def place_of(self, halacha_id: int) -> Any:
        """Its value in the list's order when its card was opened. A decision or a correction may change that value."""
        field = forms.DateField(input_formats=["%Y-%m-%d"]) if self.field == "date" else forms.IntegerField()
        try:
            return field.clean(self.query.get("at"))
        except forms.ValidationError:
            return Assessment.objects.values_list(self.field, flat=True).get(pk=halacha_id)

    def beside(self, halacha_id: int, place: Any, forward: bool = True) -> int | None:
        """The halacha after or before a place, whether or not the one that had the place is still in the list."""
        down = self.order.startswith("-") == forward
        # Two seeks in the index. One query with OR would walk every tie, and most halachot tie.
        tied = Q((self.field, place), ("pk__gt" if down else "pk__lt", halacha_id))
        beyond = Q((f"{self.field}__{'lt' if down else 'gt'}", place)) & ~Q(pk=halacha_id)
        return self._ids(self.rows().filter(tied), down).first() or self._ids(self.rows().filter(beyond), down).first()

    @property
    def _lists_a_doubt_once(self) -> bool:
        return self.tab in (Tab.PENDING, OUTSIDE) and not self.chosen

    def _in_tab(self) -> QuerySet[Assessment]:
        if self.tab == RESTATED:
            return self._filtered().filter(tab=Tab.PENDING, fold=Fold.RESTATED)
        if self.tab == ALL:
            return self._filtered().filter(tab__in=list(Tab))
        # As a list, since a bare boolean column is no equality to SQLite, which then cannot seek in the index.
        is_outside = self.tab == OUTSIDE
        return self._filtered().filter(tab=Tab.PENDING if is_outside else self.tab, outside__in=[is_outside])

    def _once_a_family(self) -> Q:
        return Q(fold=Fold.LISTED) | Q(pk__in=self._stand_ins) if self._stand_ins else Q(fold=Fold.LISTED)

    @cached_property
    def _stand_ins(self) -> list[int]:
        """Where the filters leave out the member that is listed, one that they find stands for the family."""
        if not self.chosen:
            return []
        is_found = Exists(self._filtered().filter(pk=OuterRef("pk")))  # or SQLite would go through all that is found
        in_families = Assessment.objects.filter(is_found, family__gt=0).exclude(fold=Fold.RESTATED)
        found = in_families.values("family", "tab", "outside").annotate(first=Min("pk"), best_fold=Min("fold"))
        return list(found.filter(best_fold=Fold.BEHIND).values_list("first", flat=True))

    def _filtered(self) -> QuerySet[Assessment]:
        # django-filter drops a filter that it cannot read, which would widen a bulk action.
        return self.filters.qs if self.filters.is_valid() else Assessment.objects.none()

    def _ids(self, rows: QuerySet[Assessment], down: bool) -> QuerySet[Assessment, int]:
        ordering = (f"-{self.field}", "pk") if down else (self.field, "-pk")
        return rows.order_by(*ordering).values_list("pk", flat=True)
