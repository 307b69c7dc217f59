"""Every ruling here is fictional."""

import pytest
from django.urls import reverse

from citations.services import jobs
from halachot.models import Halacha, ReviewEvent
from halachot.services.card.decisions import Rewording
from halachot.services.proposing.from_text import propose_for_ruling
from halachot.services.records.creation import create_halachot
from tests.library import CASE, ROOF, add_ruling, decide, fresh

pytestmark = pytest.mark.django_db

FINDINGS = [f"המבקש לא הצביע על פגם {kind} בשומה" for kind in ("חשבוני", "דיוני", "משפטי", "שמאי", "אחר")]


def earlier_proposal(ruling, passage, origin=Halacha.Origin.TEXT):
    halacha = Halacha(ruling=ruling, rule_statement=passage, supporting_quote=passage, origin=origin)
    create_halachot([halacha], "test")
    return halacha


def look(client):
    address = reverse("admin:halachot_halacha_outdated")
    client.post(address)
    assert client.get(address).context["look"].is_pending
    while jobs.run_next("test"):
        pass
    return client.get(address)


def reject_all(client, shown):
    form = {"action": "reject", "rejection": "not_a_rule", "versions": shown.context["versions"]}
    client.post(reverse("admin:halachot_halacha_bulk"), form)


@pytest.fixture
def ruling():
    return add_ruling(CASE, f"הכלל הוא כי {ROOF}.", *(f"{finding}." for finding in FINDINGS))


@pytest.fixture
def her_client(client, chair):
    client.force_login(chair)
    return client


def test_only_an_untouched_proposal_that_would_not_be_made_today_is_offered(ruling, chair, her_client):
    propose_for_ruling(ruling, "test")
    untouched, edited, deferred, approved = (earlier_proposal(ruling, finding) for finding in FINDINGS[:4])
    earlier_proposal(ruling, FINDINGS[4], Halacha.Origin.IMPORTED)
    decide(edited, "edit", chair, draft=Rewording("אין פגם בשומה", edited.supporting_quote))
    decide(deferred, "defer", chair)
    decide(approved, "approve", chair)
    assert list(look(her_client).context["halachot"]) == [untouched]


def test_one_step_rejects_them_and_one_undo_brings_all_back(ruling, her_client):
    proposals = [earlier_proposal(ruling, finding) for finding in FINDINGS[:2]]
    reject_all(her_client, look(her_client))
    assert [fresh(each).review_status for each in proposals] == ["rejected", "rejected"]
    deed = ReviewEvent.objects.get(action="reject", part_of=None)
    her_client.post(reverse("admin:halachot_halacha_undo", args=[deed.pk]))
    assert [fresh(each).review_status for each in proposals] == ["pending_review", "pending_review"]


def test_one_that_is_deferred_after_the_page_was_shown_is_not_rejected(ruling, chair, her_client):
    kept, outdated = (earlier_proposal(ruling, finding) for finding in FINDINGS[:2])
    shown = look(her_client)
    decide(kept, "defer", chair)
    reject_all(her_client, shown)
    assert (fresh(kept).review_status, fresh(outdated).review_status) == ("pending_review", "rejected")


def test_the_queue_leads_to_the_page(her_client):
    queue = her_client.get(reverse("admin:halachot_halacha_changelist"))
    assert reverse("admin:halachot_halacha_outdated") in queue.content.decode()
