"""Proposing halachot from a ruling, and the pointer lines that are kept for the audit."""

from django.contrib import admin, messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.translation import gettext, ngettext

from citations.admin.base import ReadOnlyAdmin
from citations.admin.pages import Request, page, route
from citations.admin.refusals import refusal_as_message
from citations.errors import InputError
from citations.models import CaseLaw
from citations.permissions import MAINTAIN, READ
from citations.second_reader.language_model import configured_model
from halachot.admin.rows import marked_halacha
from halachot.models import PointerAnswer
from halachot.services.audit.actors import actor_label
from halachot.services.proposing.from_pointers import evidence_pack
from halachot.services.proposing.jobs import last_question, propose_from_pasted, propose_from_text, start_asking


@admin.register(PointerAnswer)
class PointerAnswerAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "ruling", "written_by", "by_model", "verdict"]
    list_filter = ["verdict", "by_model"]
    list_select_related = ["ruling"]
    ordering = ["-pk"]

    @admin.display(description=PointerAnswer._meta.get_field("author").verbose_name, ordering="author")
    def written_by(self, answer: PointerAnswer) -> str:
        return actor_label(answer.author)

    def get_urls(self) -> list[URLPattern]:
        return [
            route("", self.changelist_view, "halachot_pointeranswer_changelist", READ),
            route("<int:object_id>/change/", show_answer, "halachot_pointeranswer_change", READ),
            route("ruling/<int:pk>/", write_lines, "pointer_lines", MAINTAIN),
            route("ruling/<int:pk>/ask/", ask_model, "ask_model", MAINTAIN, post=True),
            route("ruling/<int:pk>/propose/", propose, "propose_halachot", MAINTAIN, post=True),
        ]


def propose(request: Request, pk: int) -> HttpResponse:
    with refusal_as_message(request):
        if count := len(propose_from_text(get_object_or_404(CaseLaw, pk=pk), request.user)):
            message = ngettext("%(count)s halacha was proposed.", "%(count)s halachot were proposed.", count)
            messages.success(request, message % {"count": count})
        else:
            messages.info(request, gettext("No new halacha was found in this ruling. Pointer lines can add one."))
    return redirect("admin:citations_caselaw_change", pk)


def write_lines(request: Request, pk: int) -> HttpResponse:
    ruling, lines = get_object_or_404(CaseLaw, pk=pk), request.POST.get("lines", "")
    try:
        pack = evidence_pack(ruling)
    except InputError as error:
        messages.error(request, error.translated(gettext))
        return redirect("admin:citations_caselaw_change", pk)
    if request.method == "POST":
        with refusal_as_message(request):
            answer = propose_from_pasted(ruling, lines, request.POST.get("pack", ""), request.user)
            return redirect("admin:halachot_pointeranswer_change", answer.pk)
    question = last_question(ruling)
    return page(
        request,
        "halachot/intake/pointer_lines.html",
        gettext("Propose halachot with pointer lines"),
        ruling=ruling,
        pack=pack,
        lines=lines,
        model=configured_model(),
        question=question,
        model_error=question.error and question.error.translated(gettext),
        live=question.is_pending,
        answers=ruling.pointer_answers.defer("raw_text").order_by("-pk")[:10],
    )


def ask_model(request: Request, pk: int) -> HttpResponse:
    with refusal_as_message(request):
        start_asking(get_object_or_404(CaseLaw, pk=pk), request.user)
    return redirect("admin:pointer_lines", pk)


def show_answer(request: Request, object_id: int) -> HttpResponse:
    answer = get_object_or_404(PointerAnswer.objects.select_related("ruling"), pk=object_id)
    lines = answer.lines.prefetch_related(marked_halacha())
    return page(request, "halachot/intake/pointer_answer.html", gettext("Pointer lines"), answer=answer, lines=lines)
