import pytest
from playwright.sync_api import expect

from halachot.models import ReviewEvent
from tests.halachot.workbench.pages import HOSTILE, QUEUE, card
from tests.library import (
    CITE,
    OBJECTOR,
    add_halacha,
    add_precedent,
    add_ruling,
    add_sources,
    decide,
    distinguishes,
    follows,
    fresh,
    overrules,
    rebuild,
)


@pytest.fixture
def halachot(transactional_db):
    add_precedent()
    made = [add_halacha(), add_halacha(OBJECTOR), add_halacha("הלכה שלישית", ""), add_halacha(HOSTILE, "")]
    add_sources(1)
    rebuild()
    return made


def leave_by(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def decisions():
    return list(ReviewEvent.objects.exclude(actor=None).order_by("pk").values_list("halacha", "action"))


def test_a_run_of_cards_is_reviewed_and_undone_by_keyboard_alone(chair_page, halachot):
    page, (first, second, third, fourth) = chair_page, halachot
    page.goto(QUEUE)
    leave_by(page, "n")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    leave_by(page, "a")
    page.keyboard.press("r")
    leave_by(page, "2")
    leave_by(page, "d")
    expect(page.locator(".rule")).to_have_text(HOSTILE)
    leave_by(page, "u")
    page.keyboard.press("e")
    page.keyboard.type(" ומתוקנת")
    leave_by(page, "Control+Enter")
    page.keyboard.press("r")
    page.keyboard.press("0")
    page.keyboard.type("a1 not a rule")
    leave_by(page, "Enter")
    expect(page.locator(".empty")).to_be_visible()
    assert decisions() == [
        (first.pk, "approve"),
        (second.pk, "reject"),
        *((third.pk, action) for action in ("defer", "undo", "approve")),
        (fourth.pk, "reject"),
    ]
    assert fresh(third).rule_statement == "הלכה שלישית ומתוקנת"
    assert (second.events.latest("pk").rejection, fourth.events.latest("pk").reason) == ("misstates", "a1 not a rule")


def test_the_keys_work_on_a_hebrew_layout(chair_page, halachot):
    chair_page.goto(card(halachot[0]))
    keyboard = chair_page.context.new_cdp_session(chair_page)
    with chair_page.expect_navigation():
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": "KeyA", "key": "ש", "text": "ש"})
    assert decisions() == [(halachot[0].pk, "approve")]


def test_no_key_fires_while_she_types_or_while_her_edit_is_open(chair_page, halachot):
    page = chair_page
    page.goto(card(halachot[0]))
    page.keyboard.press("Control+a")
    page.keyboard.press("e")
    page.keyboard.type(" adrun1")
    page.locator("[name=tags]").press("Enter")
    page.locator("[value=edit]").press("a")
    expect(page.locator("#decide [value=approve]")).to_be_hidden()
    expect(page.locator("[name=rule]")).to_have_value(f"{halachot[0].rule_statement} adrun1")
    page.keyboard.press("Escape")
    leave_by(page, "d")
    assert decisions() == [(halachot[0].pk, "defer")]


def test_she_corrects_a_link(chair_page, halachot):
    page = chair_page
    page.goto(card(halachot[0]))
    leave_by(page, "c")
    expect(page.locator("[name=treatment]")).to_be_focused()
    page.locator("[name=treatment]").select_option("distinguished")
    page.keyboard.press("Tab")
    leave_by(page, "Enter")
    expect(page.locator(".citing.negative")).to_contain_text("אובחנה")
    assert fresh(halachot[0]).assessment.state == "negative"


def test_a_stale_card_shows_the_new_negative_and_keeps_her_wording(chair_page, halachot):
    page = chair_page
    page.goto(card(halachot[0]))
    page.keyboard.press("e")
    page.keyboard.type(" בלבד")
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    leave_by(page, "Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("היחסים השליליים כלפיה השתנו")
    expect(page.locator(".citing.negative")).to_be_in_viewport()
    expect(page.locator("[name=rule]")).to_have_value(f"{halachot[0].rule_statement} בלבד")
    assert decisions() == []


def test_the_buttons_work_without_javascript(open_page, chair, halachot):
    page, (first, second, *_) = open_page(chair, java_script_enabled=False), halachot
    add_ruling('עמ"נ 80009-01-19', f"יש לאבחן את {CITE} מענייננו.")
    page.goto(card(first))
    page.locator("[value=dismiss_everywhere]").click()
    page.locator("summary[data-key=KeyR]").click()
    page.locator("[value=irrelevant]").click()
    expect(page.locator(".rule")).to_have_text(OBJECTOR)
    page.locator("[value=defer]").click()
    expect(page.locator(".rule")).not_to_have_text(OBJECTOR)
    assert decisions()[-2:] == [(first.pk, "reject"), (second.pk, "defer")]


def test_axe_finds_nothing_serious_on_the_workbench(chair_page, chair, halachot, axe):
    page, first = chair_page, halachot[0]
    decide(first, "approve", chair)
    add_ruling("ערר 8001/19", follows(), own=True)
    add_ruling('בר"ם 7500/21', overrules(), date="1.1.2022")
    add_ruling('עמ"נ 80009-01-19', f"יש לאבחן את {CITE} מענייננו.")
    add_sources(1, OBJECTOR, first=2)
    rebuild()
    links, alerts = f"{QUEUE}{first.pk}/links", "/admin/halachot/alert/"
    alert = f"{alerts}{first.alerts.first().pk}/change/"
    for address in (f"{links}/new/", f"{links}/{first.links.first().pk}/", alerts, alert, card(first)):
        page.goto(address)
        assert not axe(page), address
    page.keyboard.press("e")
    assert not axe(page)
    page.goto(QUEUE)
    page.locator("#whole-page").check()
    assert not axe(page)
    page.locator("[value=reject]").click()
    expect(page.locator(".notice.bad")).to_be_visible()
    assert not axe(page)
