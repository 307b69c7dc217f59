"""A correction on a case's page is an event like any other, and is undone like one."""

import pytest
from django.db import DatabaseError, transaction
from django.urls import reverse

from citations.admin.case_links import case_url
from citations.errors import InputError
from halachot.models import ReviewEvent
from halachot.services.audit.replay import verify
from halachot.services.card.undo import last_action, undo
from halachot.services.cases.corrections import correct_citation
from tests import library as lib
from tests.halachot.cases.conftest import KEY, flag


@pytest.fixture
def overruling():
    return lib.add_ruling('בר"ם 9001/20', lib.overrules()).citations.get()


def test_the_log_its_page_and_its_export_tell_of_it(browse, chair, overruling):
    event = correct_citation(overruling.pk, "distinguished", chair, 0)
    for name, args in (("changelist", []), ("change", [event.pk])):
        text = browse.get(reverse(f"admin:halachot_reviewevent_{name}", args=args)).text
        assert all(said in text for said in ("Treatment of a case corrected", "7001/14", "9001/20", "Distinguished"))
    exported = b"".join(browse.get(reverse("admin:halachot_reviewevent_export")).streaming_content).decode()
    assert all(said in exported for said in ("chair", "7001/14", "9001/20", "Distinguished"))
    with pytest.raises(DatabaseError), transaction.atomic():
        ReviewEvent.objects.update(actor_name="another")


def test_undo_walks_back_through_corrections_and_decisions_in_their_order(chair, overruling):
    halacha = lib.add_halacha(lib.OBJECTOR, case='בר"ם 8001/14')
    lib.decide(halacha, "approve", chair)
    first = correct_citation(overruling.pk, "distinguished", chair, 0)
    correct_citation(overruling.pk, "", chair, first.correction_id)
    with pytest.raises(InputError, match="cannot be undone"):
        undo(first.pk, chair)
    seen = []
    while event := last_action(chair).event:
        undo(event.pk, chair)
        seen.append((flag()[0], lib.fresh(halacha).review_status))
    assert seen == [("doubted", "approved"), ("overruled", "approved"), ("overruled", "pending_review")]
    assert list(verify()) == [(halacha.pk, [])]
    for event in ReviewEvent.objects.filter(halacha=None):
        with pytest.raises(InputError, match="cannot be undone"):
            undo(event.pk, chair)


def test_the_page_offers_the_undo_which_leads_back_to_the_passage(client, chair, overruling):
    client.force_login(chair)
    address = reverse("admin:halachot_halacha_undo", args=[correct_citation(overruling.pk, "mentioned", chair, 0).pk])
    assert address in client.get(case_url(KEY)).text
    page = client.post(address, follow=True)
    assert page.redirect_chain == [(f"{case_url(KEY)}#citation-{overruling.pk}", 302)]
    assert "Undone: Treatment of a case corrected" in page.text and flag()[0] == "overruled"
