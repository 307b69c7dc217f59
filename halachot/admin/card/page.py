"""The review card: one halacha, with all that the chair needs to decide it."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext as _

from citations.admin.pages import Request, page
from citations.parsing import format_key
from citations.permissions import DECIDE
from halachot.admin.card.evidence import CardEvidence
from halachot.admin.card.excerpts import quote_in_paragraph
from halachot.admin.card.forms import RejectionForm, WordingForm
from halachot.admin.card.standing import compared
from halachot.admin.families.lookalikes import lookalikes
from halachot.admin.families.panel import panel_of
from halachot.admin.queue.filters import OUTSIDE, TABS, Queue
from halachot.models import Halacha
from halachot.services.card import actions
from halachot.services.card.decisions import ALLOWED_FROM
from halachot.services.card.undo import last_action
from halachot.services.card.versions import version_of
from halachot.services.drafts.reliance import reliance_on
from halachot.terms import RELIABLE, Hold, Status

EVENTS_SHOWN = 3
LOOKALIKES_SHOWN = 3


class Card:
    """A halacha as it now stands, and its place in the list that it was opened from."""

    def __init__(self, request: Any, halacha_id: int) -> None:
        actions.refresh(halacha_id)
        self.request = request
        self.version = version_of(halacha_id)
        self.halacha = Halacha.objects.with_marks().get(pk=halacha_id)
        assessment = self.halacha.assessment
        self.queue = Queue(request.GET, OUTSIDE if assessment.outside else assessment.tab)
        # One that was decided, and that she reached from another page, leads to no next card.
        self.in_list = "tab" in request.GET or self.halacha.review_status == Status.PENDING
        self.params = self.queue.params(at=self.queue.place_of(halacha_id)) if self.in_list else "?"

    def render(self, template: str, title: str, context: dict[str, Any]) -> HttpResponse:
        shared = {"card": self, "halacha": self.halacha, "tab": TABS[self.queue.tab]}
        return page(self.request, f"halachot/card/{template}.html", title, **shared, **context)


def show_card(request: Request, halacha_id: int) -> HttpResponse:
    return draw_card(Card(request, halacha_id))


def draw_card(card: Card, refusal: str = "", typed: forms.Form | None = None) -> HttpResponse:
    """`typed` is the form that was refused, which is shown open and as she left it."""
    request, halacha = card.request, card.halacha
    reliance = reliance_on(halacha)
    beside_their_decisions = [own.alert_id for own in reliance.relied if own.alert_id]
    alerts = halacha.alerts.filter(acknowledged_at=None).exclude(pk__in=beside_their_decisions)
    context: dict[str, Any] = {
        "refusal": refusal,
        "compared": compared(halacha),
        "paragraph": quote_in_paragraph(halacha),
        "evidence": CardEvidence(request, halacha),
        "reliance": reliance,
        "family": panel_of(halacha),
        "lookalikes": lookalikes(halacha, LOOKALIKES_SHOWN),
        "repeats": halacha.repeats_id and Halacha.objects.with_marks().get(pk=halacha.repeats_id),
        "repeats_docket": halacha.repeats_key and format_key(halacha.repeats_key),
        "quoted_by": halacha.quotations.values("citation__citing").distinct().count(),
        "alerts": alerts.select_related("citation__citing").order_by("kind", "pk"),
        "events": halacha.events.defer("snapshot", "before").order_by("-pk")[:EVENTS_SHOWN],
        "left": card.queue.count() if card.in_list and not card.queue.chosen else None,
    }
    if request.user.has_perm(DECIDE):
        context |= {
            "may": _offered(halacha),
            "last_action": last_action(request.user),
            "wording": typed if isinstance(typed, WordingForm) else WordingForm(halacha),
            "rejection": typed if isinstance(typed, RejectionForm) else RejectionForm(),
        }
    return card.render("card", _("Halacha %(id)s") % {"id": halacha.pk}, context)


def _offered(halacha: Halacha) -> dict[str, bool]:
    may = {str(action): halacha.review_status in statuses for action, statuses in ALLOWED_FROM.items()}
    overruling_unanswered = halacha.assessment.is_overruled and not halacha.answered
    unanswered = halacha.automatic or halacha.assessment.has_unreviewed_negative or overruling_unanswered
    return may | {
        "approve": halacha.review_status == Status.PENDING,
        "confirm": halacha.review_status == Status.APPROVED and unanswered,
        "edit_and_approve": may["approve"],
        "draft": halacha.review_status in RELIABLE and not halacha.assessment.is_overruled,
        "defer": may["defer"] and halacha.hold != Hold.DEFERRED,
    }
