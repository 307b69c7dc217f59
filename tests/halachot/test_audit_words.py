"""The log speaks the reader's language, and shows each event in the wording of its moment."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from halachot.models import TableUpload
from halachot.services.card.decisions import Rewording
from tests import library as lib

LOG = "/admin/halachot/reviewevent/"
CODES = re.compile("corroborat|flagged|imported|rule_statement|pending_review")


@pytest.fixture
def hebrew(client, auditor):
    client.force_login(auditor)
    return client


@pytest.fixture
def halacha(db):
    lib.add_precedent()
    return lib.add_halacha()


@pytest.fixture
def demoted(halacha):
    """Beside one that stays approved by corroboration."""
    lib.add_halacha(lib.OBJECTOR)
    lib.add_sources(2)
    lib.add_sources(2, lib.OBJECTOR, first=3)
    lib.rebuild()
    lib.add_ruling('עע"ם 7600/20', lib.overrules())
    lib.rebuild()


def test_an_approval_is_listed_with_the_wording_that_was_approved(halacha, chair, browse):
    approval = lib.decide(halacha, "approve", chair)
    lib.decide(halacha, "edit", chair, draft=Rewording("נוסח חדש", lib.ROOF))
    for page in (browse.get(LOG, {"action": "approve"}), browse.get(f"{LOG}{approval.pk}/change/")):
        assert (lib.ROOF in page.text, "נוסח חדש" in page.text, "Reworded since" in page.text) == (True, False, True)


@pytest.mark.parametrize("actor", ["אוטומטי", "corroboration"])
def test_events_are_found_by_the_actor_that_the_log_shows(demoted, hebrew, actor):
    events = hebrew.get(LOG, {"actor": actor}).context["events"]
    assert [event.action for event in events] == ["demote", "auto_approve", "auto_approve"]


def test_hebrew_exports_hold_no_english_codes_and_json_lines_keep_them(demoted, hebrew):
    def download(address):
        return hebrew.get(address).getvalue().decode()

    halachot = f"{reverse('admin:export_halachot')}?tab=all&format="
    assert not CODES.search(download(f"{LOG}export/") + download(f"{halachot}csv"))
    assert "corroborated (2 judicial citations ≥ 2)" in download(f"{halachot}jsonl")


def test_a_bad_row_names_its_column_and_choices_in_hebrew(hebrew, staff):
    message = 'The column %(column)s holds "%(value)s". Use one of: %(choices)s.'
    bad = [2, message, {"column": "rule_statement", "value": "?", "choices": "pending_review, approved"}]
    table = TableUpload.objects.create(name="t.csv", actor=staff, dry_run=True, packed=b"", bad_rows=[bad])
    [(_, sentence)] = table.explained_rows
    assert not re.search("[a-z]", sentence)


def test_the_list_of_citations_numbers_its_rows(halacha, hebrew):
    [source] = lib.add_sources(1)
    first_cell = re.search(r'<th class="field-\w*number">(.*?)</th>', hebrew.get("/admin/citations/citation/").text)
    assert strip_tags(first_cell[1]) == str(source.citations.get().pk)
