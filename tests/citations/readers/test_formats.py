import io
import random
from pathlib import Path

import pytest

from citations.errors import InputError
from citations.readers import limits, load, read_bytes, read_file
from citations.readers.identity import same_text

FIXTURES = Path(__file__).parents[2] / "fixtures" / "readers"
WORD = ["ruling.docx", "ruling.doc", "ruling.rtf"]
ALL = [*WORD, "libreoffice.pdf", "chromium.pdf"]
TEXT = 'ערר 9001/24\r\n\r\n1.\xa0 ראו \u200fע"א 9002/15.\r\n'


@pytest.fixture(scope="module", params=ALL)
def lines(request):
    return read_file(FIXTURES / request.param).splitlines()


def test_the_header_opens_the_text_once(lines):
    assert lines[:2] == ["ערר 9001/24 פלונית נ' הוועדה המקומית", "ועדת הערר לתכנון ובנייה מחוז המרכז"]
    assert "פלונית" not in "".join(lines[1:])


def test_a_numbered_paragraph_is_one_line_in_reading_order(lines):
    assert lines[5] == (
        "1. לפנינו ערר על החלטת הוועדה המקומית גבעת הדמיון (להלן: הוועדה המקומית), שדחתה בקשה להיתר בנייה בשטח של "
        '1,250.5 מ"ר בגוש 99001, בשיעור של 12.5% משטח המגרש, לפי סעיף 147(א) לחוק התכנון והבניה, התשכ"ה-1965.'
    )


def test_a_footnote_stands_in_the_sentence_that_it_supports(lines):
    assert "6. הערר נדחה (השוו ע\"א 9303/17 ישראלי נ' עיריית נווה משל (5.6.2018)), ואין צו להוצאות." in lines
    assert 'טעם תכנוני (ראו עע"ם 9101/15 אלמוני' in lines[6]


def test_hyphens_and_brackets_of_a_citation_are_kept(lines):
    assert "בעת\"מ (חי') 91234-05-19 פלוני נ' הוועדה המחוזית [פורסם במאגר בדוי] (7.8.2020)" in lines[6]


def test_a_tracked_insertion_is_kept_and_a_deletion_dropped(lines):
    assert lines[7] == "3. הטענה נדחית מן הטעמים שלהלן:"


def test_a_paragraph_over_several_pages_keeps_every_citation(lines):
    cited = (f'בר"ם {9200 + n}/18 חברת דוגמה בע"מ נ\' ועדת הערר ({n + 1}.2.2019)' for n in range(26))
    assert f"5. ועוד ראו את פסקי הדין הבאים: {'; '.join(cited)}." in lines


def test_every_format_gives_the_same_ruling(lines):
    assert same_text("\n".join(lines), read_file(FIXTURES / "ruling.docx"))


def test_docx_numbers_a_list_in_hebrew_letters():
    assert "\nא. הבקשה הוגשה באיחור.\nב. הסטייה ניכרת.\n" in read_file(FIXTURES / "ruling.docx")


def test_rtf_in_the_hebrew_code_page_is_read():
    rtf = rb"{\rtf1\ansi\ansicpg1255{\fonttbl{\f0\fcharset177 David;}}\f0\rtlch \'f2\'f8\'f8 9001\_05\_19\par}"
    assert read_bytes("a.rtf", rtf) == "ערר 9001-05-19"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1255"])
def test_text_is_given_exactly_as_saved(encoding):
    assert read_bytes("A.TXT", TEXT.encode(encoding)) == TEXT


@pytest.mark.parametrize("name", ["a.html", "a.HTM", "a.doc"])
def test_html_from_word_gives_a_paragraph_a_line(name):
    page = """<html><head><meta charset=windows-1255><title>כותרת</title><style>p {}</style></head><body>
        <table><tr><td>ערר<td>9001/24</table><script>run()</script><!-- הערה -->
        <p><![if !supportLists]>1.&nbsp;<![endif]>הערר
        <del>מתקבל</del><ins>נד</ins><b>חה</b>.<a href="#_ftn1" name="_ftnref1">[1]</a></p>
        <ol start=2><li><p>אין הוצאות.</ol>
        <div id=ftn1><p><a href="#_ftnref1" name="_ftn1">[1]</a> ראו ע&quot;א 9002/15.</p></div>"""
    assert read_bytes(name, page.encode("cp1255")) == 'ערר\n9001/24\n1. הערר נדחה (ראו ע"א 9002/15).\n2. אין הוצאות.'


def test_the_content_decides_the_format_when_the_name_is_wrong():
    assert read_bytes("a.DOC", load(FIXTURES / "ruling.rtf")) == read_file(FIXTURES / "ruling.rtf")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.pdf", b"", "is empty"),
        ("a.txt", b" \n", "no text"),
        ("a.html", b"<!-- -->", "no text"),
        ("a.txt", bytes(range(256)), "not text"),
        ("a.txt", "ערר".encode("utf-16-le"), "not text"),
        ("a.gif", b"x", "this type of file"),
        ("a.png", b"x", "damaged"),
        ("a.txt", "זכרמ זוחמ ןונכתל ררעה תדעו\n.ןסחמ ריתהל ןיא".encode(), "reversed"),
        ("a.pdf", b"<html>Not found</html>", "damaged"),
        ("a.docx", b"PK\x03\x04 no more", "damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.pdf", (FIXTURES / "locked.pdf").read_bytes(), "password"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(name, data, message):
    with pytest.raises(InputError, match=message):
        read_bytes(name, data)


@pytest.mark.parametrize("name", ALL)
def test_a_file_that_was_cut_short_is_damaged(name):
    data = load(FIXTURES / name)
    with pytest.raises(InputError, match="damaged"):
        read_bytes(name, data[: len(data) * 2 // 3])


@pytest.mark.parametrize("name", [*WORD, "libreoffice.pdf"])
def test_a_corrupted_file_gives_text_or_a_message(name):
    chance = random.Random(1)
    for _ in range(8):
        data = io.BytesIO(load(FIXTURES / name))
        data.seek(chance.randrange(len(data.getvalue())))
        data.write(chance.randbytes(40))
        try:
            outcome = read_bytes(name, data.getvalue())
        except InputError as error:
            outcome = str(error)
        assert outcome.strip()


@pytest.mark.usefixtures("in_this_process")
@pytest.mark.parametrize(
    ("limit", "message"),
    [("MAX_FILE_BYTES", "larger"), ("MAX_CHARACTERS", "longer"), ("MAX_OFFICE_UNPACKED_BYTES", "unpacks")],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(InputError, match=message):
        read_file(FIXTURES / "ruling.docx")


@pytest.mark.usefixtures("in_this_process")
def test_html_is_measured_by_its_text_before_it_is_parsed(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 100)
    assert read_bytes("a.html", f"<style>{'p {}' * 100}</style>{'<br>' * 100}<p>ערר".encode()) == "ערר"
    monkeypatch.delattr("citations.readers.html.document_fromstring")
    with pytest.raises(InputError, match="longer"):
        read_bytes("a.html", b"<p>word</p>" * 26)


def test_a_missing_file_says_so(tmp_path):
    with pytest.raises(InputError, match="cannot be opened"):
        read_file(tmp_path / "a.txt")


WEB_ARCHIVE = b"""MIME-Version: 1.0
Content-Type: multipart/related; boundary="part"

--part
Content-Transfer-Encoding: quoted-printable
Content-Type: text/html; charset="windows-1255"

<html><body><p dir=3DRTL>=F2=F8=F8 90=
01/24</p></body></html>
--part--
"""


@pytest.mark.parametrize("name", ["a.doc", "a.mht"])
def test_a_web_archive_is_read_as_its_page(name):
    assert read_bytes(name, WEB_ARCHIVE.replace(b"\n", b"\r\n")) == "ערר 9001/24"


def test_a_web_archive_that_was_cut_short_is_damaged():
    with pytest.raises(InputError, match="damaged"):
        read_bytes("a.doc", WEB_ARCHIVE[:-30])
