import pytest

from halachot.models import ReviewEvent
from tests.halachot.workbench.pages import QUEUE, card, follow_key, press, text
from tests.library import OBJECTOR, ROOF, add_halacha, add_ruling, add_sources, decide, distinguishes, fresh, rebuild


@pytest.mark.parametrize(
    ("action", "typed", "tab"),
    [
        ("approve", {}, "approved"),
        ("reject", {"rejection": "duplicate"}, "rejected"),
        ("reject", {"reason": "אמרת אגב"}, "rejected"),
        ("defer", {}, "deferred"),
        ("approve", {"rule": "נוסח חדש", "quote": ROOF}, "approved"),
    ],
)
def test_a_decision_brings_the_next_card_and_undo_brings_it_back(desk, halacha, action, typed, tab):
    following = add_halacha(OBJECTOR)
    page = press(desk, desk.get(card(halacha)), action, **typed)
    assert page.context["halacha"] == following
    assert (fresh(halacha).assessment.tab, fresh(halacha).rule_statement) == (tab, typed.get("rule", ROOF))
    page = desk.post(f"{QUEUE}undo/{page.context['last_action'].event.pk}/", follow=True)
    assert page.context["halacha"] == halacha
    assert (fresh(halacha).assessment.tab, fresh(halacha).rule_statement) == ("pending", ROOF)
    assert list(halacha.events.order_by("pk").values_list("action", flat=True)) == ["import", action, "undo"]


def test_the_last_decision_returns_to_the_list(desk, halacha):
    assert "There are no halachot in this tab." in text(press(desk, desk.get(card(halacha)), "approve"))


def test_she_publishes_and_reopens_on_the_card_which_lists_the_events(desk, halacha, chair):
    decide(halacha, "approve", chair)
    page = press(desk, desk.get(card(halacha)), "publish")
    assert fresh(halacha).review_status == "published"
    page = press(desk, page, "reopen")
    assert "The chair reopened it." in text(page)
    assert [event.action for event in page.context["events"]] == ["reopen", "publish", "approve"]


def test_saving_a_wording_stays_on_the_card(desk, halacha):
    page = press(desk, desk.get(card(halacha)), "edit", rule="נוסח חדש", quote=ROOF, role="obiter", tags="גג, היטל")
    saved = page.context["halacha"]
    assert (saved, saved.hold, saved.role, saved.tags) == (halacha, "edited", "obiter", ["גג", "היטל"])


@pytest.mark.parametrize(
    ("action", "typed", "told"),
    [
        ("reject", {"reason": "  "}, "A rejection needs a reason."),
        ("approve", {"rule": " ", "quote": ROOF}, "This field is required."),
        ("publish", {}, "This cannot be done to a halacha in its present status."),
        ("auto_approve", {}, "This cannot be done to a halacha in its present status."),
        ("approve", {"version": ""}, "The form is out of date."),
    ],
)
def test_a_bad_decision_says_why_and_saves_nothing(desk, halacha, action, typed, told):
    assert told in text(press(desk, desk.get(card(halacha)), action, **typed))
    assert halacha.events.count() == 1


@pytest.mark.parametrize(
    ("action", "typed"), [("approve", {"rule": "נוסח שלי", "quote": ROOF}), ("reject", {"reason": "נוסח שלי"})]
)
def test_a_stale_card_says_what_changed_and_keeps_what_she_typed(desk, halacha, action, typed):
    opened = desk.get(card(halacha))
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    refused = press(desk, opened, action, **typed)
    assert "Its negative treatments have changed." in text(refused)
    assert "80009-01-19" in refused.text
    assert "נוסח שלי" in refused.text.partition('name="drawer" open>')[2].partition("</details>")[0]
    assert halacha.events.count() == 1
    press(desk, refused, action, **typed)
    assert halacha.events.latest("pk").action == action


def test_a_page_left_open_cannot_undo_a_decision_that_was_superseded(desk, halacha, chair):
    approval = decide(halacha, "approve", chair)
    decide(halacha, "publish", chair)
    assert "cannot be undone" in text(desk.post(f"{QUEUE}undo/{approval.pk}/", follow=True))
    assert not ReviewEvent.objects.filter(action="undo").exists()


def test_the_cards_follow_the_filters_of_the_list(desk, halacha):
    add_halacha(OBJECTOR, case='בר"ם 7999/14')
    sibling = add_halacha(OBJECTOR)
    first = follow_key(desk, desk.get(QUEUE, {"q": 'בר"ם 7001/14'}), "N")
    second = press(desk, first, "approve")
    assert (first.context["halacha"], second.context["halacha"]) == (halacha, sibling)


def test_a_card_keeps_its_place_when_its_evidence_moves_it(desk, halacha):
    second, third = add_halacha(OBJECTOR), add_halacha("הלכה שלישית", "")
    rebuild()
    opened = desk.get(card(second))
    add_sources(1, OBJECTOR)
    rebuild()
    assert follow_key(desk, opened, "N").context["halacha"] == third
