"""The page on which the chair chooses her subjects."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from citations.admin.pages import Request, page
from citations.admin.refusals import refusal_as_message
from citations.models import ScopeEntry
from citations.models.choices import SUBJECTS
from halachot.models import Assessment
from halachot.services.desk import scope
from halachot.terms import Fold, Tab


def scope_view(request: Request) -> HttpResponse:
    sections = request.POST.get("sections", "\n".join(ScopeEntry.sections()))
    if request.method == "POST":
        with refusal_as_message(request):
            with transaction.atomic():
                scope.choose(request.POST.getlist("subject"), request.user)
                scope.choose_sections([line for line in sections.splitlines() if line.strip()], request.user)
            messages.success(request, _("The scope was saved."))
            return redirect("admin:halachot_halacha_changelist")
    listed = Assessment.objects.filter(tab=Tab.PENDING, fold=Fold.LISTED)
    pending, chosen = dict(listed.values_list("subject").annotate(Count("pk"))), ScopeEntry.subjects()
    subjects = [(name, label, name in chosen, pending.get(name, 0)) for name, label in SUBJECTS.items()]
    return page(request, "halachot/desk/scope.html", _("The scope"), subjects=subjects, sections=sections)
