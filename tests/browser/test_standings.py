"""A summary that nobody has checked, on the Hebrew card. The rule is fictional."""

from playwright.sync_api import expect

from tests.library import ROOF, add_halacha, add_precedent, add_sources, fresh, rebuild


def test_the_difference_is_marked_and_one_key_replaces_the_summary(chair_page, axe):
    add_precedent()
    halacha = add_halacha(ROOF.replace("ישולם רק", "לא ישולם"), ROOF)
    add_sources(2)
    rebuild()
    chair_page.goto(f"/admin/halachot/halacha/{halacha.pk}/change/")
    expect(chair_page.locator(".standing mark")).to_have_text("לא")
    assert not axe(chair_page)
    chair_page.set_viewport_size({"width": 390, "height": 800})
    assert chair_page.evaluate("document.documentElement.scrollWidth") <= 390
    chair_page.keyboard.press("x")
    expect(chair_page.locator(".standing")).to_have_count(0)
    assert (fresh(halacha).rule_statement, fresh(halacha).wording_confirmed) == (ROOF, True)
