"""Approving, rejecting or publishing many halachot: first the count, then the decision."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from citations.admin.pages import Request, page
from citations.admin.parameters import numbers
from citations.errors import InputError
from citations.parallel import chunked
from citations.services.graph.staleness import IN_LIST
from halachot.admin.card.forms import RejectionForm
from halachot.admin.consequences import named
from halachot.admin.queue.filters import Queue
from halachot.models import Halacha
from halachot.services.drafts import basket
from halachot.services.queue import bulk

LABELS = {"approve": _("Approve"), "reject": _("Reject"), "publish": _("Publish")}
OFFERED = {
    "pending": ("approve", "reject"),
    "outside": ("approve", "reject"),
    "restated": ("approve", "reject"),
    "deferred": ("approve", "reject"),
    "approved": ("publish", "reject"),
    "published": ("reject",),
    "all": tuple(LABELS),
}
MOST = 10_000  # each is a transaction of its own, and all run within one request
LISTED = 20
VERSIONED = re.compile(r"\b([0-9]{1,18}):(\S+)")


def actions_for(tab: str) -> list[tuple[str, Any]]:
    return [(action, LABELS[action]) for action in OFFERED.get(tab, ())]


def versions_in(request: Request, field: str) -> dict[int, str]:
    """One field holds every id and version, since Django refuses a form of over a thousand fields."""
    return {int(pk): version for pk, version in VERSIONED.findall(request.POST.get(field, ""))}


def bulk_view(request: Request) -> HttpResponse:
    """The count changes nothing, so a GET shows it too: Back and the language switch come to it that way."""
    queue, action = Queue(request.GET), _sent(request).get("action")
    versions = versions_in(request, "versions")
    ids = list(versions) or chosen(request, queue)
    if action not in LABELS or not ids:
        messages.warning(request, gettext("Select at least one halacha."))
    elif len(ids) > MOST:
        told = gettext("A bulk action takes up to %(most)s halachot. Narrow the list with a filter.")
        messages.error(request, told % {"most": f"{MOST:,}"})
    else:
        form = RejectionForm(request.POST if versions else None, required=action == "reject")
        if not form.is_valid():
            return _confirmation(request, queue, action, bulk.select(action, ids), form)
        _report(request, bulk.decide_all(action, versions, request.user, **form.cleaned_data))
    return redirect(queue.url())


def draft_view(request: Request) -> HttpResponse:
    """Puts the selection in her basket. The drafting page starts from there, and says what it cannot take."""
    queue = Queue(request.GET)
    if not (ids := chosen(request, queue)):
        messages.warning(request, gettext("Select at least one halacha."))
        return redirect(queue.url())
    try:
        basket.add(request.user, ids)
    except InputError as error:
        messages.error(request, error.translated(gettext))
        return redirect(queue.url())
    if "basket" not in request.POST:
        return redirect("admin:drafting")
    messages.success(request, gettext("The selection is in the basket, under Drafts."))
    return redirect(queue.url())


def _sent(request: Request) -> QueryDict:
    return request.POST if request.method == "POST" else request.GET


def chosen(request: Request, queue: Queue) -> list[int]:
    """The whole list takes in a loose match only if she has ticked it."""
    ticked = numbers(_sent(request).getlist("selected"))
    if not _sent(request).get("whole_list"):
        return ticked
    listed = list(queue.ids()[: MOST + 1])
    unseen = queue.loose_among(listed) - set(ticked) if len(listed) <= MOST else set()
    if unseen:
        told = ngettext(
            "%(count)s halacha is left out: it is only a loose match of the search. Tick it to include it.",
            "%(count)s halachot are left out: they are only loose matches of the search. Tick those to include.",
            len(unseen),
        )
        messages.info(request, told % {"count": len(unseen)})
    return [pk for pk in listed if pk not in unseen]


def _address(request: Request, queue: Queue, action: str) -> str:
    """Of the count's page. The form that confirms is sent to it too."""
    if "versions" in request.POST:
        return request.get_full_path()
    sent = _sent(request)
    kept: dict[str, Any] = {"whole_list": sent.get("whole_list", ""), "selected": numbers(sent.getlist("selected"))}
    return f"{request.path}{queue.params(action=action)}&{urlencode(kept, doseq=True)}"


def _confirmation(
    request: Request, queue: Queue, action: str, selection: bulk.Selection, form: forms.Form
) -> HttpResponse:
    halachot, ids = Halacha.objects.with_marks().order_by("pk"), list(selection.versions)
    is_faulted = ~Q(wording_fault="") | Q(second_wording__faithful=False)
    unverified = Halacha.objects.filter(Q(quote_start=None) | ~Q(quote_fault="") | (is_faulted & Q(confirmed_by="")))
    unchecked = Halacha.objects.filter(in_own_words=False, confirmed_by="")
    context = {
        "queue": queue,
        "page_address": _address(request, queue, action),
        "action": action,
        "label": LABELS[action],
        "form": form,
        "count": len(ids),
        "versions": " ".join(f"{pk}:{version}" for pk, version in selection.versions.items()),
        "included": halachot.filter(pk__in=ids[:LISTED]),
        "unverified": sum(unverified.filter(pk__in=some).count() for some in chunked(ids, IN_LIST)),
        "unchecked": sum(unchecked.filter(pk__in=some).count() for some in chunked(ids, IN_LIST)),
        "negative_count": len(selection.with_negative),
        "with_negative": halachot.filter(pk__in=selection.with_negative[:LISTED]),
        "wrong_status": len(selection.wrong_status),
        "with_wrong_status": halachot.filter(pk__in=selection.wrong_status[:LISTED]),
    }
    title = gettext("Bulk decision: %(action)s") % {"action": LABELS[action]}
    return page(request, "halachot/queue/bulk.html", title, **context)


def _report(request: Request, outcome: bulk.BulkOutcome) -> None:
    if count := len(outcome.decided):
        told = ngettext("%(count)s halacha was decided.", "%(count)s halachot were decided.", count)
        messages.success(request, told % {"count": count})
    if count := len(outcome.left_out):
        told = ngettext(
            "%(count)s halacha was left out, because it changed after the count was shown.",
            "%(count)s halachot were left out, because they changed after the count was shown.",
            count,
        )
        messages.warning(request, f"{told % {'count': count}} {capfirst(named(outcome.left_out))}.")
