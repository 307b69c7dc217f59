"""Correcting a card's subject, and tagging the queue's selection."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from citations.admin.pages import Request, sent_from
from citations.admin.refusals import refusal_as_message
from halachot.admin.queue.bulk import MOST, chosen
from halachot.admin.queue.filters import Queue
from halachot.models import Halacha
from halachot.services.desk import labels


def subject_view(request: Request, halacha_id: int) -> HttpResponse:
    get_object_or_404(Halacha, pk=halacha_id)
    with refusal_as_message(request):
        labels.set_subject(halacha_id, request.POST.get("subject", ""), request.user)
        messages.success(request, _("The correction was saved."))
    return redirect(sent_from(request))


def tag_view(request: Request) -> HttpResponse:
    queue = Queue(request.GET)
    ids = chosen(request, queue)
    if not ids:
        messages.error(request, _("Select at least one halacha."))
    elif len(ids) > MOST:
        told = _("A bulk action takes up to %(most)s halachot. Narrow the list with a filter.")
        messages.error(request, told % {"most": f"{MOST:,}"})
    else:
        with refusal_as_message(request):
            count = labels.set_tag(ids, request.POST.get("new_tag", ""), request.user, "untag" not in request.POST)
            messages.success(request, _("Halachot whose tags were changed: %(count)s") % {"count": count})
    return redirect(queue.url())
