"""Every automatic approval, what became of it, and today's sample for the chair to check."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from citations.admin.pages import page
from halachot.admin.paging import marked_halacha, page_of
from halachot.models import Halacha
from halachot.services.spot_checks import Fate, automatic_approvals, sample, tally


def spot_check_view(request: HttpRequest) -> HttpResponse:
    approvals, fate, counts = automatic_approvals(), request.GET.get("fate"), tally()
    if fate in Fate.values:
        approvals = approvals.filter(fate=fate)  # type: ignore[misc]
    events = page_of(request, approvals.prefetch_related(marked_halacha()).order_by("-pk"))
    context = {
        "tally": counts,
        "fates": [(one.value, one.label, getattr(counts, one.value)) for one in Fate],
        "chosen": fate if fate in Fate.values else "",
        "sample": Halacha.objects.with_marks().filter(pk__in=sample(str(timezone.localdate()))).order_by("pk"),
        "events": events,
        "rows": [(event, Fate(event.fate).label) for event in events],
    }
    return page(request, "halachot/audit/automatic.html", _("Automatic approvals"), **context)
