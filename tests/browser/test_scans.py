from playwright.sync_api import expect

from tests import library as lib
from tests.citations.readers.test_formats import FIXTURES
from tests.scanning import needs_tesseract
from tests.uploading import upload, upload_of, work


@needs_tesseract
def test_a_scan_becomes_a_source_once_it_is_confirmed_beside_its_picture(staff_page, staff, axe):
    lib.add_precedent()
    halacha = lib.add_halacha()
    lib.add_sources(1, first=5)
    batch = upload(staff, upload_of("scan.png", (FIXTURES / "scan.png").read_bytes()))
    work()
    assert lib.fresh(halacha).review_status == "pending_review"

    staff_page.goto(f"/admin/citations/caselaw/{batch.files.get().ruling_id}/change/")
    staff_page.locator(".notice a[href$='/scan/']").click()
    details, passage = staff_page.locator(".compared").all()
    expect(passage.locator("blockquote")).to_contain_text("7001/14")
    for part in details, passage:
        part.locator("img").scroll_into_view_if_needed()
        expect(part.locator("img")).not_to_have_js_property("naturalWidth", 0)
    assert passage.locator("img").bounding_box()["height"] < details.locator("img").bounding_box()["height"] / 3
    assert not axe(staff_page)

    for part in details, passage:
        part.locator("button.primary").click()
        expect(part.locator("form .badge.good")).to_be_visible()
    expect(staff_page.locator("#log li")).to_have_count(2)
    assert lib.fresh(halacha).review_status == "approved"
    staff_page.set_viewport_size({"width": 390, "height": 800})
    assert staff_page.evaluate("document.documentElement.scrollWidth") <= 390
