"""What a ruling that was read by OCR may do, before and after a person compares it with the scan."""

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError, call_command
from django.urls import reverse

from citations.errors import InputError
from citations.models import CaseLaw
from citations.readers import Reading
from citations.services.intake import originals
from halachot.services.drafts.check import check_draft
from halachot.services.exports.rows import export, warnings_of
from halachot.services.rulings import scan
from halachot.services.rulings.editing import edit_details
from tests import library as lib
from tests.citations.readers.drawing import line, pdf
from tests.citations.readers.test_formats import FIXTURES
from tests.scanning import add_scanned, needs_tesseract
from tests.uploading import states, upload, upload_of, work

pytestmark = pytest.mark.django_db

WRONG_DIGITS = pdf(line("בית המשפט המחוזי בחיפה", 750) + line('עת"מ 43443-50-11', 700) + line("פסק דין", 650))


@pytest.fixture
def halacha():
    lib.add_precedent()
    return lib.add_halacha()


def confirm(ruling, actor, which=slice(None)):
    for part in scan.parts_of(CaseLaw.objects.get(pk=ruling.pk))[which]:
        scan.confirm(ruling.pk, part.name, part.version, actor)


def scanned_source():
    lib.add_sources(1)
    source = add_scanned(lib.ruling_text('עמ"נ 80007-01-19', lib.follows()))
    lib.rebuild()
    return source


def scanned_precedent():
    parties = ("צבעוני", "הוועדה המקומית גני רותם")
    text = lib.ruling_text(lib.CASE, f"הכלל הוא כי {lib.ROOF}.", date="3.3.2015", parties=parties)
    return add_scanned(text), lib.add_halacha()


@pytest.mark.parametrize("first", [slice(1), slice(1, None)], ids=["details", "passage"])
def test_it_is_a_source_only_once_its_details_and_its_passage_are_both_confirmed(halacha, staff, first):
    source = scanned_source()
    confirm(source, staff, first)
    assert halacha.links.get(citation__citing=source).reason == "ocr_unconfirmed"
    assert lib.fresh(halacha).review_status == "pending_review"
    confirm(source, staff)
    assert lib.fresh(halacha).review_status == "approved"


def test_its_own_halacha_waits_until_its_quote_is_confirmed(staff):
    ruling, halacha = scanned_precedent()
    lib.add_sources(2)
    lib.rebuild()
    confirm(ruling, staff, slice(1))
    assert lib.fresh(halacha).review_status == "pending_review"
    assert {"code": "ocr_unconfirmed"} in lib.fresh(halacha).assessment.reasons
    confirm(ruling, staff)
    assert lib.fresh(halacha).review_status == "approved"


def test_its_overruling_alerts_and_demotes_only_once_confirmed(halacha, staff):
    lib.add_sources(2)
    lib.rebuild()
    overruling = add_scanned(lib.ruling_text('דנ"מ 7500/21', lib.overrules(), date="1.6.2022"))
    lib.rebuild()
    assert lib.fresh(halacha).review_status == "approved"
    assert [alert.kind for alert in halacha.alerts.all()] == ["possibly_overruled"]
    confirm(overruling, staff)
    assert lib.fresh(halacha).review_status == "pending_review"


def test_its_reversal_on_appeal_is_uncertain_until_confirmed(staff):
    case = 'עמ"נ 80003-01-14'
    lib.add_precedent(case)
    halacha = lib.add_halacha(case=case)
    head = f"ערעור על פסק דינו של בית המשפט המחוזי בחיפה ב{case} מיום 3.3.2015"
    parties = ("צבעוני", "הוועדה המקומית גני רותם")
    text = lib.ruling_text(
        'עע"מ 7600/15', "הערעור מתקבל, ופסק דינו של בית המשפט המחוזי מבוטל.", head=head, parties=parties
    )
    appeal = add_scanned(text)
    lib.rebuild()
    assert lib.fresh(halacha).assessment.state == "uncertain"
    confirm(appeal, staff)
    assert lib.fresh(halacha).assessment.state == "overruled"


def test_a_reversal_does_not_reach_for_certain_through_a_stage_that_was_read_by_ocr():
    lower, middle = 'עמ"נ 80003-01-14', 'עע"מ 7600/15'
    parties = ("צבעוני", "הוועדה המקומית גני רותם")
    lib.add_precedent(lower)
    halacha = lib.add_halacha(case=lower)
    head = f"ערעור על פסק דינו של בית המשפט המחוזי בחיפה ב{lower} מיום 3.3.2015"
    add_scanned(lib.ruling_text(middle, "הערעור נדחה.", head=head, parties=parties))
    head = f"דיון נוסף בפסק דינו של בית המשפט העליון ב{middle} מיום 1.6.2020"
    lib.add_ruling('דנ"מ 7700/20', "העתירה מתקבלת, ופסק הדין מבוטל.", head=head, parties=parties, date="1.6.2021")
    lib.rebuild()
    assert lib.fresh(halacha).assessment.state == "uncertain"


def test_a_negative_that_fits_no_stored_ruling_is_offered_for_comparison():
    ruling = add_scanned(lib.ruling_text('דנ"מ 7500/21', lib.overrules(), 'וראו ע"א 7999/10.', date="1.6.2022"))
    assert [str(part.citation) for part in scan.parts_of(ruling)[1:]] == [lib.CASE]


def test_confirmations_survive_a_newer_reader(halacha, staff):
    source = scanned_source()
    confirm(source, staff)
    CaseLaw.objects.filter(pk=source.pk).update(reader_version="0.0", parties="כפי שאושר")
    lib.rebuild(full=True)
    assert lib.fresh(halacha).assessment.sources == 2
    assert CaseLaw.objects.get(pk=source.pk).parties == "כפי שאושר"


def test_only_the_chair_takes_a_confirmation_back_and_the_log_keeps_both(halacha, chair, staff):
    source = scanned_source()
    confirm(source, staff)
    confirm(source, staff)
    with pytest.raises(PermissionDenied):
        scan.withdraw(source.pk, "details", staff)
    scan.withdraw(source.pk, "details", chair)
    logged = source.confirmations.get(part="details")
    assert (logged.author, logged.withdrawn_by) == (staff, chair)
    assert [alert.kind for alert in halacha.alerts.all()] == ["basis_lost"]


def test_details_that_changed_since_they_were_shown_are_not_confirmed(halacha, staff):
    source = scanned_source()
    details = scan.parts_of(source)[0]
    edit_details(source.pk, {"date": "2021-01-01"}, staff)
    with pytest.raises(InputError, match="has changed"):
        scan.confirm(source.pk, details.name, details.version, staff)


def test_nothing_is_confirmed_without_the_picture(halacha, staff):
    source = scanned_source()
    originals.path_of(source.scan.sha256).unlink()
    with pytest.raises(InputError, match="missing"):
        confirm(source, staff)


def test_it_is_marked_on_its_page_the_card_the_lists_and_in_search(browse):
    ruling, halacha = scanned_precedent()
    lib.rebuild()
    addresses = [
        reverse("admin:citations_caselaw_change", args=[ruling.pk]),
        reverse("admin:citations_caselaw_changelist"),
        reverse("admin:halachot_halacha_change", args=[halacha.pk]),
        reverse("admin:halachot_halacha_changelist"),
        reverse("admin:search", query={"q": "זכויות בנייה"}),
    ]
    assert [address for address in addresses if "Read by OCR</span>" not in browse.get(address).text] == []


def test_it_is_marked_in_exports_and_in_the_check_of_a_draft(browse, chair):
    ruling, halacha = scanned_precedent()
    lib.rebuild()
    lib.decide(halacha, "approve", chair)
    [record] = export([halacha.pk])
    assert record["by_ocr"]
    assert any("OCR" in warning for warning in warnings_of(record))
    before = check_draft(lib.follows()).citations[0]
    confirm(ruling, chair)
    after = check_draft(lib.follows()).citations[0]
    assert (before.code, after.code) == ("unreviewed", "ok")
    assert all("OCR" in checked.findings[-1].message(str) for checked in (before, after))


@needs_tesseract
def test_an_uploaded_scan_is_read_by_the_worker(halacha, staff):
    batch = upload(staff, upload_of("scan.png", (FIXTURES / "scan.png").read_bytes()))
    work()
    ruling = batch.files.get().ruling
    assert (ruling.docket.split()[-1], ruling.by_ocr) == ("80001-01-19", True)
    assert halacha.links.get().reason == "ocr_unconfirmed"


def test_a_pdf_whose_docket_cannot_exist_is_held_until_a_person_asks_for_ocr(browse, staff, monkeypatch):
    batch = upload(staff, upload_of("a.pdf", WRONG_DIGITS))
    work()
    assert (states(batch), CaseLaw.objects.count()) == (["needs_ocr"], 0)
    assert "43443-50-11" in browse.get(reverse("admin:citations_importbatch_change", args=[batch.pk])).text
    asked = []
    text = lib.ruling_text('עת"מ 34337-05-11')
    monkeypatch.setattr("citations.readers.read", lambda *call: asked.append(call[2].name) or Reading(text))
    browse.post(reverse("admin:answer_likeness", args=[batch.files.get().pk]), {"answer": "ocr"})
    work()
    assert (asked, states(batch)) == (["ALL"], ["added"])


def test_the_command_says_how_to_read_a_pdf_whose_text_is_wrong(tmp_path, capsys):
    (tmp_path / "a.pdf").write_bytes(WRONG_DIGITS)
    with pytest.raises(CommandError):
        call_command("import_rulings", tmp_path)
    assert "--ocr" in capsys.readouterr().err


@needs_tesseract
def test_the_command_reads_a_pdf_from_its_pictures_when_asked():
    call_command("import_rulings", FIXTURES / "scan.pdf", "--ocr")
    assert CaseLaw.objects.get().by_ocr
