"""Undo takes back her last action, whatever it was. After each test the events must account for every halacha."""

import re
from html import unescape

import pytest

from citations.models import Citation
from halachot.models import Alert, Halacha, Link, ReviewEvent
from halachot.services.audit.events import event_for
from halachot.services.audit.replay import verify
from halachot.services.card import corrections
from halachot.services.card.acknowledging import acknowledge
from halachot.services.card.versions import version_of
from halachot.services.queue import bulk
from halachot.services.rulings.editing import edit_details
from tests.conftest import user_in
from tests.halachot.workbench.pages import QUEUE, card, text
from tests.library import (
    CITE,
    OBJECTOR,
    add_halacha,
    add_ruling,
    add_sources,
    decide,
    distinguishes,
    fresh,
    overrules,
    rebuild,
)


@pytest.fixture(autouse=True)
def audited(db):
    yield
    assert [faults for _, faults in verify() if faults] == []


def press_undo(desk):
    address = re.search(r'action="([^"]*)" class="undo"', desk.get(QUEUE).text)[1]
    return text(desk.post(unescape(address), follow=True))


def statuses():
    return list(Halacha.objects.order_by("pk").values_list("review_status", flat=True))


def evidence():
    return set(Link.objects.values_list("halacha", "citation", "treatment", "effect", "correction"))


def signed(halacha, chair):
    return {"actor": chair, "version": version_of(halacha.pk)}


def test_it_skips_an_approval_that_was_demoted_since_and_says_so(desk, halacha, chair):
    other = add_halacha(OBJECTOR)
    decide(other, "approve", chair)
    decide(halacha, "approve", chair)
    add_ruling('עע"ם 7600/20', overrules())
    rebuild()
    told = press_undo(desk)
    assert f"Undone: Approved, halacha {other.pk}" in told
    assert f"Skipped, since it can no longer be undone: Approved, halacha {halacha.pk}" in told
    assert statuses() == ["pending_review", "pending_review"]
    assert "This action cannot be undone" in press_undo(desk)


@pytest.mark.parametrize("kind", ["treatment", "dismissal", "move", "pasted passage"])
def test_it_takes_back_a_correction_and_not_the_decision_before_it(desk, halacha, chair, kind):
    other, rejected = add_halacha(OBJECTOR), add_halacha("כלל שלישי בדבר ריבית פיגורים")
    [source] = add_sources(1)
    rebuild()
    decide(rejected, "reject", chair)
    before, link, hers = evidence(), halacha.links.get(), signed(halacha, chair)
    {
        "treatment": lambda: corrections.correct_treatment(link.pk, "criticized", **hers),
        "dismissal": lambda: corrections.dismiss(link.pk, **hers),
        "move": lambda: corrections.assign(link.pk, other.pk, **hers),
        "pasted passage": lambda: corrections.link_passage(
            halacha.pk, source, "לפנינו הליך בענייני תכנון", "questioned", **hers
        ),
    }[kind]()
    assert evidence() != before
    press_undo(desk)
    assert (evidence(), fresh(rejected).review_status) == (before, "rejected")
    rebuild(full=True)
    assert (evidence(), Citation.objects.in_text().count()) == (before, 1)
    press_undo(desk)
    assert fresh(rejected).review_status == "pending_review"


def test_the_approval_that_a_dismissal_led_to_goes_with_it(desk, halacha, chair):
    add_sources(2)
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    rebuild()
    corrections.dismiss(halacha.links.get(effect="negative").pk, **signed(halacha, chair))
    assert statuses() == ["approved"]
    press_undo(desk)
    assert (statuses(), fresh(halacha).assessment.state) == (["pending_review"], "negative")


@pytest.mark.parametrize("by_her", [True, False])
def test_the_demotion_that_a_correction_led_to_goes_with_it(desk, halacha, chair, by_her):
    add_sources(2)
    rebuild()
    if by_her:
        decide(halacha, "approve", chair)
    reviewer = fresh(halacha).reviewer
    corrections.correct_treatment(halacha.links.first().pk, "overruled", **signed(halacha, chair))
    assert statuses() == ["pending_review"]
    press_undo(desk)
    assert (statuses(), fresh(halacha).reviewer) == (["approved"], reviewer)
    assert Alert.objects.get(kind="demoted").cause_gone_at


def test_taking_back_her_own_negative_approves_nothing(desk, halacha, chair):
    add_sources(2)
    desk.get(card(halacha))
    corrections.correct_treatment(halacha.links.first().pk, "criticized", **signed(halacha, chair))
    press_undo(desk)
    rebuild(full=True)
    assert (statuses(), fresh(halacha).assessment.state) == (["pending_review"], "corroborated")


def test_an_automatic_approval_does_not_come_back_past_a_new_negative(desk, halacha, chair):
    add_sources(2)
    rebuild()
    decide(halacha, "reject", chair)
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    press_undo(desk)
    assert (statuses(), fresh(halacha).automatic) == (["pending_review"], False)
    assert "no longer held" in text(desk.get(f"{QUEUE}{halacha.pk}/history/"))


def test_a_negative_that_she_assigned_holds_every_halacha_again(desk, halacha, chair):
    add_halacha(OBJECTOR)
    add_ruling('עמ"נ 80009-01-19', f"יש לאבחן את {CITE} מענייננו.")
    rebuild()
    before = evidence()
    corrections.assign(halacha.links.get().pk, halacha.pk, **signed(halacha, chair))
    press_undo(desk)
    assert evidence() == before


def test_a_move_that_another_chair_has_built_on_is_not_undone_by_half(desk, halacha, chair):
    other = add_halacha(OBJECTOR)
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    rebuild()
    corrections.assign(halacha.links.get().pk, other.pk, **signed(halacha, chair))
    corrections.dismiss(halacha.links.get().pk, **signed(halacha, user_in("chair", "second")))
    assert "This action cannot be undone" in press_undo(desk)
    assert fresh(other).assessment.state == "negative"


def test_a_bulk_decision_is_one_action_and_what_changed_since_is_named(desk, halacha, chair):
    ids = [halacha.pk, add_halacha(OBJECTOR).pk, add_halacha("כלל שלישי בדבר ריבית פיגורים").pk]
    bulk.decide_all("approve", bulk.select("approve", ids).versions, chair)
    assert "Approved: 3 halachot" in text(desk.get(QUEUE))
    decide(halacha, "publish", user_in("chair", "second"))
    assert f"because they have changed since: halacha {halacha.pk}" in press_undo(desk)
    assert statuses() == ["published", "pending_review", "pending_review"]
    assert 'class="undo"' not in desk.get(QUEUE).text


def test_an_acknowledged_alert_is_opened_again(desk, halacha, chair):
    decide(halacha, "approve", chair)
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    rebuild()
    acknowledge(Alert.objects.get().pk, chair, "נבדק")
    press_undo(desk)
    assert (Alert.objects.get().acknowledged_at, statuses()) == (None, ["approved"])
    assert fresh(halacha).assessment.has_unreviewed_negative


def test_a_correction_that_the_first_release_logged_is_skipped(desk, halacha, chair):
    decide(halacha, "defer", chair)
    event_for(halacha, ReviewEvent.Action.CORRECT, "pending_review", actor=chair, actor_name="chair").save()
    assert "Skipped, since it can no longer be undone: Link corrected" in press_undo(desk)
    assert fresh(halacha).hold == "undone"


def test_she_is_told_that_her_later_edit_of_a_ruling_stays(desk, halacha, chair):
    decide(halacha, "defer", chair)
    edit_details(halacha.ruling_id, {"panel": "השופטת ד' בדויה"}, chair)
    assert "editing a ruling are not undone" in press_undo(desk)
