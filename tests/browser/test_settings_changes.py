from django.urls import reverse

from tests.library import rebuild


def test_a_laxer_rebuild_is_marked_on_the_home_page_and_its_own_even_on_a_phone(open_page, chair, settings, axe):
    settings.HALACHA_CORROBORATION_AUTO_APPROVE = False
    rebuild()
    settings.HALACHA_CORROBORATION_AUTO_APPROVE = True
    run = rebuild().run
    page = open_page(chair, viewport={"width": 390, "height": 800})
    for address in reverse("admin:index"), reverse("admin:halachot_rebuildrun_change", args=[run.pk]):
        page.goto(address)
        assert page.locator(".notice.warn", has_text="HALACHA_CORROBORATION_AUTO_APPROVE").is_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert not axe(page)
