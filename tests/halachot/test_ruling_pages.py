import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from citations.models import CaseHistory, CaseLaw
from citations.services.intake.originals import path_of
from halachot.admin.rulings.forms import DetailsForm
from halachot.models import Edit, Halacha
from halachot.services.card import corrections
from halachot.services.card.versions import version_of
from halachot.services.rulings import editing
from tests import library as lib

APPEAL, TRIAL = 'דנ"מ 7700/16', 'עמ"נ 80050-01-13'


@pytest.fixture
def ruling(db):
    return lib.add_precedent()


@pytest.fixture
def client(client, chair):
    client.force_login(chair)
    client.cookies["django_language"] = "en"
    return client


def url(ruling, page="change"):
    return f"/admin/citations/caselaw/{ruling.pk}/{page}/"


def paragraphs(client, ruling):
    return client.get(url(ruling)).context["paragraphs"]


def chain(client, ruling):
    section = re.search(r'<ol class="chain">(.*?)</ol>', client.get(url(ruling)).text, re.S)
    return section and re.findall(r"\d[\d/-]{6,}|Affirmed|Reversed", unescape(strip_tags(section[1])))


def details(ruling, **changes):
    """What a browser would send from the form as it now stands."""
    form = DetailsForm(CaseLaw.objects.get(pk=ruling.pk))
    shown = {field.name: "" if field.value() is None else field.value() for field in form}
    return shown | {f"initial-{name}": value for name, value in shown.items()} | changes


def test_the_text_is_whole_with_overlapping_quotes_and_citations_marked(client, ruling):
    sentence = lib.follows()
    citing = lib.add_ruling('עמ"נ 80001-01-19', sentence, "1 < 2 & סוף.")
    lib.add_halacha(quote=f"{sentence}\n3. 1 < 2", case=citing.docket)
    html = paragraphs(client, citing)
    assert [unescape(strip_tags(paragraph)) for paragraph in html] == citing.text.splitlines()
    assert f'<mark><a class="cited" href="{url(ruling)}"' in "".join(html)
    assert [paragraph.count("<mark>") - paragraph.count("</mark>") for paragraph in html] == [0] * len(html)


def test_a_text_without_line_breaks_is_shown_in_its_numbered_paragraphs(client):
    ruling = lib.add_text(lib.ruling_text(lib.CASE, f"{lib.ROOF}.", f"{lib.OBJECTOR}.").replace("\n", " "))
    assert [paragraph[:2] for paragraph in paragraphs(client, ruling)[1:]] == ["1.", "2.", "3."]


def test_those_that_cite_it_come_negatives_first_with_the_chairs_corrections(client, ruling, chair):
    halacha = lib.add_halacha()
    against = lib.add_ruling('עמ"נ 80009-01-19', lib.distinguishes(), date="1.1.2019")
    [source] = lib.add_sources(1)
    lib.rebuild()
    corrections.dismiss(halacha.links.get(citation__citing=against).pk, chair, version_of(halacha.pk))
    assert [(citation.citing, links) for citation, links in client.get(url(ruling)).context["citing"]] == [
        (against, [("none", "The chair dismissed this link.", [halacha.pk])]),
        (source, [("counts", "Adopts the rule in its own voice.", [halacha.pk])]),
    ]
    assert [row[0].citing for row in client.get(url(ruling), {"treatment": "followed"}).context["citing"]] == [source]


def test_a_case_that_it_cites_twice_is_listed_once(client, ruling):
    citing = lib.add_ruling('עמ"נ 80001-01-19', lib.follows(), lib.distinguishes(lib.OBJECTOR))
    [places] = client.get(url(citing)).context["cites"]
    assert [(place.target, place.treatment) for place in places] == [(ruling, "followed"), (ruling, "distinguished")]


@pytest.mark.parametrize("term", ["בר״מ 7001/14", 'בר"ם 7001-14', "7001/14", "רותם צבעוני"])
def test_the_lists_find_a_ruling_however_it_is_named(client, ruling, term):
    lib.add_ruling('בר"ם 17001/14')
    assert list(client.get("/admin/citations/caselaw/", {"q": term}).context["cl"].result_list) == [ruling]


def test_the_list_of_citations_is_filtered_and_searched_with_the_latest_first(client, ruling):
    first, second = lib.add_sources(2)
    lib.add_ruling('עמ"נ 80009-01-19', lib.distinguishes(), lib.follows(cite='בר"ם 7555/14'))
    found = client.get("/admin/citations/citation/", {"q": "7001/14", "treatment__exact": "followed"})
    assert [citation.citing for citation in found.context["cl"].result_list] == [second, first]


def test_a_filter_that_no_database_can_compare_is_a_bad_request(client):
    assert client.get("/admin/citations/caselaw/", {"kind__exact": "\0"}).status_code == 400


def test_the_original_is_only_ever_a_download(client):
    page = "<html><body><script>alert(1)</script><p>" + lib.ruling_text(lib.CASE).replace("\n", "<p>")
    ruling = lib.add_text(page, name='../פסק "דין"\u202e.html')
    response = client.get(url(ruling, f"originals/{ruling.originals.get().pk}"))
    assert b"".join(response) == page.encode()
    assert response["Content-Disposition"].startswith("attachment;")
    assert (response["Content-Type"], response["X-Content-Type-Options"]) == ("application/octet-stream", "nosniff")
    assert response.filename == "פסק _דין__.html"


def test_an_original_that_is_gone_from_the_data_folder_says_so(client):
    ruling = lib.add_ruling('בר"ם 7333/14')
    original = ruling.originals.get()
    path_of(original.sha256).unlink()
    assert "missing from the data folder" in client.get(url(ruling, f"originals/{original.pk}"), follow=True).text


def test_the_chair_adds_a_pending_halacha_from_a_passage(client, ruling):
    lib.add_sources(2)
    response = client.post(url(ruling, "halacha"), {"quote": lib.ROOF, "rule": lib.ROOF, "role": "holding"})
    halacha = Halacha.objects.get()
    assert response.url == f"/admin/halachot/halacha/{halacha.pk}/change/"
    assert (halacha.review_status, halacha.paragraph, halacha.assessment.sources) == ("pending_review", "2", 2)


def test_a_passage_that_the_ruling_lacks_is_refused_and_her_words_are_kept(client, ruling):
    page = client.post(url(ruling, "halacha"), {"quote": "דברים שמעולם לא נאמרו בפסק הדין", "rule": "הכלל שכתבתי"})
    assert ("not in the ruling" in page.text, "הכלל שכתבתי" in page.text) == (True, True)
    assert not Halacha.objects.exists()


def test_saving_the_details_changes_only_what_was_typed(client, ruling, staff):
    form = details(ruling, date="4/3/2015", dockets=f"{lib.CASE}\r\nבר״מ 7002/14")
    editing.edit_details(ruling.pk, {"panel": "מותב אחר"}, staff)
    client.post(url(ruling, "details"), form)
    ruling.refresh_from_db()
    assert (str(ruling.date), ruling.panel, ruling.dockets.count()) == ("2015-03-04", "מותב אחר", 2)
    assert "Nothing was changed." in client.post(url(ruling, "details"), details(ruling), follow=True).text


@pytest.mark.parametrize("change", [{"dockets": "אין תיק"}, {"dockets": " "}, {"date": "31.2.2015"}, {"level": "9"}])
def test_a_detail_that_cannot_be_read_is_named(client, ruling, change):
    assert list(client.post(url(ruling, "details"), details(ruling, **change)).context["form"].errors) == list(change)
    assert not Edit.objects.exists()


def test_case_history_is_one_chain_on_every_ruling_in_it(client, ruling):
    trial = lib.add_ruling(TRIAL, date="1.1.2014")
    client.post(url(ruling, "stages"), {"direction": "later", "case": APPEAL, "outcome": "affirmed"})
    client.post(url(ruling, "stages"), {"direction": "earlier", "case": TRIAL, "outcome": "reversed"})
    for stage in (trial, ruling, CaseLaw.objects.get(fingerprint="")):
        assert chain(client, stage) == ["80050-01-13", "Reversed", "7001/14", "Affirmed", "7700/16"]


def test_a_ruling_cannot_review_itself(client, ruling):
    page = client.post(url(ruling, "stages"), {"direction": "later", "case": lib.CASE, "outcome": "reversed"})
    assert "cannot review itself" in page.text
    assert not CaseHistory.objects.exists()


def test_staff_correct_case_history_and_only_the_chair_lifts_a_reversal(client, ruling, staff, chair):
    halacha = lib.add_halacha()
    client.force_login(staff)
    client.post(url(ruling, "stages"), {"direction": "later", "case": APPEAL, "outcome": "affirmed"})
    entry = url(ruling, f"stages/{CaseHistory.objects.get().pk}")
    client.post(entry, {"case": client.get(entry).context["form"].initial["case"], "outcome": "reversed"})
    assert "An edit waits for the chair" in client.post(entry, {"remove": ""}, follow=True).text
    assert lib.fresh(halacha).assessment.is_overruled
    client.force_login(chair)
    client.post(f"/admin/halachot/edit/{Edit.objects.get(state='waiting').pk}/decide/", {"answer": "accept"})
    assert (lib.fresh(halacha).assessment.is_overruled, chain(client, ruling)) == (False, None)
