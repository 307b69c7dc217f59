import pytest

from citations.errors import InputError
from citations.readers import read_bytes
from citations.readers.gaps import gap_warning
from tests.citations.readers.documents import docx, paragraph, run

LEVELS = """<w:abstractNum w:abstractNumId="0">
    <w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
    <w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%2."/></w:lvl>
    <w:lvl w:ilvl="2"><w:start w:val="15"/><w:numFmt w:val="hebrew1"/><w:lvlText w:val="%1(%3)"/></w:lvl>
    </w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
    <w:num w:numId="2"><w:abstractNumId w:val="0"/>
    <w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>"""


def lines(body, **parts):
    return read_bytes("a.docx", docx(body, **parts)).splitlines()


def item(text, depth=0, number=1):
    return paragraph(text, properties=f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>')


@pytest.mark.parametrize("wrapper", ["<w:sdt><w:sdtContent>{}</w:sdtContent></w:sdt>", "<w:customXml>{}</w:customXml>"])
def test_rows_cells_and_runs_in_a_wrapper_are_read(wrapper):
    cell = wrapper.format(f"<w:tc>{paragraph('ראו ', wrapper.format(run('ערר 9002/20')))}</w:tc>")
    assert lines(f"<w:tbl>{wrapper.format(f'<w:tr>{cell}</w:tr>')}</w:tbl>") == ["ראו ערר 9002/20"]


def test_a_text_box_is_read_once_after_the_sentence_that_it_is_anchored_in():
    box = f"<w:txbxContent>{paragraph('בתיבה')}</w:txbxContent>"
    both = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    assert lines(paragraph("הערר ", f"<w:r>{both}</w:r>", "נדחה.")) == ["הערר נדחה.", "בתיבה"]


def test_numbers_run_on_across_plain_paragraphs_and_start_again_where_a_list_says_so():
    body = item("א") + item("ב", 1) + item("ג", 2) + paragraph("ד") + item("ה") + item("ו", 1) + item("ז", number=2)
    assert lines(body, numbering=LEVELS) == ["1. א", "(1) ב", "1(טו) ג", "ד", "2. ה", "(1) ו", "7. ז"]


def test_a_style_may_give_the_number():
    style = '<w:style w:styleId="N"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    assert lines(paragraph("א", properties='<w:pStyle w:val="N"/>'), numbering=LEVELS, styles=style) == ["1. א"]


def test_text_that_a_style_hides_is_left_out_unless_the_run_shows_it():
    styles = """<w:style w:styleId="Base"><w:rPr><w:vanish/></w:rPr></w:style>
        <w:style w:styleId="Mark"><w:basedOn w:val="Base"/></w:style>"""
    hidden, shown = '<w:rStyle w:val="Mark"/>', '<w:rStyle w:val="Mark"/><w:vanish w:val="0"/>'
    assert lines(paragraph(run("777", hidden), run("גלוי", shown)), styles=styles) == ["גלוי"]


def test_hebrew_goes_by_its_own_size():
    assert lines(paragraph(run("גלוי", '<w:sz w:val="2"/>'), run("סמוי", '<w:szCs w:val="2"/>'))) == ["גלוי"]


def test_a_note_goes_with_its_deleted_mark_and_one_with_no_mark_comes_last():
    notes = "".join(
        f'<w:footnote w:id="{n}">{paragraph(text)}</w:footnote>' for n, text in [(1, "נמחקה"), (2, "יתומה")]
    )
    body = paragraph("פתיחה", '<w:del><w:r><w:footnoteReference w:id="1"/></w:r></w:del>')
    assert lines(body, footnotes=notes) == ["פתיחה", "יתומה"]


def test_a_hidden_space_still_parts_two_words():
    assert lines(paragraph("הערר", run(" 777", '<w:color w:val="FFFFFF"/>'), "נדחה")) == ["הערר נדחה"]


@pytest.mark.parametrize(
    "data",
    [
        docx(paragraph("ראשונה") + paragraph("שנייה"), cut=40),
        docx(paragraph("כך נפסק", '<w:r><w:footnoteReference w:id="2"/></w:r>'), footnotes=""),
        docx(paragraph("כך נפסק"), footnotes="<w:footnote>"),
    ],
    ids=["cut off", "a lost note", "broken notes"],
)
def test_a_document_that_lacks_a_part_is_refused(data):
    with pytest.raises(InputError, match="damaged"):
        read_bytes("a.docx", data)


@pytest.mark.parametrize(("side", "is_noted"), [(7_000_000, True), (1_000_000, False)], ids=["a page", "a signature"])
def test_a_picture_that_may_be_a_scanned_page_leaves_a_note(side, is_noted):
    drawn = "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"
    inline = f'<inline xmlns="{drawn}"><extent cx="{side}" cy="{side}"/><blip/></inline>'
    picture = f"<w:r><w:drawing>{inline}</w:drawing></w:r>"
    assert bool(gap_warning("\n".join(lines(paragraph("פתיחה", picture))))) == is_noted


def test_a_part_in_another_format_is_not_passed_over():
    with pytest.raises(InputError, match="save it again"):
        lines(paragraph("פתיחה") + "<w:altChunk/>")
