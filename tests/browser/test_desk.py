import pytest
from playwright.sync_api import expect

from tests import library as lib


@pytest.fixture
def halachot(transactional_db):
    lib.add_precedent()
    return lib.add_halacha(), lib.add_halacha(lib.OBJECTOR)


def card(halacha):
    return f"/admin/halachot/halacha/{halacha.pk}/change/"


def test_she_chooses_a_scope_and_ticks_a_rulings_rules(chair_page, halachot, axe):
    page = chair_page
    page.goto("/admin/")
    page.locator("#waiting .notice a").click()
    assert not axe(page)
    page.locator("[value=betterment_levy]").check()
    page.locator(".scope button").click()
    page.wait_for_url("**/halacha/")
    page.goto(card(halachot[0]))
    page.keyboard.press("t")
    page.locator("[name=ticked]").first.check()
    assert not axe(page)
    page.locator("[name=rest][value=reject]").click()
    expect(page.locator(".empty")).to_be_visible()
    assert [lib.fresh(one).review_status for one in halachot] == ["approved", "rejected"]


def test_one_key_accepts_what_staff_recommend(chair_page, staff_page, halachot, axe):
    staff_page.goto(card(halachot[0]))
    staff_page.locator(".recommending summary").click()
    assert not axe(staff_page)
    staff_page.locator(".recommending [value=approve]").click()
    expect(staff_page.locator(".recommendation")).to_be_visible()
    chair_page.goto(card(halachot[0]))
    assert not axe(chair_page)
    chair_page.keyboard.press("y")
    chair_page.wait_for_url(f"**/{halachot[1].pk}/change/**")
    assert lib.fresh(halachot[0]).review_status == "approved"


def test_home_tells_of_what_she_follows_and_the_pages_fit_a_phone(open_page, chair, halachot, axe):
    page = open_page(chair, viewport={"width": 390, "height": 800})
    page.goto("/admin/")
    page.goto(card(halachot[0]))
    page.locator("#notes [action$='follow/'] button").click()
    expect(page.locator("#notes [name=stop]")).to_be_visible()
    lib.add_ruling('עמ"נ 80009-01-19', lib.distinguishes())
    lib.rebuild()
    for address in ("overview/", "desk/following/", f"desk/ruling/{halachot[0].ruling_id}/", ""):
        page.goto(f"/admin/{address}")
        assert (address, page.evaluate("document.documentElement.scrollWidth"), axe(page)) == (address, 390, [])
    expect(page.locator("#news li")).to_contain_text("80009-01-19")
