"""Every automatic approval, what became of it, and today's sample for the chair to check."""

from typing import Any

from django.contrib import admin
from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from citations.permissions import READ, require
from halachot.admin.paging import marked_halacha, page_of
from halachot.models import Halacha
from halachot.services.spot_checks import Fate, automatic_approvals, sample, tally


def spot_check_view(request: Any) -> HttpResponse:
    require(request.user, READ)
    approvals, fate, counts = automatic_approvals(), request.GET.get("fate"), tally()
    if fate in Fate.values:
        approvals = approvals.filter(fate=fate)  # type: ignore[misc]
    page = page_of(request, approvals.prefetch_related(marked_halacha()).order_by("-pk"))
    context = admin.site.each_context(request) | {
        "title": _("Automatic approvals"),
        "tally": counts,
        "fates": [(one.value, one.label, getattr(counts, one.value)) for one in Fate],
        "chosen": fate if fate in Fate.values else "",
        "sample": Halacha.objects.with_marks().filter(pk__in=sample(str(timezone.localdate()))).order_by("pk"),
        "page": page,
        "rows": [(event, Fate(event.fate).label) for event in page],
    }
    return TemplateResponse(request, "halachot/audit/automatic.html", context)
