import pypdfium2
import pytest
from PIL import Image

from citations.errors import InputError
from citations.readers import Ocr, read, read_bytes, tesseract
from citations.readers.faults import NeedsOcr
from citations.readers.misreadings import mended
from tests.citations.readers.drawing import FULL_PAGE_IMAGE, line, pdf
from tests.citations.readers.test_formats import FIXTURES
from tests.scanning import needs_tesseract, saved

CITING = "ישולם רק במועד הוצאת היתר הבנייה (ראו: בר\"ם 7001/14 צבעוני נ' הוועדה המקומית גני רותם)."


@pytest.fixture
def page():
    with Image.open(FIXTURES / "scan.png") as picture:
        return picture.convert("L")


@needs_tesseract
def test_a_scanned_page_among_text_pages_is_read_in_its_place(page, tmp_path):
    mixed = pypdfium2.PdfDocument(pdf(line("עמוד ראשון.", 700), line("עמוד אחרון.", 600)))
    mixed.import_pages(pypdfium2.PdfDocument(saved(page, kind="PDF", resolution=300)), index=1)
    mixed.save(tmp_path / "a.pdf")
    reading = read("a.pdf", (tmp_path / "a.pdf").read_bytes(), Ocr.SCANS)
    assert reading.text.index("עמוד ראשון") < reading.text.index(CITING) < reading.text.index("עמוד אחרון")
    assert {placed.page for placed in reading.ocr_lines if "7001/14" in placed.text} == {2}


@needs_tesseract
def test_a_tiff_is_read_though_a_page_is_upside_down_and_another_is_blank(page):
    reading = read("a.TIF", saved(page.rotate(180), Image.new("L", page.size, "white"), kind="TIFF"), Ocr.SCANS)
    assert CITING in reading.text
    assert "תמונה" not in reading.text
    assert {placed.turn for placed in reading.ocr_lines} == {180}


@needs_tesseract
def test_a_picture_with_no_print_is_refused():
    with pytest.raises(InputError, match="Scan it again"):
        read("a.jpg", saved(Image.linear_gradient("L"), kind="JPEG"), Ocr.SCANS)


@pytest.mark.usefixtures("in_this_process")
def test_without_tesseract_a_scan_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(tesseract, "which", lambda *_, **__: None)
    with pytest.raises(NeedsOcr, match="apt install tesseract-ocr"):
        read("a.pdf", pdf(FULL_PAGE_IMAGE), Ocr.SCANS)


def test_a_scanner_s_own_reading_is_known_for_ocr():
    reading = read("a.pdf", pdf(f"{FULL_PAGE_IMAGE} 3 Tr {line('הערר נדחה', 700)}"), Ocr.SCANS)
    assert reading.text == "הערר נדחה"
    assert [placed.text for placed in reading.ocr_lines] == ["הערר נדחה"]


def test_a_picture_is_not_read_while_someone_waits():
    with pytest.raises(InputError, match="only when it is imported"):
        read_bytes("a.png", (FIXTURES / "scan.png").read_bytes())


@pytest.mark.parametrize(
    ("seen", "meant"),
    [
        ("בעייא 9001/20 פלוני ני אלמוני", "בע\"א 9001/20 פלוני נ' אלמוני"),
        ("ובבג'/צ 9001/20", 'ובבג"ץ 9001/20'),
        ("עתיימ (חיפה) 90001-01-20", 'עת"מ (חיפה) 90001-01-20'),
        ('בר"ס 9001/20', 'בר"ם 9001/20'),
        ("בעניין 9001/20 של הדייר", "בעניין 9001/20 של הדייר"),
    ],
)
def test_a_misread_proceeding_type_is_mended_and_a_word_is_not(seen, meant):
    assert mended(seen) == meant
