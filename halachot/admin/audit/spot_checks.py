"""Every automatic approval, what became of it, and today's sample for the chair to check."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from citations.admin.pages import page
from citations.admin.paging import page_of
from halachot.admin.rows import listed
from halachot.models import Halacha
from halachot.services.audit.spot_checks import Fate, automatic_approvals, sample, tally


def spot_check_view(request: HttpRequest) -> HttpResponse:
    approvals, counts = automatic_approvals(), tally()
    chosen = request.GET.get("fate") if request.GET.get("fate") in Fate.values else ""
    if chosen:
        approvals = approvals.filter(fate=chosen)  # type: ignore[misc]
    figures = {"sources": F("snapshot__sources"), "needed": F("snapshot__thresholds__min_cites")}
    events = page_of(request, listed(approvals).annotate(**figures), parameter="page")
    context = {
        "tally": counts,
        "fates": [(one.value, one.label, getattr(counts, one.value)) for one in Fate],
        "chosen": chosen,
        "sample": Halacha.objects.with_marks().filter(pk__in=sample(str(timezone.localdate()))).order_by("pk"),
        "events": events,
        "rows": [(event, Fate(event.fate).label) for event in events],
    }
    return page(request, "halachot/audit/automatic.html", _("Automatic approvals"), **context)
