"""Which halachot a list holds, and in what order. The list, its cards and its bulk actions read the same query."""

from collections import Counter
from datetime import date
from typing import Any

import django_filters
from django import forms
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from citations.errors import InputError
from citations.models.choices import AREAS, LEVELS
from citations.services.lookup import rulings_named
from halachot.admin.ruling_forms import date_field
from halachot.models import Assessment, Halacha
from halachot.models.choices import STATES
from halachot.terms import Hold, Status

TABS = {
    "pending": pgettext_lazy("tab", "Pending"),
    "deferred": pgettext_lazy("tab", "Deferred"),
    "approved": pgettext_lazy("tab", "Approved"),
    "published": pgettext_lazy("tab", "Published"),
    "rejected": pgettext_lazy("tab", "Rejected"),
    "all": pgettext_lazy("tab", "All"),
}
IN_TAB = {
    "pending": Q(review_status=Status.PENDING) & ~Q(hold=Hold.DEFERRED),
    "deferred": Q(review_status=Status.PENDING, hold=Hold.DEFERRED),
    "approved": Q(review_status=Status.APPROVED),
    "published": Q(review_status=Status.PUBLISHED),
    "rejected": Q(review_status=Status.REJECTED),
    "all": Q(),
}
SORTS = {
    "need": F("need"),
    "sources": F("sources"),
    "negatives": F("negatives"),
    "cited": F("cited"),
    "date": Coalesce("halacha__ruling__date", date.min),
}
BY_NEED = "-need"
MOST_WORDS = 12


def tab_of(status: str, hold: str) -> str:
    return status if status != Status.PENDING else "deferred" if hold == Hold.DEFERRED else "pending"


class QueueFilter(django_filters.FilterSet):
    q = django_filters.CharFilter(label=_("Docket or words"), method="search", max_length=300)
    state = django_filters.ChoiceFilter("assessment__state", label=_("Corroboration"), choices=[*STATES.items()])
    court = django_filters.ChoiceFilter("ruling__level", label=_("Court"), choices=[*LEVELS.items()])
    area = django_filters.ChoiceFilter("ruling__area", label=_("Practice area"), choices=[*AREAS.items()])
    since = django_filters.DateFilter("ruling__date", "gte", **date_field(_("Ruling given from")))
    until = django_filters.DateFilter("ruling__date", "lte", **date_field(_("Ruling given until")))

    def search(self, halachot: QuerySet[Halacha], name: str, value: str) -> QuerySet[Halacha]:
        if not value.isdecimal():  # a bare number is a section's, not a ruling's id
            try:
                return halachot.filter(ruling__in=rulings_named(value))
            except InputError:
                pass
        fields = ("rule_statement", "ruling__parties", "ruling__court", "ruling__key")
        for word in value.split()[:MOST_WORDS]:
            halachot = halachot.filter(Q(*((f"{field}__icontains", word) for field in fields), _connector=Q.OR))
        return halachot


class Queue:
    def __init__(self, query: QueryDict, default_tab: str = "pending") -> None:
        self.query = query
        self.tab = query["tab"] if query.get("tab") in TABS else default_tab
        self.order = str(query["o"]) if query.get("o", "").removeprefix("-") in SORTS else BY_NEED
        self.filters = QueueFilter(query, Halacha.objects.all())
        self.chosen = {name: query[name] for name in self.filters.filters if query.get(name)}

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
        for status, hold, count in self._filtered().values_list("review_status", "hold").annotate(n=Count("*")):
            counts.update({tab_of(status, hold): count, "all": count})
        return counts

    def ids(self) -> QuerySet[Assessment, int]:
        return self._rows().order_by(*self._ordering(forward=True)).values_list("pk", flat=True)

    def place_of(self, halacha_id: int) -> Any:
        """Its value in the list's order when its card was opened. A decision or a correction may change that value."""
        field = forms.DateField(input_formats=["%Y-%m-%d"]) if self.order.endswith("date") else forms.IntegerField()
        try:
            return field.clean(self.query.get("at"))
        except forms.ValidationError:
            return self._placed().values_list("place", flat=True).get(pk=halacha_id)

    def beside(self, halacha_id: int, place: Any, forward: bool = True) -> int | None:
        """The halacha after or before a place, whether or not the one that had the place is still in the list."""
        beyond = "lt" if self.order.startswith("-") == forward else "gt"
        past = Q((f"place__{beyond}", place)) | Q(("pk__gt" if forward else "pk__lt", halacha_id))
        rows = self._rows().filter(Q((f"place__{beyond}e", place)), past).exclude(pk=halacha_id)
        return rows.order_by(*self._ordering(forward)).values_list("pk", flat=True).first()

    def _filtered(self) -> QuerySet[Halacha]:
        # django-filter drops a filter that it cannot read, which would widen a bulk action.
        return self.filters.qs if self.filters.is_valid() else Halacha.objects.none()

    def _placed(self) -> QuerySet[Any]:
        return Assessment.objects.annotate(place=SORTS[self.order.removeprefix("-")])

    def _rows(self) -> QuerySet[Any]:
        halachot = self._filtered().filter(IN_TAB[self.tab])
        if self.tab in ("pending", "approved", "all"):
            # Asked this way, SQLite walks the index on need and stops at a page, instead of sorting a long tab.
            return self._placed().filter(Exists(halachot.filter(pk=OuterRef("pk"))))
        return self._placed().filter(pk__in=halachot)

    def _ordering(self, forward: bool) -> list[str]:
        return ["-place" if self.order.startswith("-") == forward else "place", "pk" if forward else "-pk"]
