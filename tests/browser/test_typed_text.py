"""What she types outlives an expired session, Back and the language switch, and a double click acts once."""

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from citations.models import CaseHistory
from tests.library import OBJECTOR, ROOF, add_halacha, add_precedent, follows, fresh

HERS = "נוסח שהקלידה יושבת הראש"  # a wording that the chair typed


@pytest.fixture
def halacha(transactional_db):
    add_precedent()
    return add_halacha()


def start_editing(page, halacha):
    page.goto(reverse("admin:halachot_halacha_change", args=[halacha.pk]) + "?tab=all")
    page.keyboard.press("e")
    write(page, "[name=rule]", HERS)


def write(page, selector, text):
    before = page.evaluate("JSON.stringify(sessionStorage)")
    page.fill(selector, text)
    while page.evaluate("JSON.stringify(sessionStorage)") == before:
        page.wait_for_timeout(10)


def log_in(page, name):
    page.fill("#id_username", name)
    page.fill("#id_password", name)
    page.press("#id_password", "Enter")


def switch_language(page):
    with page.expect_navigation():
        page.click("#language button")


@pytest.mark.parametrize("cookies_too", [False, True])
def test_an_edit_outlives_an_expired_session(chair_page, halacha, axe, cookies_too):
    page = chair_page
    start_editing(page, halacha)
    Session.objects.all().delete()
    if cookies_too:
        page.context.clear_cookies()
    page.click("[value=edit]")
    log_in(page, "chair")
    expect(page.locator("[data-interrupted]")).to_contain_text(HERS)
    assert cookies_too or not axe(page)
    page.click("[data-interrupted] button")
    expect(page.locator(".rule")).to_have_text(HERS)
    assert fresh(halacha).rule_statement == HERS
    expect(page.locator(".restored")).to_have_count(0)


def test_an_edit_outlives_the_language_switch_and_back_until_it_is_saved(chair_page, halacha):
    page = chair_page
    start_editing(page, halacha)
    switch_language(page)
    expect(page.locator("[name=rule]")).to_have_value(HERS)
    expect(page.locator(".restored")).to_be_visible()
    page.click(".brand")
    page.go_back()
    expect(page.locator("[name=rule]")).to_have_value(HERS)
    page.click("[value=edit]")
    expect(page.locator(".rule")).to_have_text(HERS)
    page.wait_for_load_state()
    assert page.evaluate("Object.keys(sessionStorage)") == []


def test_a_checked_draft_comes_back_and_is_kept_from_the_next_person(chair_page, staff, halacha):
    page = chair_page
    page.goto(reverse("admin:check_draft"))
    write(page, "#text", follows())
    assert "היטל" not in page.evaluate("Object.values(sessionStorage).map((e) => decodeURIComponent(e)).join()")
    with page.expect_navigation():
        page.click("main .btn.primary")
    page.click(".brand")
    page.go_back()
    expect(page.locator("#text")).to_have_value(follows())
    Session.objects.all().delete()
    page.reload()
    with page.expect_navigation():
        log_in(page, "staff")
    expect(page.locator("#text")).to_have_value("")
    assert page.evaluate("Object.keys(sessionStorage)") == []


def test_the_pack_and_her_lines_outlive_back_and_the_language_switch_but_not_a_log_out(chair_page, halacha):
    page, approved = chair_page, add_halacha(OBJECTOR, status="approved")
    page.goto(f"{reverse('admin:drafting')}?add={approved.pk}")
    write(page, "#lines", f"{ROOF} [E1]")
    with page.expect_navigation():
        page.click("[name=verify]")
    page.click(".brand")
    for come_back in (page.go_back, lambda: switch_language(page)):
        come_back()
        expect(page.locator("#lines")).to_have_value(f"{ROOF} [E1]")
        expect(page.locator(".evidence")).to_have_count(1)
    page.click(".account summary")
    with page.expect_navigation():
        page.click("#log-out button")
    assert not [name for name in page.evaluate("Object.keys(sessionStorage)") if name.startswith("typed")]


def test_a_double_click_saves_case_history_once(chair_page, halacha):
    page = chair_page
    page.goto(reverse("admin:citations_caselaw_new_stage", args=[halacha.ruling_id]))
    page.fill("[name=case]", 'דנ"מ 7700/16')
    page.select_option("[name=outcome]", "affirmed")
    page.locator("[name=direction][value=later]").check()
    page.locator("main .btn.primary").evaluate("(save) => { save.click(); setTimeout(() => save.click(), 30) }")
    expect(page.locator(".messagelist .success")).to_have_count(1)
    expect(page.locator(".messagelist .error")).to_have_count(0)
    assert CaseHistory.objects.count() == 1


def test_an_interrupted_draft_is_not_offered_to_another_person(chair_page, staff):
    page = chair_page
    page.goto(reverse("admin:check_draft"))
    write(page, "#text", HERS)
    Session.objects.all().delete()
    page.click("main .btn.primary")
    log_in(page, "staff")
    expect(page.locator(".messagelist .warning")).to_be_visible()
    assert HERS not in page.content()


def test_the_count_of_a_bulk_decision_outlives_the_language_switch_and_back(chair_page, halacha):
    page = chair_page
    page.goto(reverse("admin:halachot_halacha_changelist"))
    page.check("[name=whole_list]")
    page.click("[value=reject]")
    write(page, "#id_reason", HERS)
    switch_language(page)
    expect(page.locator("#id_reason")).to_have_value(HERS)
    page.click(".brand")
    page.go_back()
    expect(page.locator("#id_reason")).to_have_value(HERS)
    with page.expect_navigation():
        page.click("main .btn.primary")
    assert halacha.events.get(action="reject").reason == HERS
