import json
from datetime import date

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from citations.court_site import client
from citations.models import CaseLaw, ImportBatch
from citations.services.missing import worklist
from halachot.models import Halacha
from tests.library import CASE, CITE, ROOF, add_halacha, add_ruling, follows, ruling_text
from tests.uploading import work

pytestmark = pytest.mark.django_db
OTHER = 'עע"ם 7002/15'
BLOCK_PAGE = "<html>חסימת בקשה לא מורשית</html>"


def judgment(docket=CASE, day="3.3.2015"):
    return ruling_text(docket, f"הכלל הוא כי {ROOF}.", date=day, parties=("צבעוני", "הוועדה המקומית גני רותם"))


def cite(*citations, number=80001):
    return add_ruling(f'עמ"נ {number}-01-19', *(follows(cite=citation) for citation in citations))


def stored_dates():
    return list(CaseLaw.objects.filter(key="ברמ|7001-14").exclude(fingerprint="").values_list("date", flat=True))


def failure(capsys, *cases):
    with pytest.raises(CommandError):
        call_command("fetch_missing", *cases)
    return capsys.readouterr().err


def test_the_decision_of_the_cited_date_is_imported_and_its_row_closes(court):
    cite(f"{CITE} (3.3.2015)", 'עת"מ 46111-12-22')
    court.add('ע"א 7001/14', "03/03/2015", judgment('ע"א 7001/14'), Pages=40)
    court.add(CASE, "01/01/2015", judgment(day="1.1.2015"), Type="החלטה")
    court.add(CASE, "03/03/2015", judgment())
    call_command("fetch_missing")
    assert stored_dates() == [date(2015, 3, 3)]
    assert [row.key for row in worklist(0, 9)] == ["עתמ|46111-12-22"]
    assert json.loads(court.requests[0][2]) == {"document": {"Year": 2014, "CaseNum": 7001}, "lan": 1}
    assert [agent.split()[0] for _, agent, _ in court.requests] == ["legalreview"] * 2
    call_command("fetch_missing", CASE)
    assert len(court.requests) == 2


def test_with_no_date_the_only_judgment_is_taken(court):
    court.add(CASE, "01/01/2015", judgment(day="1.1.2015"), Type="החלטה", Technical=True)
    court.add(CASE, "03/03/2015", judgment())
    call_command("fetch_missing", CASE)
    assert stored_dates() == [date(2015, 3, 3)]


@pytest.mark.parametrize(
    ("citation", "told"), [(CASE, "decisions of 3.3.2015, 1.1.2015"), (f"{CASE} (2.2.2015)", "no decision of 2.2.2015")]
)
def test_no_decision_is_guessed(court, capsys, citation, told):
    court.add(CASE, "01/01/2015", judgment(day="1.1.2015"))
    court.add(CASE, "03/03/2015", judgment())
    assert told in failure(capsys, citation)
    assert stored_dates() == []


def test_a_file_of_another_docket_is_not_stored(court, capsys):
    court.add(CASE, "03/03/2015", judgment(OTHER))
    court.files["0.A01", "4"] = b"not a PDF"
    assert "caption does not have this docket" in failure(capsys, CASE)
    assert not CaseLaw.objects.exists()


def test_one_failure_costs_no_other_ruling_and_is_not_asked_for_again(court, capsys):
    cite(CITE, OTHER)
    court.add(OTHER, "03/03/1999", FileName=None)
    court.add(CASE, "03/03/2015", judgment())
    assert "without a file" in failure(capsys)
    assert stored_dates() == [date(2015, 3, 3)]
    asked = len(court.requests)
    call_command("fetch_missing")
    assert len(court.requests) == asked


@pytest.mark.parametrize(
    "reply", [(200, {}, BLOCK_PAGE.encode()), (200, {}, BLOCK_PAGE.encode("cp1255")), (403, {}, b""), (429, {}, b"")]
)
def test_a_block_stops_the_run_at_once(court, capsys, reply):
    cite(CITE, OTHER)
    court.override = reply
    assert "blocked the request" in failure(capsys)
    assert len(court.requests) == 1


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        ((302, {"Location": "/elsewhere"}, b""), "status 302"),
        ((200, {}, b"<html></html>"), "not a list of decisions"),
        ((200, {}, b'{"data": [3]}'), "not a list of decisions"),
        ((200, {}, b" " * 3000), "sent more than"),
        ((200, {"Content-Length": 900}, b'{"data": []}'), "broke off"),
    ],
)
def test_a_strange_reply_is_named_and_leads_nowhere(court, capsys, monkeypatch, reply, told):
    monkeypatch.setattr(client, "MOST_BYTES", 2000)
    court.override = reply
    assert told in failure(capsys, CASE)
    assert len(court.requests) == 1


def test_only_the_supreme_court_is_asked_for(court, capsys):
    assert "not a docket of the Supreme Court" in failure(capsys, 'עת"מ 46111-12-22')
    assert court.requests == []


def test_without_the_setting_nothing_is_offered(browse):
    cite(CITE)
    with pytest.raises(CommandError, match="LEGALREVIEW_COURT_URL"):
        call_command("fetch_missing")
    assert reverse("admin:fetch_missing") not in browse.get(reverse("admin:citations_missingruling_changelist")).text


def test_the_button_has_a_worker_fetch_import_and_rebuild(court, browse):
    halacha = add_halacha()
    cite(CITE)
    cite(CITE, number=80002)
    court.add(CASE, "03/03/2015", judgment())
    assert "The download has started" in browse.post(reverse("admin:fetch_missing"), follow=True).text
    assert "already under way" in browse.post(reverse("admin:fetch_missing"), {"citation": CASE}, follow=True).text
    assert court.requests == []
    work()
    assert ImportBatch.objects.get().ended_at
    assert Halacha.objects.get(pk=halacha.pk).review_status == "approved"
