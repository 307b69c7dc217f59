from django.urls import reverse
from playwright.sync_api import expect

from tests import library as lib


def test_hebrew_is_the_default_in_an_english_browser_and_english_is_a_switch_away(open_page, chair):
    page = open_page(chair, locale="en-US")
    page.goto("/admin/password_change/")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    page.get_by_role("button", name="English").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    assert page.url.endswith("/admin/password_change/")


def test_the_log_in_page_is_accessible(open_page, axe):
    page = open_page()
    page.goto("/admin/login/")
    assert not axe(page)


def test_the_pages_fit_a_phone(open_page, chair):
    lib.add_precedent()
    halacha = lib.add_halacha()
    lib.add_sources(2)
    lib.add_ruling('עע"ם 7600/20', lib.overrules(), lib.follows(lib.OBJECTOR, 'ע"א 7002/10'))
    lib.rebuild()
    page = open_page(chair, viewport={"width": 390, "height": 800})
    lists = ["citations_missingruling_changelist", "start_rebuild", "halachot_reviewevent_changelist"]
    card = reverse("admin:halachot_halacha_change", args=[halacha.pk])
    for address in [card, *(reverse(f"admin:{name}") for name in lists)]:
        page.goto(address)
        assert (address, page.evaluate("document.documentElement.scrollWidth")) == (address, 390)
