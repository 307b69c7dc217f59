from playwright.sync_api import expect

from tests.halachot.workbench.pages import card
from tests.library import CITE, OBJECTOR, ROOF, add_halacha, add_precedent, add_ruling, add_sources, fresh, rebuild


def test_one_key_says_what_an_unread_discussion_is(chair_page, axe, transactional_db):
    add_precedent()
    add_sources(2)
    halacha = add_halacha()
    add_ruling('בר"ם 7600/21', f"ב{CITE} נקבע כי {ROOF}.", "חלפו שנים. הלכה זו באה אל קברה.")
    rebuild()
    chair_page.goto(card(halacha))
    expect(chair_page.locator(".citing.unread")).to_contain_text("באה אל קברה")
    assert not axe(chair_page)
    with chair_page.expect_navigation():
        chair_page.keyboard.press("6")
    assert fresh(halacha).assessment.state == "overruled"


def test_approvals_that_lost_their_basis_are_cleared_as_a_group(chair_page, axe, transactional_db, settings):
    add_precedent()
    add_sources(2)
    add_sources(2, OBJECTOR, first=3)
    halachot = [add_halacha(), add_halacha(OBJECTOR)]
    rebuild()
    settings.HALACHA_CORROBORATION_MIN_CITES = 3
    rebuild()
    chair_page.goto("/admin/halachot/alert/")
    chair_page.locator(".notice a[href$='lost-basis/']").click()
    assert not axe(chair_page)
    chair_page.locator("[name=note]").fill("נבדקו")
    with chair_page.expect_navigation():
        chair_page.keyboard.press("Enter")
    assert not any(halacha.alerts.filter(acknowledged_at=None) for halacha in halachot)
