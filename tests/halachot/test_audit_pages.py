import codecs
import csv
import io
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from halachot.admin.audit import events as event_pages
from halachot.models import RebuildRun, ReviewEvent
from halachot.services.card.decisions import Rewording
from halachot.services.card.undo import undo
from halachot.services.rulings import editing
from tests import library as lib
from tests.clock import at

EVENTS = "/admin/halachot/reviewevent/"
REWORDED = "היטל ההשבחה על זכויות הגג ישולם בעת הוצאת ההיתר"


@pytest.fixture
def get(client, auditor):
    client.force_login(auditor)
    client.cookies["django_language"] = "en"
    return lambda url, **query: client.get(url, query)


@pytest.fixture
def halacha(chair):
    """Imported on 1 March, approved by corroboration on the 5th, reopened just after midnight on the 10th."""
    with at(datetime(2024, 3, 1, 9, tzinfo=UTC)):
        lib.add_precedent()
        halacha = lib.add_halacha()
    with at(datetime(2024, 3, 5, 9, tzinfo=UTC)):
        lib.add_sources(2)
        lib.rebuild()
    with at(datetime(2024, 3, 9, 22, 30, tzinfo=UTC)):
        lib.decide(halacha, "reopen", chair, reason="לעיון נוסף")
    return halacha


def history(get, halacha, **query):
    return get(f"/admin/halachot/halacha/{halacha.pk}/history/", **query)


def exported(response):
    return list(csv.reader(io.StringIO(b"".join(response).decode("utf-8-sig"), newline="")))


def test_each_filter_narrows_the_log_and_its_export_alike(get, halacha):
    for query, actions in [
        ({}, ["import", "auto_approve", "reopen"]),
        ({"actor": "CHAIR"}, ["reopen"]),
        ({"automatic": "1"}, ["auto_approve"]),
        ({"automatic": "0"}, ["import", "reopen"]),
        ({"old_status": "approved", "new_status": "pending_review"}, ["reopen"]),
        ({"run": RebuildRun.objects.get().pk}, ["auto_approve"]),
        ({"ruling": "בר״מ 7001/14", "action": "import"}, ["import"]),
        ({"ruling": "7001/14", "action": "import"}, ["import"]),
        ({"ruling": "צבעוני", "action": "import"}, ["import"]),
        ({"ruling": 'בר"ם 7002/14'}, []),
        ({"since": "5.3.2024", "until": "2024-03-09"}, ["auto_approve"]),
        ({"since": "10/3/2024", "until": "9999-12-31"}, ["reopen"]),
    ]:
        events = list(get(EVENTS, **query).context["events"])[::-1]
        assert [event.action for event in events] == actions, query
        assert [row[0] for row in exported(get(f"{EVENTS}export/", **query))[1:]] == [str(e.pk) for e in events]


@pytest.mark.parametrize("query", [{"since": "yesterday"}, {"run": "9" * 30}, {"actor": "\0"}])
def test_a_filter_that_cannot_be_read_says_so_and_lists_and_exports_nothing(get, halacha, query):
    page = get(EVENTS, **query)
    assert (list(page.context["form"].errors), list(page.context["events"])) == (list(query), [])
    assert get(f"{EVENTS}export/", **query).status_code == 302


def test_excel_opens_the_export_in_hebrew(client, auditor, halacha, monkeypatch):
    monkeypatch.setattr(event_pages, "EXPORT_GROUP", 2)
    client.force_login(auditor)
    assert next(iter(client.get(f"{EVENTS}export/"))) == codecs.BOM_UTF8
    header, *rows = exported(client.get(f"{EVENTS}export/"))
    approval = dict(zip(header, rows[1], strict=True))
    assert len(rows) == 3
    assert approval.items() >= {
        ("מועד", "2024-03-05 11:00:00"),
        ("פעולה", "אישור מכוח אישוש"),
        ("מספר תיק", lib.CASE),
        ("נוסח ההלכה", lib.ROOF),
        ("מקורות", "2"),
    }


@pytest.mark.parametrize("formula", ["=1+1", "+1+1", "-1+1", "@SUM(1)", '=T("a",\n"b")'])
def test_no_exported_cell_runs_as_a_formula(get, halacha, chair, formula):
    chair.username = formula
    lib.decide(halacha, "edit", chair, reason=formula, draft=Rewording(formula, formula))
    cells = exported(get(f"{EVENTS}export/"))[-1]
    assert cells.count(f"'{formula}") == 4
    assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))]


def test_the_status_as_of_a_date_is_that_at_the_end_of_the_day_in_israel(get, halacha):
    days = ["29.2.2024", "4.3.2024", "5.3.2024", "9.3.2024", "10.3.2024"]
    lasts = [history(get, halacha, on=day).context["last"] for day in days]
    statuses = [last and last.new_status for last in lasts]
    assert statuses == [None, "pending_review", "approved", "approved", "pending_review"]


def test_history_shows_the_wording_evidence_and_thresholds_as_they_were(get, halacha, chair, settings):
    settings.HALACHA_CORROBORATION_MIN_CITES = 5
    lib.add_sources(1, first=3)
    lib.rebuild()
    lib.decide(halacha, "approve", chair, draft=Rewording(REWORDED, lib.ROOF))
    then = history(get, halacha, on="2024-03-06")
    assert "2 independent later rulings had adopted it (2 needed)" in then.text
    assert then.context["last"].rule_statement == lib.ROOF
    assert ("80002-01-19" in then.text, "80003-01-19" in then.text) == (True, False)
    assert all(lib.ROOF in link.passage for link in then.context["basis"].snapshot.links)
    assert [step.event.rule_statement for step in history(get, halacha).context["steps"] if step.reworded] == [
        REWORDED,
        lib.ROOF,
    ]


def test_an_undone_decision_is_not_the_reason_for_a_status(get, halacha, chair):
    undo(lib.decide(halacha, "reject", chair).pk, chair)
    page = history(get, halacha)
    assert page.context["basis"].event.action == "reopen"
    assert "This action was undone." in page.text


def test_a_run_shows_what_it_changed(get, halacha):
    page = get(f"/admin/halachot/rebuildrun/{RebuildRun.objects.get().pk}/change/")
    assert [event.action for event in page.context["events"]] == ["auto_approve"]
    assert page.context["statuses"][:2] == [("Pending review", 1, 0), ("Approved", 0, 1)]


def test_automatic_approvals_show_their_basis_and_the_rate_of_reversal(get, halacha):
    page = get(f"{EVENTS}automatic/", fate="reversed")
    assert "reversed 1: 100% of those checked" in page.text
    assert "Independent sources: 2, with 2 needed." in page.text
    assert not get(f"{EVENTS}automatic/", fate="confirmed").context["rows"]


def test_no_page_asks_more_of_the_database_for_more_rows(get, halacha, chair, staff):
    def grow(numbers):
        for number in numbers:
            [source] = lib.add_sources(1, first=number)
            lib.add_ruling(f'עמ"נ {number}-02-19', lib.distinguishes(lib.OBJECTOR))
            other = lib.add_halacha(f"כלל שמספרו {number}")
            editing.edit_history(source.pk, {"earlier": lib.CASE, "outcome": "affirmed"}, staff)
            lib.rebuild()
            for decided, action in [(other, "approve"), (halacha, "approve"), (halacha, "reopen")]:
                lib.decide(decided, action, chair)

    def queries(url):
        with CaptureQueriesContext(connection) as made:
            assert get(f"/admin/{url}").status_code == 200
        assert url.endswith(("/history/", "/change/")) or "rulingtext" not in str(list(made))
        return len(made)

    lists = ["caselaw", "citation", "casehistory"], ["reviewevent", "reviewevent/automatic", "rebuildrun", "edit"]
    urls = [
        *("", *(f"citations/{name}/" for name in lists[0]), *(f"halachot/{name}/" for name in lists[1])),
        f"citations/caselaw/{halacha.ruling_id}/change/",
        f"halachot/halacha/{halacha.pk}/history/",
    ]

    def counts():
        last = ReviewEvent.objects.filter(halacha=halacha).latest("pk")
        return {url: queries(url) for url in urls} | {"event": queries(f"halachot/reviewevent/{last.pk}/change/")}

    get("/admin/")  # so that the home page has news from here on
    grow([10, 11])
    few = counts()
    grow([12, 13])
    assert counts() == few
