from playwright.sync_api import expect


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
