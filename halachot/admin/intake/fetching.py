"""The buttons that download missing rulings."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from citations.admin.pages import Request
from citations.admin.refusals import refusal_as_message
from halachot.services.intake.fetching import start_fetching


def fetch(request: Request) -> HttpResponse:
    with refusal_as_message(request):
        start_fetching(request.user, request.POST.get("citation", ""))
        told, imports = _("The download has started."), reverse("admin:citations_importbatch_changelist")
        messages.success(
            request, format_html('{} <a href="{}">{}</a>', told, imports, _("Its result will be an import."))
        )
    return redirect("admin:citations_missingruling_changelist")
