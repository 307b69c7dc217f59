"""An actor's label, as a filter and as a column of a list."""

from typing import Any

from django import template
from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from halachot.services.audit.actors import actor_label

register = template.Library()
register.filter("actor", actor_label)


@admin.display(description=_("actor"), ordering="actor_name")
def actor_column(record: Any) -> str:
    return actor_label(record.actor_name)
