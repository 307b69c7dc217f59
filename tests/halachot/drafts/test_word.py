import io
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from lxml import etree

from citations.readers import read_bytes
from halachot.drafts.word import with_comments
from halachot.services.drafts.check import check_draft
from tests.halachot.drafts.documents import W, docx, paragraph, run
from tests.library import CITE, OBJECTOR, ROOF, add_halacha, add_precedent, follows

pytestmark = pytest.mark.django_db
BY = 'w:author="העוזרת" w:date="2025-01-01T00:00:00Z"'
REVISED = docx(
    paragraph(
        '<w:commentRangeStart w:id="1"/>',
        run(f'הלכה היא כי {ROOF} (ראו: בר"ם 70'),
        '<w:commentRangeEnd w:id="1"/><w:r><w:commentReference w:id="1"/></w:r>',
        run("01/14 "),
        run("צבעוני", "<w:b/>"),
        run(" נ' הוועדה המקומית גני רותם). כך גם ע\"א 11/20.", f'<w:rPrChange w:id="2" {BY}><w:rPr/></w:rPrChange>'),
    ),
    paragraph(
        f'<w:del w:id="3" {BY}><w:r><w:delText>ראו ע"א 22/20.</w:delText></w:r></w:del>',
        f'<w:ins w:id="4" {BY}>' + run('ראו ע"א 33/20, וכן ע"א 44/20.') + "</w:ins>",
    ),
    paragraph(run(f"{OBJECTOR}."), '<w:r><w:footnoteReference w:id="2"/></w:r>'),
    '<w:tbl><w:tr><w:tc><w:p><w:r><w:t>ראו</w:t><w:tab/><w:t>עת"מ 80001</w:t><w:noBreakHyphen/><w:t>01-19</w:t>'
    "<w:br/><w:t>סוף</w:t></w:r></w:p></w:tc></w:tr></w:tbl>",
    footnotes=f'<w:footnote w:id="2">{paragraph(run("עניין צבעוני."))}</w:footnote>',
    comments=f'<w:comment w:id="1" {BY}>{paragraph(run("לבדוק"))}</w:comment>',
)


def commented(data):
    return with_comments(data, check_draft(read_bytes("draft.docx", data)), str)


def parts(data):
    archive = ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def name(element):
    return etree.QName(element).localname


def content(data):
    """Each character or other child of a run, with its formatting and all that encloses it."""
    found = []
    for element in etree.fromstring(parts(data)["word/document.xml"]).iter(f"{{{W}}}r"):
        style = [name(one) for one in element.iterfind(f"{{{W}}}rPr//*")]
        around = [(name(one), dict(one.attrib)) for one in element.iterancestors()]
        for child in element:
            if name(child) not in ("rPr", "commentReference"):
                found += [(name(child), letter, style, around) for letter in child.text or " "]
    return found


def comments(data):
    """The words under each comment, and its lines."""
    under, opened = {}, set()
    for element in etree.fromstring(parts(data)["word/document.xml"]).iter():
        number = element.get(f"{{{W}}}id")
        opened ^= {number} if name(element).startswith("commentRange") else set()
        for one in opened:
            under[one] = under.get(one, "") + ("¹" if name(element) == "footnoteReference" else element.text or "")
    assert not opened
    return [
        (under[one.get(f"{{{W}}}id")], list(one.itertext()))
        for one in etree.fromstring(parts(data)["word/comments.xml"])
    ]


def test_each_citation_gets_a_comment_beside_those_already_there():
    add_precedent()
    add_halacha(status="approved")
    add_halacha(OBJECTOR, status="rejected")
    theirs, *ours = comments(commented(REVISED))
    assert theirs == comments(REVISED)[0]
    assert [(under, lines[1].partition(":")[0]) for under, lines in ours] == [
        (CITE, "In order"),
        ('ע"א 11/20', "Unknown ruling"),
        ('ע"א 33/20', "Unknown ruling"),
        ('ע"א 44/20', "Unknown ruling"),
        ("¹", "Rejected halacha"),
        ('עת"מ 8000101-19', "Unknown ruling"),
    ]


def test_nothing_else_changes():
    copy = commented(REVISED)
    assert content(copy) == content(REVISED)
    assert read_bytes("copy.docx", copy) == read_bytes("draft.docx", REVISED)
    assert {key for key, data in parts(copy).items() if data != parts(REVISED)[key]} == {
        "word/document.xml",
        "word/comments.xml",
    }
    numbers = etree.fromstring(parts(copy)["word/document.xml"]).xpath(
        "(//w:rPrChange | //w:ins | //w:del | //w:commentReference)/@w:id", namespaces={"w": W}
    )
    assert len(numbers) == len(set(numbers))


def test_repeated_paragraphs_each_get_their_own_comment():
    copy = commented(docx(*[paragraph(run(follows()))] * 3))
    body = etree.fromstring(parts(copy)["word/document.xml"])[0]
    assert [len(one.findall(f"{{{W}}}commentRangeStart")) for one in body] == [1, 1, 1]


def test_a_list_of_dockets_gets_a_comment_for_each():
    data = docx(paragraph(run("ראו ע\"א 1188/92, 1234/92 זמורה נ' חלמיש.")))
    first, second = comments(commented(data))
    assert "1188/92" in first[0]
    assert "1234/92" in second[0]
    assert content(commented(data)) == content(data)


def test_the_command_writes_a_copy_with_a_new_part_of_hebrew_comments(tmp_path):
    draft, copy = tmp_path / "draft.docx", tmp_path / "copy.docx"
    draft.write_bytes(docx(paragraph(run(follows()))))
    call_command("check_draft", draft, "--docx", copy)
    [(under, lines)] = comments(copy.read_bytes())
    assert under == CITE
    assert "Unknown" not in lines[1]
    assert b'PartName="/word/comments.xml"' in parts(copy.read_bytes())["[Content_Types].xml"]
    assert b'Target="comments.xml"' in parts(copy.read_bytes())["word/_rels/document.xml.rels"]
