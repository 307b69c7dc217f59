"""The basket: halachot that she gathers, to copy into Word or to draft from."""

from io import BytesIO

from django.contrib import messages
from django.http import FileResponse, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext

from citations.admin.pages import Request, page, sent_from
from citations.admin.parameters import numbers
from citations.errors import InputError
from halachot.services.drafts import basket
from halachot.services.drafts.copying import warnings_for, write_docx


def basket_view(request: Request) -> HttpResponse:
    halachot = basket.halachot_in(request.user)
    warned = sum(bool(warnings_for(halacha)) for halacha in halachot)
    return page(request, "halachot/drafts/basket.html", gettext("The basket"), halachot=halachot, warned=warned)


def change_view(request: Request) -> HttpResponse:
    """A page's script asks for JSON, so that she keeps her place in a list."""
    refusal = ""
    if "empty" in request.POST:
        basket.empty(request.user)
    basket.remove(request.user, numbers(request.POST.getlist("remove")))
    try:
        basket.add(request.user, numbers(request.POST.getlist("add")))
    except InputError as error:
        refusal = error.translated(gettext)
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"refusal": refusal})
    if refusal:
        messages.error(request, refusal)
    elif "draft" in request.POST:
        return redirect("admin:drafting")
    return redirect(sent_from(request))


def download_view(request: Request) -> FileResponse:
    file = BytesIO()
    write_docx(basket.halachot_in(request.user), file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"basket-{timezone.localdate()}.docx")
