import pytest
from django.core.exceptions import PermissionDenied

from citations.errors import InputError
from halachot.models import Alert
from halachot.services.card import decisions
from halachot.services.card.acknowledging import acknowledge
from halachot.services.card.decisions import Rewording
from halachot.services.card.undo import last_action, undo
from halachot.services.card.versions import StaleCard, version_of
from halachot.services.queue import bulk
from tests.library import (
    OBJECTOR,
    ROOF,
    add_halacha,
    add_precedent,
    add_ruling,
    add_sources,
    decide,
    distinguishes,
    fresh,
    overrules,
    rebuild,
    reports_overruling,
)


@pytest.fixture
def halacha(db):
    add_precedent()
    return add_halacha()


def status(halacha):
    return fresh(halacha).review_status


def test_each_decision_is_an_event_with_its_actor(halacha, chair):
    for action in "approve", "publish", "reopen", "reject":
        decide(halacha, action, chair)
    assert list(halacha.events.order_by("pk").values_list("actor_name", "old_status", "new_status")) == [
        ("test", "", "pending_review"),
        ("chair", "pending_review", "approved"),
        ("chair", "approved", "published"),
        ("chair", "published", "pending_review"),
        ("chair", "pending_review", "rejected"),
    ]


def test_only_the_chair_decides(halacha, staff, auditor):
    for user in staff, auditor:
        with pytest.raises(PermissionDenied):
            decide(halacha, "approve", user)


@pytest.mark.parametrize("action", ["publish", "reopen", "auto_approve", "undo"])
def test_a_decision_from_the_wrong_status_is_refused(halacha, chair, action):
    with pytest.raises(InputError, match="present status"):
        decide(halacha, action, chair)


def test_a_rejection_needs_a_reason(halacha, chair):
    with pytest.raises(InputError, match="reason"):
        decide(halacha, "reject", chair, rejection="")


@pytest.mark.parametrize("way", ["reopen", "defer", "edit", "undo"])
def test_what_she_set_aside_waits_for_her(halacha, chair, way):
    if way in ("reopen", "undo"):
        event = decide(halacha, "approve", chair)
    if way == "undo":
        undo(event.pk, chair)
    else:
        decide(halacha, way, chair, draft=Rewording(f"{ROOF}.", ROOF) if way == "edit" else None)
    add_sources(2)
    rebuild()
    assert (status(halacha), fresh(halacha).assessment.state) == ("pending_review", "corroborated")


def test_a_stale_card_cannot_undo_a_demotion(halacha, chair):
    decide(halacha, "approve", chair)
    version = version_of(halacha.pk)
    add_ruling('עע"ם 7600/20', overrules())
    rebuild()
    with pytest.raises(StaleCard) as refusal:
        decisions.decide(halacha.pk, "approve", chair, version)
    assert (status(halacha), len(refusal.value.changes)) == ("pending_review", 2)


def test_a_negative_that_no_rebuild_has_linked_yet_refuses_the_card_and_shows_on_the_next(halacha, chair):
    rebuild()
    version = version_of(halacha.pk)
    add_ruling('עע"ם 7600/20', overrules())
    with pytest.raises(StaleCard):
        decisions.decide(halacha.pk, "approve", chair, version)
    assert fresh(halacha).assessment.is_overruled


@pytest.mark.parametrize("version", ["", "x", "1.2.3", "a.b.c.d", None])
def test_a_made_up_version_is_refused(halacha, chair, version):
    with pytest.raises(StaleCard):
        decisions.decide(halacha.pk, "approve", chair, version)


def test_her_approval_stands_against_the_overruling_that_she_saw(halacha, chair):
    add_ruling('עע"ם 7600/20', overrules())
    rebuild()
    event = decide(halacha, "approve", chair)
    assert [link["treatment"] for link in event.snapshot["links"]] == ["overruled"]
    add_ruling("ערר (חיפה) 9002/21", reports_overruling('עע"ם 7600/20'))
    rebuild(full=True)
    assert (status(halacha), Alert.objects.get().kind) == ("approved", "reported_again")
    add_ruling('עע"ם 7700/22', overrules())
    rebuild()
    assert status(halacha) == "pending_review"


def test_one_undo_takes_back_an_edit_and_approval(halacha, chair):
    event = decide(halacha, "approve", chair, draft=Rewording("נוסח חדש", OBJECTOR, "obiter", ["גג"]))
    assert (fresh(halacha).rule_statement, fresh(halacha).paragraph) == ("נוסח חדש", "3")
    assert last_action(chair).event == event
    [undoing] = undo(event.pk, chair).events
    halacha = fresh(halacha)
    assert (halacha.review_status, halacha.rule_statement, halacha.paragraph) == ("pending_review", ROOF, "2")
    assert (halacha.role, halacha.tags, undoing.undoes, last_action(chair).event) == ("", [], event, None)


def test_undo_goes_back_one_decision_at_a_time(halacha, chair):
    approval, publication = decide(halacha, "approve", chair), decide(halacha, "publish", chair)
    with pytest.raises(InputError, match="cannot be undone"):
        undo(approval.pk, chair)
    undo(publication.pk, chair)
    assert (status(halacha), fresh(halacha).reviewer) == ("approved", "chair")
    with pytest.raises(InputError, match="cannot be undone"):
        undo(publication.pk, chair)
    undo(approval.pk, chair)
    assert status(halacha) == "pending_review"


def test_undo_cannot_bring_back_an_approval_past_a_new_overruling(halacha, chair):
    decide(halacha, "approve", chair)
    reopening = decide(halacha, "reopen", chair)
    add_ruling('עע"ם 7600/20', overrules())
    undo(reopening.pk, chair)
    assert (status(halacha), fresh(halacha).hold) == ("pending_review", "demoted")


def test_rewording_matches_positives_again_and_keeps_negatives(halacha, chair):
    add_sources(1)
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    rebuild()
    decide(halacha, "edit", chair, draft=Rewording(OBJECTOR, OBJECTOR))
    rebuild(full=True)
    assert list(halacha.links.values_list("treatment", "effect")) == [("distinguished", "negative")]


def test_bulk_leaves_out_unreviewed_negatives_and_what_changed_since_the_count(halacha, chair):
    plain, changed = add_halacha(OBJECTOR), add_halacha("כלל שלישי בדבר ריבית פיגורים")
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    rebuild()
    selection = bulk.select("approve", [halacha.pk, plain.pk, changed.pk])
    assert selection.with_negative == [halacha.pk]
    decide(changed, "defer", chair)
    outcome = bulk.decide_all("approve", selection.versions | {halacha.pk: version_of(halacha.pk)}, chair)
    assert (outcome.decided, sorted(outcome.left_out)) == ([plain.pk], [halacha.pk, changed.pk])


def test_an_acknowledged_alert_is_not_raised_again(halacha, chair):
    decide(halacha, "approve", chair)
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    rebuild()
    with pytest.raises(InputError, match="note"):
        acknowledge(Alert.objects.get().pk, chair, " ")
    acknowledge(Alert.objects.get().pk, chair, "נבדק")
    rebuild(full=True)
    assert Alert.objects.get().acknowledged_by == chair
