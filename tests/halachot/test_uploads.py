import io
from datetime import date, timedelta
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.db import OperationalError
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from citations.models import CaseLaw, ImportBatch, IncomingContent, IncomingFile
from citations.readers import limits
from citations.services import jobs
from citations.services.intake import importing, originals, waiting_files
from citations.services.intake.batches import open_batches
from halachot.services.intake import imports
from halachot.services.intake import upload as uploads
from tests.citations.readers.drawing import FULL_PAGE_IMAGE, line, pdf
from tests.library import CASE, add_halacha, add_precedent, follows, fresh, overrules, rebuild, ruling_text
from tests.uploading import source, states, upload, upload_of, work

pytestmark = pytest.mark.django_db

NO_DOCKET = f"החלטה\n1. לפנינו ערר על שומה.\n2. {follows()}"
CAPTION = line("בבית המשפט העליון", 750) + line(CASE, 700) + line("פסק דין", 650)
PARTLY_SCANNED = pdf(CAPTION, FULL_PAGE_IMAGE, line("הבקשה נדחית.", 700))


@pytest.fixture
def halacha():
    add_precedent()
    return add_halacha()


def page_of(browse, batch):
    return browse.get(reverse("admin:citations_importbatch_change", args=[batch.pk])).text


def test_an_upload_is_imported_and_its_precedents_are_rebuilt(browse, halacha):
    answer = browse.post(reverse("admin:upload_rulings"), {"files": [source(1), source(2)], "own": "on"}, follow=True)
    assert ("Waiting to be read" in answer.text, "No worker is running" in answer.text) == (True, True)
    work()
    batch = ImportBatch.objects.get()
    assert states(batch) == ["added", "added"]
    assert fresh(halacha).review_status == "approved"
    assert all(file.ruling.is_own for file in batch.files.all())
    assert "The import has ended" in page_of(browse, batch)
    assert not IncomingContent.objects.exists()


def test_the_notice_of_no_worker_goes_when_one_runs(browse):
    jobs.beat("test")
    assert "No worker is running" not in browse.get(reverse("admin:upload_rulings")).text


def test_each_bad_file_costs_only_itself_and_says_why(browse, staff, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 5000)
    archive = io.BytesIO()
    with ZipFile(archive, "w") as packed:
        packed.writestr("folder/bad.pdf", "not a PDF")
        packed.writestr("folder/good.txt", source(1).read())
    files = {"a.zip": archive.getvalue(), "b.zip": "cut", "large.txt": "א" * 5000, "<b>.exe": "x", "Thumbs.db": "x"}
    batch = upload(staff, *(upload_of(*each) for each in files.items()), source(2), source(2))
    work()
    assert states(batch) == ["failed", "added", "failed", "failed", "failed", "added", "unchanged"]
    page = page_of(browse, batch)
    assert all(words in page for words in ("damaged", "larger than the limit", "type of file", "&lt;b&gt;.exe"))


def test_a_file_that_cannot_be_stored_costs_only_itself(staff, monkeypatch):
    store = waiting_files.store
    monkeypatch.setattr(waiting_files, "store", lambda files, *rest: store(files, *rest) if sound(files) else 1 / 0)

    def sound(files):
        return all(file.name != "2.txt" for file in files)

    batch = upload(staff, source(1), source(2), source(3))
    work()
    assert states(batch) == ["added", "failed", "added"]
    assert not open_batches().exists()


def test_a_file_that_keeps_stopping_the_worker_costs_only_itself(staff, monkeypatch):
    analyse = importing.analyse_files

    def die_on_the_second(files):
        if any(file.name == "2.txt" for file in files):
            raise SystemExit
        return analyse(files)

    monkeypatch.setattr(importing, "analyse_files", die_on_the_second)
    batch = upload(staff, source(1), source(2), source(3))
    for _ in range(3):
        with pytest.raises(SystemExit):
            work()
        jobs.recover()
    work()
    assert states(batch) == ["added", "failed", "added"]
    assert not open_batches().exists()


def test_a_file_whose_job_was_given_up_does_not_keep_its_batch_open(staff, monkeypatch):
    def lose_the_database(*arguments, **options):
        raise OperationalError

    batch = upload(staff, source(1))
    imports.conclude_orphaned()
    assert states(batch) == ["queued"]
    with monkeypatch.context() as patch:
        patch.setattr(waiting_files, "import_incoming", lose_the_database)
        for _ in range(jobs.MOST_ATTEMPTS):
            with pytest.raises(OperationalError):
                work()
            jobs.release("test")
        work()
    imports.conclude_orphaned()
    assert states(batch) == ["failed"]
    assert not open_batches().exists()


def test_nothing_is_approved_from_half_an_upload_and_the_rest_can_follow(browse, staff, halacha):
    batch = upload(staff, source(1), source(2), finish=False)
    work()
    imports.conclude_orphaned()
    rebuild()
    assert fresh(halacha).review_status == "pending_review"
    assert "Upload the rest" in page_of(browse, batch)
    negative = upload_of("3.txt", ruling_text('עע"ם 7600/20', overrules()))
    browse.post(reverse("admin:upload_rulings"), {"files": negative, "batch": batch.pk})
    work()
    assert (states(batch), open_batches().exists()) == (["added"] * 3, False)
    assert not halacha.events.filter(action="auto_approve").exists()


def test_an_upload_that_a_person_ended_says_so_and_takes_no_more_files(browse, staff, halacha):
    batch = upload(staff, source(1), finish=False)
    work()
    imports.end_import(batch, staff)
    assert "was cut short" in page_of(browse, batch)
    assert browse.post(reverse("admin:add_to_upload", args=[batch.pk]), {"files": source(3)}).status_code == 409


def test_a_killed_command_holds_approvals_however_long_ago_and_the_rebuild_says_so(staff, halacha):
    ImportBatch.objects.create(actor_name="test", paths=["file:///rulings"])
    ImportBatch.objects.update(started_at=timezone.now() - timedelta(days=90))
    upload(staff, source(1), source(2))
    work()
    imports.conclude_orphaned()
    call_command("corroboration_rebuild", stdout=io.StringIO(), stderr=(warnings := io.StringIO()))
    assert fresh(halacha).review_status == "pending_review"
    assert "has not ended, so nothing is approved" in warnings.getvalue()


def test_a_person_ends_an_upload_only_once_its_files_are_read(browse, staff, halacha):
    batch = upload(staff, source(1), source(2), finish=False)
    end = reverse("admin:end_import", args=[batch.pk])
    assert "still has files" in browse.post(end, follow=True).text
    work()
    browse.post(end)
    work()
    assert fresh(halacha).review_status == "approved"


def test_a_ruling_with_no_docket_waits_for_its_details(browse, staff, halacha):
    batch = upload(staff, source(1), upload_of("a.txt", NO_DOCKET))
    work()
    assert (states(batch), open_batches().exists()) == (["added", "waiting"], False)
    assert "לפנינו ערר על שומה" in browse.get(reverse("admin:waiting_files")).text
    form = reverse("admin:give_details", args=[batch.files.get(state="waiting").pk])
    assert "not a citation" in browse.post(form, {"citation": "ערר ראשון"}).text
    details = {"citation": "ערר (חיפה) 9001/21", "date": "2.3.22", "parties": "פלוני נ' אלמוני"}
    browse.post(form, details)
    assert "no longer waiting" in browse.post(form, details).text
    work()
    ruling = CaseLaw.objects.get(key="ערר(חיפה)|9001-21")
    assert (ruling.date, ruling.parties) == (date(2022, 3, 2), "פלוני נ' אלמוני")
    assert originals.path_of(ruling.originals.get().sha256).read_text(encoding="utf-8") == NO_DOCKET
    assert fresh(halacha).review_status == "approved"


def test_a_waiting_file_can_be_set_aside(browse, staff):
    batch = upload(staff, upload_of("a.txt", NO_DOCKET))
    work()
    browse.post(reverse("admin:give_details", args=[batch.files.get().pk]), {"discard": ""})
    assert "Set aside by staff" in page_of(browse, batch)
    assert not IncomingContent.objects.exists()


def test_pages_that_were_not_read_are_named_in_the_browser_and_by_the_command(browse, staff, tmp_path, capsys):
    batch = upload(staff, upload_of("a.pdf", PARTLY_SCANNED))
    work()
    assert states(batch) == ["added"]
    assert "were not read: 2." in page_of(browse, batch)
    (tmp_path / "a.pdf").write_bytes(PARTLY_SCANNED)
    call_command("import_rulings", tmp_path)
    assert "were not read: 2." in capsys.readouterr().err


def test_too_many_files_in_one_request_are_refused_with_the_limit(browse, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = 1
    answer = browse.post(reverse("admin:upload_rulings"), {"files": [source(1), source(2)]}, follow=True)
    assert "the limit is 1 files" in answer.text
    assert not IncomingFile.objects.exists()


def test_an_upload_needs_its_token(staff):
    client = Client(enforce_csrf_checks=True)
    client.force_login(staff)
    assert client.post(reverse("admin:upload_rulings"), {"files": source(1)}).status_code == 403


def test_an_auditor_reads_the_imports_and_changes_nothing(client, auditor, staff):
    batch = uploads.start_upload(staff)
    client.force_login(auditor)
    lists = ["citations_importbatch", "citations_missingruling", "halachot_tableupload", "halachot_pointeranswer"]
    assert {client.get(reverse(f"admin:{name}_changelist")).status_code for name in lists} == {200}
    assert client.get(reverse("admin:citations_importbatch_change", args=[batch.pk])).status_code == 200
    plain = (
        "upload_rulings start_upload waiting_files start_rebuild upload_halachot add_missing_ruling mark_unobtainable"
    )
    numbered = "add_to_upload finish_upload end_import give_details propose_for_import rebuild_ruling"
    numbered += " import_tried_table pointer_lines ask_model propose_halachot"
    addresses = [reverse(f"admin:{name}") for name in plain.split()]
    addresses += [reverse(f"admin:{name}", args=[batch.pk]) for name in numbered.split()]
    assert {client.post(address).status_code for address in addresses} == {403}
