"""The forms of the notes panel, on a card and on a case's page. Each returns to the page that sent it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from citations.admin.pages import Request, page, sent_from
from citations.admin.parameters import numbers
from citations.admin.refusals import refusal_as_message
from citations.parsing import format_key
from halachot.models import Follow, Halacha, Note
from halachot.services.cases.flags import flags_of
from halachot.services.cases.identity import find_cases
from halachot.services.cases.report import key_of
from halachot.services.desk import notes, visits


def note_view(request: Request) -> HttpResponse:
    with refusal_as_message(request):
        if removed := numbers(request.POST.getlist("remove")):
            notes.remove_note(get_object_or_404(Note, pk=removed[0]), request.user)
            messages.success(request, _("The note was removed."))
        else:
            notes.add_note(_topic(request), request.POST.get("text", ""), request.user)
            messages.success(request, _("The note was saved."))
    return redirect(sent_from(request))


def follow_view(request: Request) -> HttpResponse:
    wanted = "stop" not in request.POST
    with refusal_as_message(request):
        notes.follow(_topic(request), request.user, wanted)
        told = _("Your home page will show what is new about it.") if wanted else _("You no longer follow it.")
        messages.success(request, told)
    return redirect(sent_from(request))


def following_view(request: Request) -> HttpResponse:
    follows = Follow.objects.filter(user=request.user).order_by("-pk")
    keys = list(follows.filter(halacha=None).values_list("case_key", flat=True))
    flags = flags_of(keys) if keys else {}
    context = {
        "halachot": Halacha.objects.with_marks().filter(pk__in=follows.values("halacha")).order_by("pk"),
        "cases": [(key, format_key(key), flags[key]) for key in keys],
    }
    return page(request, "halachot/desk/following.html", _("What I follow"), **context)


def mark_read_view(request: Request) -> HttpResponse:
    visits.mark_read(request.user)
    messages.success(request, _("The news was marked as read."))
    return redirect("admin:index")


def _topic(request: Request) -> notes.Topic:
    if ids := numbers(request.POST.getlist("halacha")):
        return notes.Topic.of_halacha(get_object_or_404(Halacha, pk=ids[0]).pk)
    key = key_of(request.POST.get("key", ""))
    return notes.Topic.of_case(find_cases([key])[key])
