"""The three standings of a rule statement, from the card to the exports. Every rule here is fictional."""

import csv
import io
import re
from datetime import UTC, datetime, timedelta
from importlib import import_module
from unittest.mock import Mock
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import connection
from django.utils import translation

from halachot.models import Halacha
from halachot.services.audit.events import event_for
from halachot.services.card.decisions import Rewording
from halachot.services.card.undo import last_action, undo
from halachot.services.card.versions import versions_of
from halachot.services.exports.files import WRITERS
from halachot.services.exports.rows import export
from halachot.services.intake.tables import import_rows
from halachot.services.queue.bulk import decide_all
from halachot.services.records.creation import add_halacha as add_by_hand
from halachot.tables import Row
from tests.halachot.workbench.pages import HOSTILE, QUEUE, card, press, text
from tests.library import (
    CASE,
    OBJECTOR,
    ROOF,
    add_halacha,
    add_precedent,
    add_ruling,
    add_sources,
    decide,
    follows,
    fresh,
    rebuild,
)

PARAPHRASE = "את ההיטל על זכויות הבנייה שעל הגג משלמים רק בעת הוצאת היתר בנייה"
NOON = datetime(2025, 1, 1, 12, tzinfo=UTC)
REVERSAL = ROOF.replace("ישולם רק", "לא ישולם")


@pytest.fixture
def precedent(db):
    return add_precedent()


def corroborated(rule):
    halacha = add_halacha(rule, ROOF, external_id="roof")
    add_sources(2)
    rebuild()
    return fresh(halacha)


def written(suffix, halacha):
    file = io.BytesIO()
    WRITERS[suffix]([halacha.pk], file)
    return file


@pytest.mark.parametrize(
    ("rule", "status", "standing"),
    [
        (f"{ROOF}.", "approved", "confirmed"),
        (PARAPHRASE, "approved", "unchecked"),
        (REVERSAL, "pending_review", "faulty"),
    ],
)
def test_sources_confirm_no_wording_and_approve_none_that_is_at_fault(precedent, rule, status, standing):
    [record] = export([corroborated(rule).pk])
    assert (record["review_status"], record["wording_standing"]) == (status, standing)
    assert record["wording_confirmed"] is (standing == "confirmed")


def test_the_quote_leads_on_the_card_in_the_queue_and_in_search(desk, precedent):
    halacha = corroborated(PARAPHRASE)
    assert re.search(f'class="rule"[^>]*>{ROOF}<', desk.get(card(halacha)).text)
    queue = text(desk.get(f"{QUEUE}?tab=approved"))
    assert f"{ROOF}Summary unchecked" in queue
    assert PARAPHRASE not in queue
    found = text(desk.get("/admin/search/", {"q": "גג"}))
    assert found.index(ROOF) < found.index(f"Unchecked summary: {PARAPHRASE}")


def test_every_export_says_that_the_summary_is_unchecked(precedent):
    halacha = corroborated(PARAPHRASE)
    with translation.override("en"):
        [row] = csv.DictReader(io.StringIO(written("csv", halacha).getvalue().decode("utf-8-sig")))
        document = ZipFile(written("docx", halacha)).read("word/document.xml").decode()
    assert (row["Wording confirmed"], "rely on the quote" in row["Warnings"]) == ("No", True)
    assert document.index(ROOF) < document.index("Unchecked summary") < document.index(PARAPHRASE)


@pytest.mark.parametrize(("action", "rule"), [("confirm_wording", PARAPHRASE), ("use_quote", ROOF)])
def test_one_key_confirms_or_replaces_the_summary_and_one_takes_it_back(desk, chair, precedent, action, rule):
    halacha = corroborated(PARAPHRASE)
    page = press(desk, desk.get(card(halacha, "?tab=approved")), action)
    after = page.context["halacha"]
    assert (after, after.standing, after.rule_statement, after.automatic) == (halacha, "confirmed", rule, True)
    assert 'data-key="KeyW"' not in page.text
    undo(last_action(chair).event.pk, chair)
    after = fresh(halacha)
    assert (after.standing, after.rule_statement, after.review_status) == ("unchecked", PARAPHRASE, "approved")


def test_the_card_marks_the_difference_and_keeps_it_text(desk, precedent):
    page = desk.get(card(add_halacha(f"{REVERSAL} {HOSTILE}", ROOF)))
    assert {"לא", "רק"} <= set(re.findall('<mark class="cue">(.*?)</mark>', page.text))
    assert "<img src=x" not in page.text


def test_confirming_a_flagged_wording_frees_its_approval_and_undo_takes_back_both(chair, precedent):
    halacha = corroborated(REVERSAL)
    event = decide(halacha, "confirm_wording", chair)
    assert (fresh(halacha).review_status, fresh(halacha).automatic) == ("approved", True)
    undo(event.pk, chair)
    assert (fresh(halacha).review_status, fresh(halacha).standing) == ("pending_review", "faulty")


def test_her_approval_on_the_card_confirms_but_not_in_bulk_or_by_import(chair, precedent):
    on_card, in_bulk = add_halacha(PARAPHRASE, ROOF), add_halacha(f"{PARAPHRASE} לגג", ROOF)
    imported = add_halacha(f"{PARAPHRASE} בגג", ROOF, status="approved")
    decide(on_card, "approve", chair)
    assert decide_all("approve", versions_of([in_bulk.pk]), chair).decided == [in_bulk.pk]
    assert [fresh(one).wording_confirmed for one in (on_card, in_bulk, imported)] == [True, False, False]


def test_a_wording_that_she_writes_is_confirmed_and_a_change_of_tags_confirms_nothing(chair, precedent):
    halacha = add_halacha(PARAPHRASE, ROOF)
    decide(halacha, "edit", chair, draft=Rewording(PARAPHRASE, ROOF, tags=["גג"]))
    assert not fresh(halacha).wording_confirmed
    decide(halacha, "edit", chair, draft=Rewording(f"{PARAPHRASE} לגג", ROOF))
    assert fresh(halacha).confirmed_by == add_by_hand(precedent, PARAPHRASE, ROOF, chair).confirmed_by == chair.username


def test_no_import_rewords_what_she_confirmed(chair, precedent):
    halacha = add_halacha(PARAPHRASE, ROOF, external_id="roof")
    decide(halacha, "confirm_wording", chair)
    [receipt] = import_rows([Row(1, "roof", CASE, REVERSAL, ROOF)], "test")
    assert receipt.error
    assert Halacha.objects.get().rule_statement == PARAPHRASE


def test_an_upgrade_confirms_what_she_approved_on_a_card_but_not_in_bulk(chair, precedent):
    in_bulk = [add_halacha(f"{PARAPHRASE} {word}", ROOF) for word in ("לגג", "בגג")]
    on_card, own_words, untouched = add_halacha(PARAPHRASE, ROOF), add_halacha(), add_halacha(REVERSAL, ROOF)
    for halacha, seconds in zip([*in_bulk, on_card], (0, 0.1, 20), strict=True):
        at = NOON + timedelta(seconds=seconds)
        event_for(halacha, "approve", "pending_review", actor=chair, actor_name=chair.username, created_at=at).save()
    Halacha.objects.update(in_own_words=False)
    import_module("halachot.migrations.0013_wording_standings").give_standings(apps, Mock(connection=connection))
    confirmed = [fresh(one).wording_confirmed for one in (*in_bulk, on_card, own_words, untouched)]
    assert confirmed == [False, False, True, True, False]


def test_a_quote_that_joins_two_rules_waits_until_each_has_its_sources(desk):
    joined = f"{ROOF}, וכן {OBJECTOR}"
    add_ruling(CASE, f"{joined}.", date="3.3.2015", parties=("צבעוני", "הוועדה המקומית גני רותם"))
    halacha = add_halacha(joined)
    add_sources(2)
    add_sources(1, OBJECTOR, first=3)
    rebuild()
    assert (fresh(halacha).review_status, fresh(halacha).assessment.sources) == ("pending_review", 1)
    assert "each needs sources of its own" in text(desk.get(card(halacha)))
    add_sources(1, joined, first=4)
    rebuild()
    assert fresh(halacha).reviewer == "corroborated (2 judicial citations ≥ 2)"


def test_the_card_shows_a_rule_that_was_stated_beside_its_citation(desk, precedent):
    halacha = add_halacha(OBJECTOR)
    add_ruling('עמ"נ 80001-01-19', follows(), f"{OBJECTOR}.")
    assert f"The rule is stated beside the citation: {OBJECTOR}" in text(desk.get(card(halacha)))


def test_a_source_that_shares_its_judge_is_marked_and_counts(desk, precedent):
    halacha = add_halacha()
    _, other = add_sources(2)
    other.panel = "השופט מ' אחר"
    other.save()
    rebuild()
    [record] = export([halacha.pk])
    assert [(link["same_judge"], link["counted"]) for link in record["links"]] == [(True, True), (False, True)]
    assert [link["same_judge"] for link in halacha.events.latest("pk").snapshot["links"]] == [True, False]
    assert text(desk.get(card(halacha))).count("Same judge") == 1
