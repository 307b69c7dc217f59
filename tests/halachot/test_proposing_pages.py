import pytest
from django.urls import reverse

from citations.models import CaseLaw
from citations.services import jobs
from halachot.models import Halacha, RebuildRun
from halachot.services.proposing import jobs as proposal_jobs
from halachot.services.proposing.from_pointers import evidence_pack
from tests.library import ROOF, add_halacha, add_precedent, add_sources
from tests.model_server import Reply
from tests.uploading import source, upload, work

pytestmark = pytest.mark.django_db


def test_the_button_proposes_once_and_the_ruling_is_rebuilt(browse):
    button = reverse("admin:propose_halachot", args=[add_precedent().pk])
    add_sources(2)
    assert "proposed" in browse.post(button, follow=True).text
    work()
    assert Halacha.objects.get(supporting_quote__contains=ROOF).review_status == "approved"
    assert "No new halacha" in browse.post(button, follow=True).text


def test_one_ruling_that_fails_does_not_stop_the_proposals_of_an_upload(browse, staff, monkeypatch):
    batch = upload(staff, source(1), source(2), source(3))
    work()
    first, propose = CaseLaw.objects.earliest("pk"), proposal_jobs.propose_for_ruling
    monkeypatch.setattr(proposal_jobs, "RULINGS_A_JOB", 2)
    monkeypatch.setattr(proposal_jobs, "propose_for_ruling", lambda r, name: 1 / 0 if r == first else propose(r, name))
    browse.post(reverse("admin:propose_for_import", args=[batch.pk]))
    assert proposal_jobs.is_proposing(batch)
    work()
    assert set(CaseLaw.objects.filter(halachot=None)) == {first}
    assert jobs.failed().count() == 1
    assert "A job failed" in browse.get(reverse("admin:start_rebuild")).text


def test_pasted_lines_become_proposals_or_show_their_fault(browse):
    ruling = add_precedent()
    form = reverse("admin:pointer_lines", args=[ruling.pk])
    assert "[E2]" in browse.get(form).text
    lines = {"lines": f"{ROOF} [E2]\r\n<i>כלל</i> [E99]", "pack": evidence_pack(ruling).digest}
    page = browse.post(form, lines, follow=True).text
    assert ("E99" in page, "<i>" in page) == (True, False)
    assert Halacha.objects.get().rule_statement == ROOF


def test_lines_for_an_outdated_pack_are_refused_and_stay_in_the_form(browse):
    answer = browse.post(
        reverse("admin:pointer_lines", args=[add_precedent().pk]), {"lines": "כלל [E2]", "pack": "old"}
    )
    assert "כלל [E2]</textarea>" in answer.text
    assert not Halacha.objects.exists()


def test_a_ruling_with_no_text_has_no_pointer_form(browse):
    ruling = add_halacha().ruling
    answer = browse.get(reverse("admin:pointer_lines", args=[ruling.pk]))
    assert answer.url == reverse("admin:citations_caselaw_change", args=[ruling.pk])


@pytest.mark.parametrize(("finish", "words", "count"), [("stop", "has answered", 1), ("length", "cut off", 0)])
def test_a_worker_asks_the_model_once(browse, model_server, finish, words, count):
    model_server.reply = Reply(f"{ROOF} [E2]", finish_reason=finish)
    ask = reverse("admin:ask_model", args=[add_precedent().pk])
    browse.post(ask)
    form = browse.post(ask).url
    work()
    assert words in browse.get(form).text
    assert (len(model_server.requests), Halacha.objects.count()) == (1, count)


def test_a_rebuild_is_started_for_the_library_or_for_one_ruling(browse):
    ruling = add_precedent()
    browse.post(reverse("admin:start_rebuild"), {"full": ""})
    browse.post(reverse("admin:rebuild_ruling", args=[ruling.pk]))
    work()
    assert list(RebuildRun.objects.order_by("pk").values_list("full", "scope")) == [(True, ""), (False, ruling.docket)]
