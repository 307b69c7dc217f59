from django.urls import reverse

from legalreview.demo import library
from tests.library import add_text


def test_a_publishers_additions_stand_apart_from_the_text_and_fit_a_phone(open_page, chair, axe):
    ruling = add_text((library.HERE / "rulings" / "publisher" / "rakefet.txt").read_text(encoding="utf-8"))
    page = open_page(chair, viewport={"width": 390, "height": 800})
    page.goto(reverse("admin:citations_caselaw_change", args=[ruling.pk]))
    summarised = "אינן נישומות כזכויות ודאיות"
    assert summarised in page.inner_text("#publisher")
    assert summarised not in page.inner_text("#text")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not axe(page)
