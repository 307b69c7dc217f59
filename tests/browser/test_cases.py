from playwright.sync_api import expect

from tests import library as lib
from tests.browser.test_search import search

PHONE = {"width": 390, "height": 800}
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def overruled_and_unstored():
    lib.add_sources(2)
    lib.add_sources(1, lib.OBJECTOR, first=5)
    lib.add_ruling('בר"ם 9001/20', lib.overrules(lib.OBJECTOR), date="1.2.2021")
    lib.rebuild()


def test_she_finds_a_case_by_its_name_corrects_its_overruling_and_takes_a_rule_from_it(chair_page, axe):
    overruled_and_unstored()
    page = chair_page
    search(page, "הלכת צבעוני")
    expect(page.locator("#named-cases .badge.bad")).to_have_count(1)
    assert not axe(page)

    page.locator("#named-cases a").click()
    expect(page.locator("#flag")).to_have_attribute("data-flag", "overruled")
    expect(page.locator("#rules .badge.bad")).to_have_count(1)
    page.locator("#passages summary").click()
    assert not axe(page)

    page.locator("#passages button[value=mentioned]").click()
    expect(page.locator("#flag")).to_have_attribute("data-flag", "followed")
    assert not axe(page)
    page.keyboard.press("u")
    expect(page.locator("#flag")).to_have_attribute("data-flag", "overruled")
    page.locator("#passages summary").click()
    page.locator("#passages button[value=mentioned]").click()
    page.locator("#passages button[value='']").click()
    expect(page.locator("#flag")).to_have_attribute("data-flag", "overruled")

    page.locator("#rules button").first.click()
    page.locator("#rules a.btn").click()
    expect(page.locator("#content")).to_contain_text(lib.ROOF)

    page.goto("/admin/halachot/reviewevent/?action=correct_case")
    assert not axe(page)
    page.locator("tbody th a").first.click()
    expect(page.locator(".facts")).to_contain_text(lib.CASE)
    assert not axe(page)


def test_the_page_fits_a_phone_and_offers_an_auditor_nothing_to_change(open_page, auditor, axe):
    overruled_and_unstored()
    page = open_page(auditor, viewport=PHONE)
    search(page, lib.CASE)
    assert page.evaluate(OVERFLOW) == 0
    page.locator("#named-cases a").click()
    expect(page.locator("#passages > ul > li")).to_have_count(4)
    expect(page.locator("#content button")).to_have_count(1)
    expect(page.locator("#content form[action*=follow] button")).to_have_count(1)  # which changes only her own news
    assert page.evaluate(OVERFLOW) == 0
    assert not axe(page)
