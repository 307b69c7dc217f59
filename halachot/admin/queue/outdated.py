"""The proposals that would no longer be made. Its form rejects them as one bulk decision."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from citations.admin.pages import Request, page
from citations.admin.paging import page_of
from halachot.admin.queue.bulk import MOST
from halachot.models import Halacha, ReviewEvent
from halachot.services.proposing import outdated
from halachot.services.queue import bulk

A_PAGE = 50


def outdated_view(request: Request) -> HttpResponse:
    if request.method == "POST":
        outdated.start_looking(request.user)
        return redirect("admin:halachot_halacha_outdated")
    look = outdated.last_look()
    selection = bulk.select(ReviewEvent.Action.REJECT, look.halacha_ids[:MOST])
    listed = page_of(request, list(selection.versions), A_PAGE)
    return page(
        request,
        "halachot/queue/outdated.html",
        gettext("Outdated proposals"),
        look=look,
        live=look.is_pending,
        count=len(selection.versions),
        negative_count=len(selection.with_negative),
        versions=" ".join(f"{pk}:{version}" for pk, version in selection.versions.items()),
        page=listed,
        halachot=Halacha.objects.with_marks().filter(pk__in=list(listed)).order_by("pk"),
    )
