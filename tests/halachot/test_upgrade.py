"""A rebuild reads again what an older reader read, and matches again what an older matcher matched."""

import pytest

from citations import treatment
from citations.models import CaseLaw, Citation
from citations.terms import Treatment
from halachot import matching
from halachot.models import Alert, Link
from halachot.services.card import corrections
from halachot.services.card.versions import version_of
from halachot.services.cases.corrections import correct_citation
from halachot.services.rulings.editing import edit_details
from tests.library import CITE, add_halacha, add_precedent, add_ruling, add_sources, contents, fresh, rebuild


@pytest.fixture
def halacha(db):
    add_precedent()
    add_sources(2)
    halacha = add_halacha()
    rebuild()
    return halacha


def upgrade(monkeypatch, change):
    read = treatment.read_treatments
    monkeypatch.setattr(treatment, "read_treatments", lambda document: change(read(document)))
    CaseLaw.objects.update(reader_version="0.0")


def neutral(mentions):
    for mention in mentions:
        mention.treatment = Treatment.MENTIONED
    return mentions


def test_the_same_reading_changes_no_row(halacha, monkeypatch):
    before = contents()
    upgrade(monkeypatch, list)
    rebuild()
    assert contents() == before


def test_an_approval_that_the_new_reader_does_not_support_raises_an_alert(halacha, monkeypatch):
    upgrade(monkeypatch, neutral)
    before = contents()
    rebuild(dry_run=True)
    assert contents() == before
    rebuild()
    assert (fresh(halacha).review_status, fresh(halacha).assessment.sources) == ("approved", 0)
    assert Alert.objects.get().kind == "basis_lost"


def test_a_correction_outlives_the_citation_that_it_was_made_on(halacha, chair, monkeypatch):
    link = halacha.links.first()
    corrections.correct_treatment(link.pk, "questioned", chair, version_of(halacha.pk))
    upgrade(monkeypatch, lambda mentions: [])
    rebuild()
    assert not Citation.objects.in_text().exists()
    assert list(halacha.links.values_list("pk", "treatment")) == [(link.pk, "questioned")]


def test_a_new_matcher_matches_again(halacha, monkeypatch):
    monkeypatch.setattr(matching, "VERSION", matching.VERSION + 1)
    rebuild()
    assert set(Link.objects.values_list("matcher_version", flat=True)) == {matching.VERSION}


UNREAD = f"ההלכה שנקבעה ב{CITE} זרזופה."  # a verdict in a word that no reader knows


def routine(mentions):
    for mention in mentions:
        mention.unread = None
    return mentions


@pytest.mark.parametrize("change", [routine, lambda mentions: []])
def test_an_overruling_that_she_found_on_a_cases_page_outlives_a_reader_that_misses_it(chair, monkeypatch, change):
    correct_citation(add_ruling('בר"ם 9001/20', UNREAD).citations.get().pk, "overruled", chair, 0)
    with monkeypatch.context() as patch:
        upgrade(patch, change)
        rebuild()
    add_precedent()
    add_sources(2)
    halacha = add_halacha()
    rebuild()
    assert (fresh(halacha).review_status, fresh(halacha).assessment.state) == ("pending_review", "uncertain")


def test_an_edit_approves_nothing_on_what_an_older_reader_read(staff):
    add_precedent()
    halacha = add_halacha()
    rebuild()
    source, _ = add_sources(2)
    add_ruling('בר"ם 9001/20', UNREAD)
    Citation.objects.update(unread="")
    CaseLaw.objects.update(reader_version="0.0")
    edit_details(source.pk, {"panel": "פלונית"}, staff)
    rebuild()
    assert (fresh(halacha).review_status, fresh(halacha).assessment.state) == ("pending_review", "unread")
