from playwright.sync_api import expect

from halachot.models import Halacha
from tests.halachot.families.restating import add_restatement, sizes
from tests.halachot.families.test_doubts import add_doubt
from tests.halachot.workbench.pages import QUEUE, card
from tests.library import ROOF, add_ruling, overrules, rebuild


def approved():
    return Halacha.objects.filter(review_status="approved").count()


def test_she_decides_a_family_with_one_key_and_takes_it_back_with_another(chair_page, axe):
    add_restatement(0), add_restatement(1), add_restatement(2, f"ככלל, {ROOF.replace('בשל', 'בגין')}")
    rebuild()
    chair_page.goto(QUEUE)
    expect(chair_page.locator("tbody tr")).to_have_count(1)
    assert not axe(chair_page)
    chair_page.keyboard.press("n")
    expect(chair_page.locator(".family .relative")).to_have_count(2)
    expect(chair_page.locator(".family ins").last).to_have_text("בגין")
    assert not axe(chair_page)
    chair_page.keyboard.press("a")
    expect(chair_page.locator(".empty")).to_be_visible()
    assert approved() == 3
    chair_page.keyboard.press("u")
    expect(chair_page.locator("tbody tr")).to_have_count(1)
    assert approved() == 0


def test_a_duplicate_is_joined_and_parted_again(chair_page, axe):
    first, _ = add_restatement(0), add_restatement(1, f"{ROOF} בפועל")
    rebuild()
    chair_page.goto(card(first))
    chair_page.keyboard.press("r")
    chair_page.keyboard.press("3")
    chair_page.wait_for_url("**/family/**")
    chair_page.keyboard.press("j")
    expect(chair_page.locator(".facts")).to_be_visible()
    assert sizes() == [2]
    assert not axe(chair_page)
    chair_page.set_viewport_size({"width": 390, "height": 800})
    assert chair_page.evaluate("document.documentElement.scrollWidth") <= 390
    chair_page.locator(".relative form[action$='/part/'] button").click()
    expect(chair_page.locator(".facts")).to_have_count(0)
    assert sizes() == [1, 1]


def test_search_shows_a_fallen_family_once_and_in_red(chair_page, axe):
    add_restatement(0, status="approved"), add_restatement(1, status="approved")
    add_ruling('עע"ם 7100/22', overrules(), date="1.6.2022")
    rebuild()
    chair_page.goto("/admin/search/?q=הגג")
    expect(chair_page.locator("li.halacha")).to_have_count(1)
    expect(chair_page.locator("li.halacha .notice.bad")).to_contain_text("7100/22")
    assert not axe(chair_page)


def test_one_alert_leads_her_to_the_passage_that_puts_a_family_in_doubt(open_page, chair, axe):
    first, _ = add_restatement(0, status="approved"), add_restatement(1, status="approved")
    add_doubt()
    rebuild()
    page = open_page(chair, viewport={"width": 390, "height": 800})
    for address in (f"{QUEUE}?tab=approved", card(first), "/admin/"):
        page.goto(address)
        assert (address, page.evaluate("document.documentElement.scrollWidth"), axe(page)) == (address, 390, [])
    expect(page.locator("#alerts li")).to_have_count(1)
    page.locator("#alerts li a").click()
    expect(page.locator("#content .entries li")).to_have_count(2)
    assert not axe(page)
    page.locator("a.btn.primary").click()
    page.locator("#passages summary").click()
    page.locator("#passages button[value=followed]").click()
    expect(page.locator("#flag")).to_have_attribute("data-flag", "followed")
    assert not first.falls.exists()
