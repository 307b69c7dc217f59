"""Every action says what it changed, on other halachot too."""

import pytest
from django.urls import reverse

from tests.halachot.second_reader.answers import says
from tests.halachot.workbench.pages import QUEUE, card, field, text
from tests.halachot.workbench.test_correcting import send
from tests.library import (
    CITE,
    OBJECTOR,
    ROOF,
    add_halacha,
    add_ruling,
    add_sources,
    decide,
    distinguishes,
    follows,
    fresh,
    overrules,
    rebuild,
)


@pytest.mark.django_db(transaction=True)
def test_a_move_that_approves_its_new_halacha_says_so_and_both_histories_show_it(desk, halacha):
    other = add_halacha(OBJECTOR)
    add_sources(1)
    add_sources(1, OBJECTOR, first=2)
    rebuild()
    told = text(send(desk, halacha, halacha.links.get(), action="assign", halacha=other.pk))
    assert f"The passage was moved to halacha {other.pk}" in told
    assert f"Approved by corroboration as a result: halacha {other.pk}" in told
    for one, action in [(halacha, "Link moved to another"), (other, "Link moved from another")]:
        history = text(desk.get(f"{QUEUE}{one.pk}/history/"))
        assert action in history
        assert f"The passage was moved: Halacha {halacha.pk} Halacha {other.pk}" in history


@pytest.mark.django_db(transaction=True)
def test_a_move_that_demotes_its_new_halacha_says_so(desk, halacha):
    other = add_halacha(OBJECTOR, status="approved")
    add_ruling('עע"ם 7600/20', overrules())
    rebuild()
    told = text(send(desk, halacha, halacha.links.get(), action="assign", halacha=other.pk))
    assert f"Overruled and returned to review as a result: halacha {other.pk}" in told


@pytest.mark.django_db(transaction=True)
def test_case_history_that_demotes_a_halacha_says_so_once(desk, halacha, chair):
    decide(halacha, "approve", chair)
    entry = {"direction": "later", "case": 'דנ"מ 7700/16', "outcome": "reversed"}
    told = text(desk.post(reverse("admin:citations_caselaw_new_stage", args=[halacha.ruling_id]), entry, follow=True))
    assert told.count(f"Overruled and returned to review as a result: halacha {halacha.pk}") == 1


def test_dismissing_one_of_two_mentions_dismisses_their_passage(desk, halacha):
    add_ruling('עמ"נ 80009-01-19', f"כפי שנקבע ב{CITE}, {ROOF} (שם, בפסקה 2).")
    rebuild()
    assert (halacha.links.count(), fresh(halacha).assessment.sources) == (2, 1)
    send(desk, halacha, halacha.links.filter(effect="counts").first(), action="dismiss")
    assert fresh(halacha).assessment.sources == 0


def test_she_is_told_when_the_ruling_still_counts_through_another_passage(desk, halacha):
    add_ruling('עמ"נ 80009-01-19', follows(), "נפנה עתה לשאלת ההוצאות.", follows())
    rebuild()
    told = text(send(desk, halacha, halacha.links.first(), action="dismiss"))
    assert "80009-01-19 still counts as a source, through another mention." in told


def test_the_count_of_a_bulk_decision_sees_a_negative_that_no_rebuild_has(desk, halacha):
    add_halacha(OBJECTOR)
    rebuild()
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    page = desk.post(f"{QUEUE}bulk/", {"action": "approve", "whole_list": "on"})
    assert "will apply to 1 halacha." in text(page)
    assert list(page.context["with_negative"]) == [halacha]
    assert "will apply to 1 halacha." in text(desk.get(page.context["page_address"]))


def test_those_that_changed_after_the_count_are_named(desk, halacha, chair):
    page = desk.post(f"{QUEUE}bulk/", {"action": "approve", "whole_list": "on"})
    decide(halacha, "defer", chair)
    told = text(desk.post(f"{QUEUE}bulk/", {"action": "approve", "versions": field(page, "versions")}, follow=True))
    assert f"after the count was shown. Halacha {halacha.pk}" in told


def test_the_second_readers_overruling_shows_on_the_card_until_she_confirms_it(desk, halacha, chair, model_server):
    decide(halacha, "approve", chair)
    model_server.reply = says("overruled", "היטל השבחה בשל")
    add_sources(1)
    rebuild()
    page = desk.get(card(halacha))
    for words in [
        "Only the second reader found this",
        "a language model: Overruled היטל השבחה בשל (test-model)",
        "Confirm the overruling",
    ]:
        assert words in text(page)
    assert (fresh(halacha).review_status, halacha.alerts.get().kind) == ("approved", "possibly_overruled")
    send(desk, halacha, halacha.links.get(), page, action="confirm")
    assert (fresh(halacha).review_status, halacha.alerts.latest("pk").kind) == ("pending_review", "demoted")
