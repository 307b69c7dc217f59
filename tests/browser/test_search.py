from playwright.sync_api import expect

from tests.library import CASE, OBJECTOR, ROOF, add_halacha, add_precedent, add_ruling, distinguishes, rebuild

PARTIES = "צבעוני נ' הוועדה המקומית גני רותם"
CLIPBOARD = "async type => (await (await navigator.clipboard.read())[0].getType(type)).text()"


def search(page, text):
    page.goto("/admin/")
    page.locator("header [type=search]").fill(text)
    page.keyboard.press("Enter")
    page.wait_for_url("**/search/**")


def test_the_header_box_finds_a_halacha_and_one_click_copies_it_for_word(open_page, chair, axe):
    add_precedent()
    add_halacha(status="approved")
    add_ruling('עע"ם 7002/19', distinguishes())
    rebuild()
    page = open_page(chair, permissions=["clipboard-read", "clipboard-write"])
    search(page, "בהיטלי ההשבחה")
    expect(page.locator("#hits .title mark")).to_have_text(["היטל", "השבחה"])
    expect(page.locator("#hits .badge.bad")).to_have_text("יחס שלילי")
    assert not axe(page)

    page.get_by_role("button", name="העתקה עם מראה מקום").click()
    warning = "[אזהרה: יחס שלילי; התראה פתוחה]"  # a negative treatment, an open alert
    assert page.evaluate(CLIPBOARD, "text/plain") == f'"{ROOF}" ({CASE} {PARTIES}, פסקה 2 (3.3.2015)). {warning}'
    html = page.evaluate(CLIPBOARD, "text/html")
    assert '<p dir="rtl"' in html
    assert f"<b>{PARTIES}</b>" in html

    page.locator(".tabs a").last.click()
    expect(page.locator("#hits > li")).to_have_count(2)
    assert not axe(page)


def test_search_filters_and_exports_work_without_javascript(open_page, auditor):
    add_precedent()
    add_halacha(OBJECTOR)
    page = open_page(auditor, java_script_enabled=False)
    search(page, "מתנגדים")
    expect(page.locator("#hits .badge").first).to_have_text("ממתינה לבדיקה")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert OBJECTOR in download.value.path().read_text(encoding="utf-8")
    page.locator("[name=from_year]").fill("2020")
    page.locator(".filters button").click()
    expect(page.locator(".empty")).to_be_visible()
