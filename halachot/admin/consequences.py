"""Tells a person what her action led to, on any halacha. The admin site puts this round every view."""

from collections.abc import Iterable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from citations.admin.pages import View
from halachot.models import Halacha, ReviewEvent
from halachot.services.consequences import Consequences, watching
from halachot.terms import AlertKind

NAMED = 5
WORDS_SHOWN = 40  # characters of each rule


def telling_consequences(view: View) -> View:
    @wraps(view)
    def telling(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, *args, **kwargs)
        with watching() as seen:
            response = view(request, *args, **kwargs)
        _tell(request, seen)
        return response

    return telling


def named(halacha_ids: Iterable[int | None]) -> str:
    """The first few by number and opening words, and a count of the rest."""
    ids = sorted({pk for pk in halacha_ids if pk})
    rules = Halacha.objects.filter(pk__in=ids[:NAMED]).order_by("pk").values_list("pk", "rule_statement")
    names = [
        _("halacha %(id)s (%(rule)s)") % {"id": pk, "rule": f"\u2068{Truncator(rule).chars(WORDS_SHOWN)}\u2069"}
        for pk, rule in rules
    ]
    if len(ids) > NAMED:
        names.append(_("and %(count)s more") % {"count": len(ids) - NAMED})
    return ", ".join(names)


def _tell(request: HttpRequest, seen: Consequences) -> None:
    approved = [event.halacha_id for event in seen.transitions if event.action == ReviewEvent.Action.AUTO_APPROVE]
    demoted = [event.halacha_id for event in seen.transitions if event.action == ReviewEvent.Action.DEMOTE]
    alerted: list[int | None] = [
        alert.halacha_id for alert in seen.alerts if alert.halacha_id and alert.kind != AlertKind.DEMOTED
    ]
    for ids, level, sentence in [
        (approved, messages.INFO, _("Approved by corroboration as a result: %(halachot)s.")),
        (demoted, messages.WARNING, _("Overruled and returned to review as a result: %(halachot)s.")),
        (alerted, messages.WARNING, _("An alert was raised on: %(halachot)s.")),
    ]:
        if ids:
            messages.add_message(request, level, sentence % {"halachot": named(ids)})
