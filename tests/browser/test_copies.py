from playwright.sync_api import expect

from citations.models import CaseLaw
from tests import library as lib
from tests.citations.test_copies import NEAR, TEXT
from tests.halachot.test_merging import add_copy
from tests.uploading import states, upload, upload_of, work

PHONE = {"width": 390, "height": 800}


def is_usable(page, axe):
    """Accessible, and no wider than a phone."""
    assert not axe(page)
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_staff_answer_whether_an_uploaded_file_is_a_copy(open_page, staff, axe):
    batch = upload(staff, upload_of("a.txt", TEXT), upload_of("b.txt", NEAR))
    work()
    page = open_page(staff, viewport=PHONE)
    page.goto(f"/admin/citations/importbatch/{batch.pk}/change/")
    expect(page.locator("[id^=question] td").last).to_contain_text("בתוך 60")
    assert is_usable(page, axe)
    page.locator("button[value=same]").click()
    expect(page.locator("[id^=question]")).to_have_count(0)
    work()
    assert (states(batch), CaseLaw.objects.get().originals.count()) == (["added", "unchanged"], 2)


def test_staff_merge_a_likely_duplicate_take_it_back_and_withdraw_it(open_page, staff, axe):
    kept = lib.add_precedent()
    copy = add_copy(kept)
    page = open_page(staff, viewport=PHONE)
    page.goto("/admin/citations/caselaw/")
    page.locator("#content a[href$='/duplicates/']").click()
    assert is_usable(page, axe)
    page.locator("a[href*='/merge/']").click()
    expect(page.locator("table.data")).to_contain_text("בפנינו")
    assert is_usable(page, axe)
    page.locator("#content button.primary").click()
    page.wait_for_url(f"**/caselaw/{kept.pk}/change/")
    assert CaseLaw.objects.get() == kept

    page.locator(f".facts a[href$='/caselaw/{copy.pk}/change/']").click()
    assert is_usable(page, axe)
    page.locator("form[action$='/take-back/'] button").click()
    page.locator(".toolbar a[href$='/merge/']").click()
    assert is_usable(page, axe)
    assert CaseLaw.objects.count() == 2

    page.goto(f"/admin/citations/caselaw/{copy.pk}/withdraw/")
    page.locator("[name=reason]").fill("יובא בטעות")
    assert is_usable(page, axe)
    page.locator("#content button.danger").click()
    expect(page.locator("#content")).to_contain_text("יובא בטעות")
    assert CaseLaw.objects.get() == kept
