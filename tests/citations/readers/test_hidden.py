import pytest

from citations.readers import read_bytes, read_file
from tests.citations.readers.drawing import line, pdf
from tests.citations.readers.test_formats import FIXTURES

SHOWN = {"ערר 9001/24", "החלטה בדויה", "הקלה אינה זכות מוקנית", "הערר נדחה", "סוף דבר"}
EASILY_LOST = {"לבן על כהה", "אותיות קטנות", "תיבת טקסט"}


@pytest.mark.parametrize("suffix", ["docx", "doc", "rtf", "html", "pdf"])
def test_every_format_gives_all_that_is_shown_and_nothing_that_is_hidden(suffix):
    assert sorted(read_file(FIXTURES / f"hidden.{suffix}").split()) == sorted(" ".join(SHOWN | EASILY_LOST).split())


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<style>span.mark {color: #FFF}</style><p>גלוי<span class=Mark>777</span>", "גלוי"),
        ("<p style='font-size:1.0pt'>777<span style='font-size:12pt'>גלוי</span>777", "גלוי"),
        ("<style>@media print {p {display: none}}</style><p>גלוי", "גלוי"),
        ("<style>#top p {background: navy}</style><div id=top><p style='color:white'>גלוי", "גלוי"),
    ],
)
def test_html_follows_its_style_sheet(page, text):
    assert read_bytes("a.html", page.encode()) == text


def test_in_rtf_hebrew_goes_by_its_own_size():
    rtf = rb"{\rtf1\ansi{\ltrch\rtlch\afs4 777}{\rtlch\afs4\ltrch 1}{\ltrch\fs4\rtlch\afs24 2}\par}"
    assert read_bytes("a.rtf", rtf) == "12"


def test_unpainted_text_on_a_page_of_a_pdf_is_left_out():
    assert read_bytes("a.pdf", pdf(line("הערר נדחה", 700) + "3 Tr " + line("777", 650))) == "הערר נדחה"
