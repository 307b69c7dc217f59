import pytest

from citations.models import Citation
from halachot.models import Link
from halachot.services.evidence.settling import reassess
from tests.halachot.workbench.pages import QUEUE, card, field, text
from tests.library import (
    CITE,
    OBJECTOR,
    ROOF,
    add_halacha,
    add_ruling,
    add_sources,
    distinguishes,
    fresh,
    rebuild,
)


def send(desk, halacha, link, seen=None, /, **values):
    address = f"{QUEUE}{halacha.pk}/links/{link.pk if link else 'new'}/"
    return desk.post(address, {"version": field(seen or desk.get(address), "version"), **values}, follow=True)


def test_a_corrected_treatment_is_assessed_at_once(desk, halacha):
    add_sources(1)
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    rebuild()
    page = send(desk, halacha, halacha.links.get(effect="negative"), action="confirm", treatment="followed")
    assert "Its status is now: Approved." in text(page)


@pytest.mark.parametrize("button", ["assign", "confirm"])
def test_choosing_another_halacha_moves_the_link(desk, halacha, button):
    other = add_halacha(OBJECTOR)
    add_sources(1)
    rebuild()
    send(desk, halacha, halacha.links.get(), action=button, treatment="followed", halacha=other.pk)
    assert (fresh(halacha).assessment.sources, fresh(other).assessment.sources) == (0, 1)


@pytest.mark.parametrize(
    ("button", "states"),
    [
        ("assign", ["negative", "unsupported"]),
        ("dismiss", ["unsupported", "uncertain"]),
        ("dismiss_everywhere", ["unsupported", "unsupported"]),
    ],
)
def test_a_negative_that_fits_no_single_halacha_is_answered_from_the_card(desk, halacha, button, states):
    other = add_halacha(OBJECTOR)
    add_ruling('עמ"נ 80009-01-19', f"יש לאבחן את {CITE} מענייננו.")
    page = desk.get(card(halacha))
    assert f'name="action" value="{button}"' in page.text
    send(desk, halacha, halacha.links.get(), page, action=button, halacha=halacha.pk)
    rebuild(full=True)
    assert [fresh(one).assessment.state for one in (halacha, other)] == states


def test_she_confirms_the_second_readers_overruling_from_the_card(desk, halacha):
    add_sources(2)
    supreme = add_ruling('בר"ם 7500/19', f"הלכה היא כי {ROOF} (ראו: {CITE}). זמנה עבר.")
    rebuild()
    supreme.citations.update(second_treatment="overruled", second_quote="זמנה עבר")
    reassess([halacha.ruling_id], act=True)
    page = desk.get(card(halacha))
    assert "a language model: Overruled זמנה עבר Confirm the overruling" in text(page)
    assert fresh(halacha).review_status == "approved"
    send(desk, halacha, halacha.links.get(effect="uncertain"), page, action="confirm", halacha=halacha.pk)
    assert fresh(halacha).hold == "demoted"


def test_a_stale_correction_keeps_what_she_typed(desk, halacha):
    add_sources(1)
    opened = desk.get(card(halacha))
    link = halacha.links.get()
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    page = send(desk, halacha, link, opened, action="confirm", treatment="explained", note="הערה שלי")
    assert "Its negative treatments have changed." in text(page)
    assert 'value="explained" selected' in page.text
    assert field(page, "note") == "הערה שלי"
    assert not Link.objects.exclude(correction="").exists()


def test_she_links_a_citation_that_the_matcher_left_alone(desk, halacha):
    add_sources(1, OBJECTOR)
    [citation] = desk.get(f"{QUEUE}{halacha.pk}/links/new/").context["page"]
    send(desk, halacha, None, **{"found-citation": citation.pk, "found-treatment": "followed"})
    assert fresh(halacha).assessment.sources == 1


@pytest.mark.parametrize(
    ("citing", "passage", "told", "sources"),
    [
        ('עמ"נ 80009-01-19', ROOF, "The correction was saved", 1),
        ('עמ"נ 80009-01-19', OBJECTOR, "The passage was not found", 0),
        ('עמ"נ 80777-01-19', ROOF, "No stored ruling fits", 0),
        ('בר"ם 7001/14', ROOF, "cannot be its own source", 0),
    ],
)
def test_she_links_a_pasted_passage_or_is_told_why_not(desk, halacha, citing, passage, told, sources):
    add_ruling('עמ"נ 80009-01-19', f"כבר נפסק כי {ROOF}.")
    typed = {"pasted-citing": citing, "pasted-passage": passage, "pasted-treatment": "followed"}
    page = send(desk, halacha, None, **typed)
    assert told in text(page)
    assert passage in page.text
    assert fresh(halacha).assessment.sources == Citation.objects.filter(origin="person").count() == sources
