"""A ruling at a time: its text, with each pending halacha beside the paragraph that holds it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from citations.admin.pages import Request, page
from citations.admin.parameters import numbers
from citations.admin.refusals import refusal_as_message
from citations.models import CaseLaw
from halachot.admin.queue.bulk import versions_in
from halachot.admin.rulings.text import marked_paragraphs
from halachot.services.card.undo import last_action
from halachot.services.desk import sifting


@dataclass
class Stretch:
    """A paragraph with proposals, or a run of paragraphs with none, which is folded away."""

    paragraphs: list[SafeString] = field(default_factory=list)
    offers: list[sifting.Offer] = field(default_factory=list)
    is_open: bool = False


def sift_view(request: Request, ruling_id: int) -> HttpResponse:
    ruling = get_object_or_404(CaseLaw, pk=ruling_id)
    if request.method == "POST":
        _decide(request, ruling)
        return redirect("admin:sift_ruling", ruling.pk)
    offers = sifting.offers(ruling.pk)
    context = {
        "ruling": ruling,
        "stretches": list(_stretches(ruling.text, offers)) if offers else [],
        "versions": " ".join(f"{offer.halacha.pk}:{offer.version}" for offer in offers if offer.version),
        "next_ruling": sifting.next_ruling(ruling.pk),
        "last_action": last_action(request.user),
    }
    return page(request, "halachot/desk/sifting.html", _("The ruling's proposals"), **context)


def _decide(request: Request, ruling: CaseLaw) -> None:
    shown, ticked = versions_in(request, "versions"), numbers(request.POST.getlist("ticked"))
    with refusal_as_message(request):
        sifted = sifting.sift(ruling.pk, shown, ticked, request.user, request.POST.get("rest") == "reject")
        counts = {"approved": len(sifted.approved), "rejected": len(sifted.rejected)}
        messages.success(request, _("Approved: %(approved)s. Rejected: %(rejected)s. Any below still wait.") % counts)


def _stretches(text: str, offers: list[sifting.Offer]) -> Iterator[Stretch]:
    """Those whose quote the text lacks come last."""
    unplaced, folded = list(offers), Stretch()
    for paragraph in marked_paragraphs(text, [], [offer.halacha for offer in offers]) if text else ():
        here = [offer for offer in unplaced if f'id="halacha-{offer.halacha.pk}"' in paragraph]
        if not (here or "<mark>" in paragraph):
            folded.paragraphs.append(paragraph)
            continue
        if folded.paragraphs:
            yield folded
        yield Stretch([paragraph], here, is_open=True)
        unplaced, folded = [offer for offer in unplaced if offer not in here], Stretch()
    if folded.paragraphs:
        yield folded
    if unplaced:
        yield Stretch([], unplaced, is_open=True)
