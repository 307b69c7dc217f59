from django.urls import reverse
from playwright.sync_api import expect

from citations.models import MissingRuling
from citations.readers import read_bytes
from tests.halachot.drafts.documents import docx, paragraph, run
from tests.library import OBJECTOR, ROOF, add_halacha, add_precedent, add_ruling, follows, overrules, rebuild


def test_a_draft_is_checked_and_comes_back_with_comments(chair_page, axe):
    add_precedent()
    add_halacha(status="approved")
    lines = [follows(), follows(OBJECTOR, 'ע"א 7002/10'), follows(f'"{ROOF.replace("הגג", "הקרקע")}"')]
    draft = docx(*(paragraph(run(line)) for line in lines), picture=bytes(1000))
    page = chair_page
    page.goto(reverse("admin:check_draft"))
    assert not axe(page)
    page.set_input_files("#file", {"name": "טיוטה.docx", "mimeType": "application/octet-stream", "buffer": draft})
    page.get_by_role("button", name="בדיקת הטיוטה").click()

    expect(page.locator(".entry")).to_have_count(3)
    assert [entry.get_attribute("data-code") for entry in page.locator(".entry").all()] == [
        "misquoted",
        "unknown",
        "ok",
    ]
    expect(page.locator(".difference ins")).to_have_text("הגג")
    page.locator(".entry h3 a").first.click()
    expect(page.locator(".cited:target")).to_have_id("c3")
    assert not axe(page)

    page.locator("[data-stay] button").click()
    expect(page.locator("output")).to_contain_text("7002/10")
    assert MissingRuling.objects.get().key == "עא|7002-10"
    with page.expect_download() as download:
        page.get_by_role("link", name="הורדה עם הערות Word").click()
    copy = download.value.path().read_bytes()
    assert b"word/comments.xml" in copy
    assert read_bytes("copy.docx", copy) == "\n".join(lines)


def test_halachot_are_found_and_lines_become_cited_prose(open_page, chair, axe):
    add_precedent()
    roof = add_halacha(status="approved")
    add_halacha(OBJECTOR, status="approved")
    rebuild()
    page = open_page(chair, permissions=["clipboard-read"])
    page.goto(f"{reverse('admin:drafting')}?add={roof.pk}")
    page.fill("#lines", f"{OBJECTOR}. [E2]\nהערר נדחה.")
    page.fill("#q", "מתנגדים")
    page.press("#q", "Enter")
    page.get_by_role("button", name="הוספה לתיק").click()
    expect(page.locator(".evidence")).to_have_count(2)
    page.locator("[name=remove]").first.click()
    expect(page.locator(".evidence")).to_have_count(1)
    page.locator("[name=verify]").click()

    expect(page.get_by_role("status")).to_contain_text("1/2")
    assert not axe(page)
    page.locator("#result button").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert f'{OBJECTOR} (בר"ם 7001/14' in copied
    assert "הערר נדחה. [ללא ביסוס" in copied


def test_results_gather_in_the_basket_and_her_lines_wait_for_them(open_page, auditor, axe):
    add_precedent()
    add_halacha(status="published")
    add_halacha(OBJECTOR, status="approved")
    add_ruling('בר"ם 7900/21', overrules())
    rebuild()
    page = open_page(auditor, permissions=["clipboard-read"])
    page.goto(f"{reverse('admin:search')}?q=מתנגד")
    page.locator("[data-basket] button").click()
    expect(page.locator("[data-basket] a")).to_be_focused()
    assert not axe(page)
    page.goto(reverse("admin:drafting"))
    page.fill("#lines", f"{OBJECTOR}. [E1]")
    page.wait_for_function("() => sessionStorage['typed drafting lines']")
    page.goto(f"{reverse('admin:search')}?q=הגג")
    page.locator("[data-basket] button").click()
    page.locator("[data-basket] a").click()
    page.locator(f"form a[href='{reverse('admin:drafting')}']").click()
    expect(page.locator(".evidence")).to_have_count(2)
    expect(page.locator("#lines")).to_have_value(f"{OBJECTOR}. [E1]")

    page.goto(reverse("admin:basket"))
    assert not axe(page)
    page.locator("[data-copy]").click()
    sound, fallen = page.evaluate("navigator.clipboard.readText()").strip().splitlines()
    assert (OBJECTOR in sound, "[" in sound, ROOF in fallen, "בוטלה" in fallen) == (True, False, True, True)
    page.locator("[name=remove]").first.click()
    page.goto(reverse("admin:drafting"))
    expect(page.locator("#lines")).to_have_value(f"{OBJECTOR}. [E0]")
