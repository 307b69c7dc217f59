from playwright.sync_api import expect

from tests import library as lib
from tests.halachot.statutes.test_amendments import add_construing, standing
from tests.halachot.workbench.pages import card


def test_she_confirms_a_suggested_amendment_and_answers_it_on_the_card(chair_page, axe):
    halacha = add_construing()
    lib.add_sources(2)
    lib.add_ruling('עמ"נ 80007-01-19', "תיקון 7, שנכנס לתוקף ביום 1.1.2021, שינה את סעיף 19 לתוספת השלישית לחוק.")
    lib.rebuild()
    page = chair_page
    page.goto(card(halacha))
    page.locator("nav.tools a[href$='statutes/']").click()
    assert not axe(page)
    page.locator("a[href*='suggestion=']").click()
    expect(page.locator("[name=date]")).to_have_value("2021-01-01")
    assert not axe(page)
    page.locator("form.fields button").click()
    expect(page.locator(".entry .rule")).to_have_count(1)
    assert standing(halacha) == ("approved", True, ["amended"])
    assert not axe(page)
    page.locator(".entry .rule a").click()
    expect(page.locator(".notice.warn.amended")).to_be_visible()
    assert not axe(page)
    page.locator("button[value=still_good]").click()
    expect(page.locator(".notice.info.amended")).to_be_visible()
    assert standing(halacha) == ("approved", False, [])
    page.keyboard.press("u")
    expect(page.locator(".notice.warn.amended")).to_be_visible()
