"""The filters of the event log."""

from datetime import date, timedelta
from typing import Any

import django_filters
from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from citations.admin.search import rulings_matching
from halachot.admin.fields import date_options
from halachot.models import ReviewEvent
from halachot.models.choices import STATUSES
from halachot.services.audit.actors import actor_label
from halachot.services.backlog import start_of

Events = QuerySet[ReviewEvent]
ANY = _("All")


class IdFilter(django_filters.Filter):
    field_class = forms.IntegerField

    def __init__(self, label: Any) -> None:
        super().__init__(label=label, min_value=1, max_value=2**63 - 1)


class EventFilter(django_filters.FilterSet):
    actor = django_filters.CharFilter(label=_("Actor"), method="by_actor")
    automatic = django_filters.ChoiceFilter(
        label=_("Automatic or manual"), choices=[("1", _("Automatic")), ("0", _("Manual"))], empty_label=ANY
    )
    action = django_filters.ChoiceFilter(label=_("Action"), choices=ReviewEvent.Action.choices, empty_label=ANY)
    old_status = django_filters.ChoiceFilter(label=_("From status"), choices=list(STATUSES.items()), empty_label=ANY)
    new_status = django_filters.ChoiceFilter(label=_("To status"), choices=list(STATUSES.items()), empty_label=ANY)
    ruling = django_filters.CharFilter(label=_("Docket or party"), method="of_ruling", max_length=200)
    halacha = IdFilter(_("Halacha number"))
    run = IdFilter(_("Rebuild number"))
    since = django_filters.DateFilter(method="from_day", **date_options(_("From date")))
    until = django_filters.DateFilter(method="to_day", **date_options(_("To date")))

    def by_actor(self, events: Events, name: str, typed: str) -> Events:
        """By what the log shows, or by the stored name."""
        actors = self.queryset.order_by().values_list("actor_name", flat=True).distinct()
        fitting = [actor for actor in actors if typed.casefold() in f"{actor}\n{actor_label(actor)}".casefold()]
        return events.filter(actor_name__in=fitting)

    def of_ruling(self, events: Events, name: str, term: str) -> Events:
        return events.filter(halacha__ruling__in=rulings_matching(term))

    def from_day(self, events: Events, name: str, day: date) -> Events:
        return events.filter(created_at__gte=start_of(_within_reason(day)))

    def to_day(self, events: Events, name: str, day: date) -> Events:
        return events.filter(created_at__lt=start_of(_within_reason(day) + timedelta(1)))

    @property
    def events(self) -> Events:
        """None while a filter is invalid: a wider list must not pass for the one that was asked for."""
        return self.qs if self.is_valid() else self.queryset.none()


def _within_reason(day: date) -> date:
    """Midnight of the calendar's first or last day has no time in UTC."""
    return min(max(day, date(1900, 1, 1)), date(9000, 1, 1))
