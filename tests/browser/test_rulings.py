from playwright.sync_api import expect

from halachot.models import Halacha
from tests import library as lib
from tests.pages import MARKUP, furnish, pages

CHECKED = {
    *("index", "automatic_approvals", "halachot_halacha_history"),
    *(f"citations_caselaw_{view}" for view in ("changelist", "change", "details", "new_stage")),
    *(f"citations_{model}_changelist" for model in ("citation", "casehistory")),
    *(
        f"halachot_{model}_{view}"
        for model in ("reviewevent", "rebuildrun", "edit")
        for view in ("changelist", "change")
    ),
}


def test_the_home_ruling_and_audit_pages_are_accessible_and_run_no_markup(chair_page, chair, staff, axe):
    urls = {name: url for name, url in pages(furnish(chair, staff)) if name in CHECKED}
    found = {}
    for name in CHECKED:
        assert chair_page.goto(urls[name]).ok
        expect(chair_page.locator("img[src=x]")).to_have_count(0)
        found[name] = axe(chair_page)
    assert found == {name: [] for name in CHECKED}
    chair_page.goto(urls["citations_caselaw_change"])
    expect(chair_page.locator("#text")).to_contain_text(MARKUP)


def test_the_chair_selects_a_passage_across_a_marked_citation_and_makes_it_a_halacha(chair_page):
    lib.add_precedent()
    ruling = lib.add_ruling('עמ"נ 80001-01-19', lib.distinguishes(), f"{lib.OBJECTOR}.")
    chair_page.goto(f"/admin/citations/caselaw/{ruling.pk}/change/")
    chair_page.locator("#text p", has_text="יש לאבחן").click(click_count=3, position={"x": 600, "y": 10})
    expect(chair_page.locator("[name=quote]")).to_have_value(f"2. {lib.distinguishes()}")
    chair_page.locator("[name=rule]").fill("הלכת צבעוני אינה חלה כאן")
    chair_page.get_by_role("button", name="הוספת ההלכה").click()
    chair_page.wait_for_url("**/halachot/halacha/*/change/")
    halacha = Halacha.objects.get()
    assert lib.ROOF in ruling.text[halacha.quote_start : halacha.quote_end]
    chair_page.goto(f"/admin/citations/caselaw/{ruling.pk}/change/")
    expect(chair_page.locator("#text mark").first).to_contain_text("יש לאבחן")
