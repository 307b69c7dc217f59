"""The ways to a case's page, and the halacha that one click makes there."""

import pytest
from django.urls import reverse
from django.utils.html import escape

from citations.admin.case_links import case_url
from citations.models import CaseName
from citations.services.locking import library_lock
from citations.services.rulings.journal import Journal
from citations.services.rulings.removal import take_out
from halachot.models import Halacha
from halachot.services.cases.new_halacha import halacha_from_citation
from tests import library as lib
from tests.halachot.cases.conftest import KEY, report


def search(client, text, **more):
    return client.get(reverse("admin:search"), {"q": text, **more})


def named(client, text):
    return [(found.case.key, found.flag.kind) for found in search(client, text).context["cases"].named]


@pytest.mark.parametrize(
    "text", ["הלכת צבעוני", 'פס"ד צבעוני', "פסק הדין בעניין צבעוני", "צבעוני", "הלכת הגגות", lib.CASE, "7001/14"]
)
def test_search_finds_an_unstored_case_as_rulings_call_it(browse, text):
    lib.add_ruling('עמ"נ 7001-01-19', lib.follows(cite=f"{lib.CITE} (להלן: הלכת הגגות)"), "כך עולה מהלכת הגגות.")
    lib.add_ruling('בר"ם 9001/20', lib.overrules())
    lib.rebuild()
    assert named(browse, text) == [(KEY, "overruled")]


def test_search_finds_a_stored_case_that_nobody_cites_by_its_name(browse):
    lib.add_precedent()
    assert named(browse, "הלכת צבעוני") == [(KEY, "unknown")]
    assert named(browse, "הלכת ערמוני") == named(browse, "הוועדה המקומית") == []


def test_the_names_that_search_knows_follow_the_citing_rulings(browse):
    lib.add_sources(1)
    naming = lib.add_ruling('עמ"נ 7001-01-19', lib.follows(cite=f"{lib.CITE} (להלן: הלכת הגגות)"), "כך בהלכת הגגות.")
    lib.rebuild()
    assert named(browse, "הלכת הגגות") == named(browse, "צבעוני נ' הוועדה המקומית גני רותם") != []
    assert named(browse, "הלכת צבעוני ערמוני") == []
    with library_lock():
        take_out(naming, Journal())
    lib.rebuild()
    assert (named(browse, "הלכת הגגות"), len(named(browse, "הלכת צבעוני"))) == ([], 1)
    assert not CaseName.objects.filter(word="הגגות").exists()


def test_above_the_results_stand_the_cases_that_they_cite_most(browse):
    lib.add_sources(2)
    lib.add_ruling('עמ"נ 7001-01-19', lib.follows(cite="ע\"א 701/84 ערמוני נ' עיריית כפר אלה"))
    lib.add_halacha(case='עמ"נ 80001-01-19', status="approved")
    lib.rebuild()
    cited = search(browse, "היטל השבחה גג", tab="rulings").context["cases"].cited
    assert [(found.case.docket, found.results, found.flag.kind) for found in cited] == [
        (lib.CASE, 2, "followed"),
        ('ע"א 701/84', 1, "unknown"),
    ]
    assert [found.case.key for found in search(browse, "היטל השבחה גג").context["cases"].cited] == [KEY]


def test_every_list_of_citations_leads_to_the_case(browse):
    [source] = lib.add_sources(1)
    pages = [
        browse.get(reverse("admin:citations_caselaw_change", args=[source.pk])),
        browse.get(reverse("admin:citations_missingruling_changelist")),
        browse.get(reverse("admin:citations_citation_changelist")),
        browse.post(reverse("admin:check_draft"), {"text": lib.follows()}),
    ]
    assert all(escape(case_url(KEY)) in page.text for page in pages)
    assert escape(case_url(source.key)) in pages[0].text


@pytest.mark.parametrize(("key", "said"), [("<b>x\0", "is not a citation"), ('ע"א 1/99', "No ruling in the library")])
def test_what_is_no_known_case_is_told_so(browse, key, said):
    page = browse.get(case_url(key))
    assert (page.status_code, said in page.text, "<b>x" in page.text) == (404, True, False)


def test_one_click_makes_one_pending_halacha_however_often_it_is_sent(client, chair):
    lib.add_sources(3)
    client.force_login(chair)
    [rule] = report().rules
    address = reverse("admin:halachot_case_halacha", args=[rule.citation_id])
    assert address in client.get(case_url(KEY)).text
    for token in ("first", "another"):
        assert client.post(address, {"key": KEY, "page": token}).status_code == 302
    lib.rebuild()
    halacha = Halacha.objects.get()
    assert (halacha.review_status, halacha.assessment.sources) == ("pending_review", 3)
    assert {"code": "no_text"} in halacha.assessment.reasons
    assert address not in client.get(case_url(KEY)).text


@pytest.mark.parametrize(("held", "status"), [(lib.ROOF, "approved"), (lib.OBJECTOR, "pending_review")])
def test_it_is_approved_only_when_the_text_arrives_and_holds_its_words(chair, held, status):
    lib.add_sources(2)
    halacha, _ = halacha_from_citation(KEY, report().rules[0].citation_id, chair)
    lib.add_ruling(lib.CASE, f"הכלל הוא כי {held}.", date="3.3.2015", parties=("צבעוני", "הוועדה המקומית גני רותם"))
    lib.rebuild()
    assert lib.fresh(halacha).review_status == status
