"""An origin that may have been overruled: by an uncertain overruling, or in a discussion that is unread."""

import pytest
from django.http import QueryDict
from django.urls import reverse

from halachot.admin.queue.filters import Queue
from halachot.models import Alert, Fall, Link
from halachot.services.card import corrections
from halachot.services.card.acknowledging import acknowledge
from halachot.services.card.family_decisions import decide_family
from halachot.services.card.undo import undo
from halachot.services.card.versions import version_of, versions_of
from halachot.services.cases.corrections import correct_citation
from halachot.services.exports.rows import export
from halachot.services.queue import bulk
from halachot.services.rulings.editing import edit_details
from tests.halachot.cases.conftest import KEY
from tests.halachot.families.restating import add_restatement
from tests.halachot.families.test_falls import FIRST, codes
from tests.library import (
    CASE,
    CITE,
    OBJECTOR,
    ROOF,
    add_halacha,
    add_precedent,
    add_ruling,
    contents,
    decide,
    follows,
    fresh,
    overrules,
    rebuild,
)

pytestmark = pytest.mark.django_db
UNREAD = f"ההלכה שנקבעה ב{CITE}, שלפיה {ROOF}, זרזופה."  # a verdict in a word that no reader knows
UNCERTAIN = overrules(cite=f"{CASE} ערמוני נ' עיריית כפר אלה")  # under other parties' names
DOUBTS = pytest.mark.parametrize("said", [UNREAD, UNCERTAIN], ids=["unread", "uncertain"])
ORIGINS = pytest.mark.parametrize("origin", ["unstored", "stored", "stored with its halacha"])


def add_origin(origin):
    if origin != "unstored":
        add_precedent()
    if origin == "stored with its halacha":
        add_halacha()


def add_doubt(said=UNREAD, docket='עע"ם 7100/22'):
    return add_ruling(docket, said, date="1.6.2022").citations.get()


def add_corroborated():
    restatement = add_restatement(0)
    for number in (1, 2):
        add_ruling(f'עמ"נ 8200{number}-01-19', follows(cite=FIRST))
    return restatement


def alerts():
    return Alert.objects.filter(kind="origin_doubted")


@DOUBTS
@ORIGINS
def test_a_pending_restatement_is_held_by_the_rebuild_that_learns_of_the_doubt(origin, said):
    add_origin(origin)
    restatement = add_corroborated()
    add_restatement(1)
    add_doubt(said)
    rebuild()
    assessment = fresh(restatement).assessment
    assert (assessment.tab, assessment.sources) == ("pending", 2)
    assert assessment.reasons[0]["code"] == ("origin_unread" if said == UNREAD else "origin_doubted")
    assert bulk.select("approve", [restatement.pk]).with_negative == [restatement.pk]
    assert not alerts().exists()
    before = contents()
    rebuild(full=True)
    assert contents() == before


@DOUBTS
@ORIGINS
def test_all_approved_restatements_are_marked_and_are_one_alert(origin, said):
    add_origin(origin)
    approved = [add_restatement(0, status="approved"), add_restatement(1, cite="", status="published")]
    approved.append(add_restatement(2, status="approved"))
    rebuild()
    doubt = add_doubt(said)
    rebuild()
    rebuild(full=True)
    assert Alert.objects.exclude(halacha__ruling__key=KEY).get().citation == doubt
    marks = [(one["family_caution"], one["open_alerts"]) for one in export([one.pk for one in approved])]
    assert marks == [("origin_doubted", ["origin_doubted"])] * 3
    assert codes()[0] == "negative"


def test_the_alert_names_the_restatements_and_leads_to_the_case(browse):
    restatement = add_restatement(0, status="approved")
    add_doubt()
    rebuild()
    pages = [reverse("admin:halachot_alert_change", args=[alerts().get().pk])]
    pages.append(reverse("admin:halachot_halacha_change", args=[restatement.pk]))
    for text in (browse.get(page).text for page in pages):
        assert ROOF[:40] in text and "Read the passage on the case" in text


def test_several_passages_are_one_alert_and_a_later_one_is_another(chair):
    add_restatement(0, status="approved")
    add_doubt()
    add_doubt(docket='עע"ם 7101/22')
    rebuild()
    acknowledge(alerts().get().pk, chair, "seen")
    assert rebuild(full=True).alerts == 0
    later = add_doubt(docket='עע"ם 7102/22')
    rebuild()
    assert alerts().get(acknowledged_at=None).citation == later


def test_the_rules_that_one_passage_holds_are_one_row():
    add_restatement(0)
    add_restatement(1, OBJECTOR)
    add_doubt(f"ההלכה שנקבעה ב{CITE} זרזופה.")
    rebuild()
    assert Fall.objects.count() == 2 and Queue(QueryDict()).ids().count() == 1
    assert Queue(QueryDict()).count() == 1


def test_a_discussion_that_states_one_rule_spares_the_other():
    held = add_restatement(0)
    add_restatement(1, OBJECTOR)
    add_doubt()
    rebuild()
    assert Fall.objects.get().halacha == held


def test_an_unread_discussion_by_a_forum_without_the_power_holds_nothing():
    restatement = add_corroborated()
    add_doubt(docket='עמ"נ 7100-01-22')
    rebuild()
    assert fresh(restatement).review_status == "approved"


@pytest.mark.parametrize(
    ("docket", "year", "is_held"),
    [('בר"ם 7200/23', 2023, False), ('בר"ם 7200/20', 2021, True), ('עמ"נ 7200-01-23', 2023, True)],
)
def test_it_holds_only_until_a_forum_as_high_follows_the_origin_again(docket, year, is_held):
    restatement = add_restatement(0)
    add_doubt()
    add_ruling(docket, follows(), date=f"1.6.{year}")
    add_halacha(case=docket)
    rebuild()
    assert restatement.falls.exists() == is_held


@pytest.mark.parametrize(("later", "is_held"), [(f"{ROOF} או במכר", False), (OBJECTOR, True)])
def test_the_later_ruling_must_follow_it_for_that_rule_or_one_that_holds_it(later, is_held):
    restatement = add_restatement(0)
    add_doubt()
    add_ruling('בר"ם 7200/23', follows(later), date="1.6.2023")
    add_halacha(later, case='בר"ם 7200/23')
    rebuild()
    assert restatement.falls.exists() == is_held


def test_her_word_on_the_passage_settles_it_for_all_and_her_undo_brings_it_back(chair):
    approved, pending = add_restatement(1, status="approved"), add_corroborated()
    doubt = add_doubt()
    rebuild()
    event = correct_citation(doubt.pk, "mentioned", chair, 0)
    assert not Fall.objects.exists() and alerts().get().cause_gone_at
    undo(event.pk, chair)
    assert pending.falls.exists() and not alerts().get().cause_gone_at
    correct_citation(doubt.pk, "overruled", chair, 0)
    assert Alert.objects.get(kind="origin_fell").halacha == approved
    rebuild()
    assert fresh(pending).review_status == "pending_review"


def test_her_word_on_the_origins_card_settles_it_too(chair):
    add_precedent()
    origin, restatement = add_halacha(), add_corroborated()
    add_doubt()
    rebuild()
    corrections.correct_treatment(Link.objects.get(effect="unread").pk, "followed", chair, version_of(origin.pk))
    rebuild()
    assert fresh(restatement).review_status == "approved"


@DOUBTS
def test_an_approval_answers_the_doubt_that_the_card_showed_and_no_other(chair, said):
    first, second = add_restatement(0), add_restatement(1)
    add_doubt(said)
    rebuild()
    decision = decide_family(first.pk, "approve", chair, version_of(first.pk), versions_of([second.pk]))
    assert decision.covered == [second.pk] and rebuild(full=True).alerts == 0
    add_doubt(said, 'עע"ם 7101/22')
    assert rebuild().alerts == 1
    add_ruling('עע"ם 7102/22', overrules(), date="1.6.2022")
    rebuild()
    assert Alert.objects.filter(kind="origin_fell").count() == 2


def test_a_card_that_did_not_show_the_doubt_is_stale(chair):
    restatement = add_restatement(0)
    rebuild()
    seen = version_of(restatement.pk)
    add_doubt()
    rebuild()
    assert version_of(restatement.pk) != seen
    assert decide(restatement, "approve", chair).snapshot["reasons"][0]["code"] == "origin_unread"


def test_an_edit_between_rebuilds_approves_no_restatement_of_a_doubted_rule(staff):
    restatement = add_restatement(0)
    rebuild()
    add_doubt()
    sources = [add_ruling(f'עמ"נ 8200{number}-01-19', follows(cite=FIRST)) for number in (1, 2)]
    edit_details(sources[0].pk, {"panel": "פלונית"}, staff)
    assert (fresh(restatement).review_status, fresh(restatement).assessment.sources) == ("pending_review", 2)


def test_an_approval_that_an_undo_brings_back_is_alerted_of_a_doubt_that_came_meanwhile(chair):
    restatement = add_restatement(0, status="approved")
    rebuild()
    reopening = decide(restatement, "reopen", chair)
    add_doubt()
    rebuild()
    assert not alerts().exists()
    undo(reopening.pk, chair)
    assert (fresh(restatement).review_status, alerts().count()) == ("approved", 1)
