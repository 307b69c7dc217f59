"""Who did it, in the reader's language. An actor that is not a user is stored under an English name."""

import re
from typing import Any

from django import template
from django.contrib import admin
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from halachot.services.corroboration import PROGRAM
from halachot.services.records.creation import IMPORTED

register = template.Library()

COMMAND_LINE = re.compile(r"command line \((.*)\)")
NAMES = {PROGRAM: _("Another program"), IMPORTED: _("Imported with this status"), "demo": _("The demo")}


@register.filter
def actor(name: str) -> str:
    if account := COMMAND_LINE.fullmatch(name):
        return gettext("Command line (%(account)s)") % {"account": account[1]}
    return str(NAMES.get(name, name))


@admin.display(description=_("actor"), ordering="actor_name")
def actor_column(record: Any) -> str:
    return actor(record.actor_name)
