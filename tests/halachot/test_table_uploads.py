import json

import pytest
from django.urls import reverse

from citations.services import jobs
from citations.services.intake.batches import open_batches
from halachot.models import Halacha, TableUpload
from halachot.services.intake import table_uploads
from halachot.tables import read_rows, write_xlsx
from tests.library import CASE, OBJECTOR, ROOF, add_precedent, add_sources, contents
from tests.uploading import upload_of, work

pytestmark = pytest.mark.django_db

HEADER = ["מספר תיק", "נוסח ההלכה", "ציטוט תומך", "סטטוס"]
TABLE = write_xlsx(
    HEADER, [[CASE, ROOF, ROOF, ""], [CASE, OBJECTOR, OBJECTOR, "פורסמה"], ["ידוע", "כלל", "", ""]], rtl=True
)


def send(client, content=TABLE, name="a.xlsx", **buttons):
    answer = client.post(reverse("admin:upload_halachot"), {"file": upload_of(name, content), **buttons})
    work()
    return client.get(answer.url).text


def test_a_dry_run_writes_nothing_and_its_file_can_then_be_imported_once(browse):
    add_precedent()
    add_sources(2)
    before = contents()
    page = send(browse)
    assert ("Only the chair" in page, "not a citation" in page, "Import the good rows" in page) == (True, True, True)
    assert contents() | {"TableUpload": []} == before
    go_on = reverse("admin:import_tried_table", args=[TableUpload.objects.get().pk])
    browse.post(go_on)
    work()
    assert list(Halacha.objects.values_list("rule_statement", "review_status")) == [(ROOF, "approved")]
    assert "no longer kept" in browse.post(go_on, follow=True).text
    assert not open_batches().exists()


def test_the_chair_may_import_a_status(client, chair):
    client.force_login(chair)
    send(client, **{"import": ""})
    assert Halacha.objects.get(rule_statement=OBJECTOR).review_status == "published"


def test_the_dry_run_of_the_chair_lends_staff_none_of_her_rights(chair, staff):
    tried = table_uploads.upload_table(upload_of("a.xlsx", TABLE), chair, dry_run=True)
    work()
    table_uploads.import_tried(tried, staff)
    work()
    assert [halacha.rule_statement for halacha in Halacha.objects.all()] == [ROOF]


def test_a_file_that_is_no_table_says_why_and_opens_no_batch(browse):
    assert "damaged" in send(browse, "words", **{"import": ""})
    assert not open_batches().exists()


def test_a_table_whose_job_was_given_up_says_so(staff):
    table = table_uploads.upload_table(upload_of("a.jsonl", json.dumps({"case": CASE})), staff, dry_run=False)
    table_uploads.fail_orphans()
    assert not TableUpload.objects.get(pk=table.pk).failure
    jobs.pending().update(worker_ids=["gone"] * jobs.MOST_ATTEMPTS)
    work()
    table_uploads.fail_orphans()
    assert TableUpload.objects.get(pk=table.pk).failure == jobs.KEPT_STOPPING


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_template_is_a_table_with_no_rows(browse, kind):
    answer = browse.get(reverse("admin:halachot_template"), {"format": kind})
    assert list(read_rows(answer.filename, answer.getvalue())) == []


def test_the_list_gives_each_uploads_result_and_no_red_cross_for_a_success(browse):
    send(browse, f"case,rule\n{CASE},{ROOF}", "a.csv", **{"import": ""})
    page = browse.get(reverse("admin:halachot_tableupload_changelist")).text
    assert ("New: 1, updated: 0" in page, "badge good" in page, "icon-no" in page) == (True, True, False)
    send(browse, "words", **{"import": ""})
    assert "Not imported" in browse.get(reverse("admin:halachot_tableupload_changelist")).text
