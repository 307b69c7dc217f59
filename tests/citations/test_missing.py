from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from citations.errors import InputError
from citations.services import missing
from citations.services.missing import add_missing, mark_unobtainable, worklist
from tests.library import (
    CASE,
    CITE,
    OBJECTOR,
    add_halacha,
    add_precedent,
    add_ruling,
    add_sources,
    follows,
    ruling_text,
)
from tests.uploading import upload_of, work

pytestmark = pytest.mark.django_db

KEY = "ברמ|7001-14"
PETITION = 'עת"מ 91234-05-19'
APPEAL = "ערר (חיפה) 9001/21"
LIST = "admin:citations_missingruling_changelist"


def listed(start=0, stop=50, **options):
    return [(row.key, row.citing, row.halachot) for row in worklist(start, stop, **options)]


@pytest.fixture
def cited():
    add_sources(1)
    add_ruling('עמ"נ 80002-01-19', follows(), follows(cite="ברם 7001-14"), follows(cite=PETITION), follows(cite=APPEAL))


def test_a_key_has_one_row_and_a_citing_ruling_counts_once(cited):
    assert listed()[0] == (KEY, 2, 0)
    assert len(listed()) == 3
    assert "צבעוני" in worklist(0, 1)[0].parties


def test_waiting_halachot_raise_a_row(cited):
    add_halacha(case=PETITION)
    add_halacha(OBJECTOR, case=PETITION)
    assert listed()[:2] == [("עתמ|91234-05-19", 1, 2), (KEY, 2, 0)]


def test_pages_neither_repeat_nor_skip_a_row(cited, staff, monkeypatch):
    add_missing('ע"א 9005/12', staff)
    whole = listed()
    monkeypatch.setattr(missing, "FIRST_KEYS", 1)
    assert [row for start in range(5) for row in listed(start, start + 1)] == whole


@pytest.mark.parametrize("query", [CITE, "7001/14", "בר״ם", "7001\0"])
def test_the_list_is_searched_by_any_part_of_a_docket(cited, query):
    assert listed(query=query) == [(KEY, 2, 0)]


def test_a_row_closes_when_its_ruling_arrives(staff):
    add_sources(1)
    add_halacha()
    add_missing(CASE, staff)
    assert listed() == [(KEY, 1, 1)]
    add_precedent()
    assert listed() == []
    with pytest.raises(InputError, match="already in the library"):
        add_missing(CITE, staff)


def test_another_decision_in_a_stored_docket_is_still_missing():
    stored = add_precedent()
    add_ruling('עמ"נ 80001-01-19', follows(cite=f"{CITE} (1.1.2015)"))
    [row] = worklist(0, 50)
    assert (row.dates, row.stored) == ([date(2015, 1, 1)], [stored])


def test_an_unobtainable_ruling_has_a_list_of_its_own_until_it_is_asked_for_again(cited, staff):
    mark_unobtainable(KEY, staff)
    assert listed(unobtainable=True) == [(KEY, 2, 0)]
    assert len(listed()) == 2
    add_missing(CASE, staff)
    assert (listed(unobtainable=True), listed()[0]) == ([], (KEY, 2, 0))


def test_an_auditor_cannot_add_a_row(auditor):
    with pytest.raises(PermissionDenied):
        add_missing(CASE, auditor)


def test_each_tier_shows_the_way_to_get_it(browse, cited):
    pages = {tier: browse.get(reverse(LIST), {"tier": tier}).text for tier in ("supreme", "admin", "skip")}
    assert ["supreme.court.gov.il" in page for page in pages.values()] == [True, False, False]
    assert all(f'data-copy="{part}"' in pages["admin"] for part in ("91234", "05", "19"))
    assert "Needs a commercial database" in pages["skip"]


def test_staff_paste_a_citation_and_upload_its_file_on_the_row(browse):
    add = reverse("admin:add_missing_ruling")
    assert "not a citation" in browse.post(add, {"citation": "הלכה ידועה"}, follow=True).text
    assert browse.post(add, {"citation": f"ראו {CITE}", "next": "//elsewhere.invalid/"}).url == reverse(LIST)
    for docket, is_other in ('בר"ם 7002/14', True), (CASE, False):
        file = upload_of("a.txt", ruling_text(docket, "נימוקים."))
        page = browse.post(reverse("admin:upload_rulings"), {"files": file, "sought": KEY}).url
        work()
        assert ("gives another docket" in browse.get(page).text, bool(listed())) == (is_other, is_other)


def test_more_rows_take_no_more_queries(browse, cited):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            browse.get(reverse(LIST))
        return len(captured)

    queries()
    few = queries()
    add_ruling('עמ"נ 80003-01-19', *(follows(cite=f'ע"א {9000 + number}/12') for number in range(20)))
    assert queries() == few


def test_each_pasted_citation_gets_a_row_or_a_reason(browse):
    add_ruling(CASE, "נימוקים.")
    add = reverse("admin:add_missing_ruling")
    page = browse.post(add, {"citation": f'ע"א 9005/12; {CASE}\nעע"ם 9006/13, וכן ע"א 9005/12'}, follow=True).text
    assert (len(listed()), page.count("is on the list"), page.count("already in the library")) == (2, 2, 1)
    assert "longer than the limit" in browse.post(add, {"citation": "א" * 20_001}, follow=True).text
