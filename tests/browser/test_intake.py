import io
from html import escape
from zipfile import ZipFile

from playwright.sync_api import expect

from halachot.models import Halacha
from tests.library import CASE, OBJECTOR, ROOF, add_precedent, add_ruling, follows, ruling_text
from tests.uploading import source, upload, upload_of, work

UPLOAD = "/admin/citations/importbatch/upload/"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
DOCUMENT = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"
MAIN_PART = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"


def docx(text):
    body = "".join(f"<p><r><t>{escape(line)}</t></r></p>" for line in text.splitlines())
    part = f'<Override PartName="/word/document.xml" ContentType="{MAIN_PART}"/>'
    link = f'<Relationship Id="r1" Type="{DOCUMENT}" Target="word/document.xml"/>'
    data = io.BytesIO()
    with ZipFile(data, "w") as package:
        package.writestr("[Content_Types].xml", f'<Types xmlns="{PACKAGE}/content-types">{part}</Types>')
        package.writestr("_rels/.rels", f'<Relationships xmlns="{PACKAGE}/relationships">{link}</Relationships>')
        package.writestr("word/document.xml", f'<document xmlns="{WORD}"><body>{body}</body></document>')
    return data.getvalue()


def printed(page, text):
    page.set_content('<body dir="rtl">' + "".join(f"<p>{escape(line)}</p>" for line in text.splitlines()))
    return page.pdf()


def chosen(files):
    return [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()]


def send(page, files):
    page.locator("#files").set_input_files(chosen(files))
    with page.expect_response("**/finish/"):
        page.get_by_role("button", name="העלאה וייבוא").click()


def test_from_an_empty_library_to_proposals_in_the_queue_and_an_automatic_approval(open_page, staff_page, axe):
    caption = {"date": "3.3.2015", "parties": ("צבעוני", "הוועדה המקומית גני רותם")}
    precedent = ruling_text(CASE, f"הכלל הוא כי {ROOF}.", f"הלכה היא כי {OBJECTOR}.", **caption)
    files = {
        "תקדים.pdf": printed(open_page(), precedent),
        "ראשון.docx": docx(ruling_text('עמ"נ 80001-01-19', follows())),
        "שני.pdf": printed(open_page(), ruling_text('עמ"נ 80002-01-19', follows())),
        "פגום.pdf": b"not a PDF",
    }
    page = staff_page
    page.goto(UPLOAD)
    send(page, files)
    expect(page.locator(".files tbody tr")).to_have_count(4, timeout=30_000)
    assert not axe(page)
    work()
    expect(page.locator("#live .notice.good")).to_be_visible(timeout=30_000)
    expect(page.locator(".files .badge.good")).to_have_count(3)
    expect(page.get_by_role("row").filter(has_text="פגום.pdf").locator(".badge.bad")).to_be_visible()
    page.get_by_role("button", name="הצעת הלכות").click()
    page.wait_for_selector("#live[data-live]")
    work()
    page.get_by_role("link", name="לתור הבדיקה").click()
    expect(page.locator("main")).to_contain_text(OBJECTOR)
    approved = Halacha.objects.get(review_status="approved")
    assert (approved.ruling.docket, ROOF in approved.supporting_quote) == (CASE, True)
    assert approved.reviewer == "corroborated (2 judicial citations ≥ 2)"


def test_a_file_that_did_not_get_through_keeps_the_upload_open_for_it(staff_page):
    page = staff_page
    page.goto(UPLOAD)
    page.route("**/files/", lambda route: route.abort(), times=1)
    page.locator("#files").set_input_files(chosen({"a.txt": source(1).read()}))
    page.get_by_role("button", name="העלאה וייבוא").click()
    expect(page.get_by_role("alert")).to_contain_text("לא נשלח")
    address = page.url
    page.get_by_role("link", name="העלאת יתר הקבצים").click()
    page.wait_for_selector("#choose:visible")
    send(page, {"a.txt": source(1).read()})
    work()
    expect(page.locator("#live .notice.good")).to_be_visible(timeout=30_000)
    assert page.url == address


def test_a_missing_ruling_is_copied_and_uploaded_on_its_row(open_page, staff, axe):
    add_ruling('עמ"נ 80001-01-19', follows(cite='עת"מ 91234-05-19'))
    page = open_page(staff, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/admin/citations/missingruling/")
    assert not axe(page)
    page.locator("[data-copy]").first.click()
    assert page.evaluate("navigator.clipboard.readText()") == "91234"
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="העלאת הקובץ").click()
    chooser.value.set_files(chosen({"a.txt": ruling_text('עת"מ 91234-05-19', "נימוקים.").encode()}))
    page.wait_for_selector("#live")
    work()
    page.goto("/admin/citations/missingruling/")
    expect(page.locator("table.missing")).to_have_count(0)


def test_the_other_pages_are_accessible(staff_page, staff, axe):
    page, ruling = staff_page, add_precedent()
    upload(staff, upload_of("a.txt", "החלטה\nהערר נדחה."))
    work()
    found = []
    for address in "upload/", "waiting/", "rebuild/", "":
        page.goto(f"/admin/citations/importbatch/{address}")
        found += axe(page)
    page.goto("/admin/halachot/tableupload/upload/")
    found += axe(page)
    page.locator("#file").set_input_files(chosen({"a.csv": "case,rule_statement\nידוע,כלל".encode()}))
    page.get_by_role("button", name="בדיקה ללא ייבוא").click()
    page.wait_for_selector("#live")
    work()
    page.reload()
    found += axe(page)
    page.goto(f"/admin/halachot/pointeranswer/ruling/{ruling.pk}/")
    found += axe(page)
    page.locator("#lines").fill(f"{ROOF} [E2]\nללא הפניה")
    page.get_by_role("button", name="בדיקת השורות").click()
    page.wait_for_selector("table")
    assert not found + axe(page)
