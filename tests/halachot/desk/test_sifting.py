import pytest

from halachot.models import ReviewEvent
from halachot.services.card.undo import last_action, undo
from tests import library as lib
from tests.halachot.workbench.pages import field, text


@pytest.fixture
def both(halacha):
    return halacha, lib.add_halacha(lib.OBJECTOR)


def screen(desk, halacha):
    return desk.get(f"/admin/desk/ruling/{halacha.ruling_id}/")


def send(desk, page, ticked, rest):
    values = {"versions": field(page, "versions"), "ticked": [one.pk for one in ticked], "rest": rest}
    return desk.post(page.request["PATH_INFO"], values, follow=True)


def statuses(halachot):
    return [lib.fresh(one).review_status for one in halachot]


@pytest.mark.parametrize(("rest", "becomes"), [("reject", "rejected"), ("leave", "pending_review")])
def test_the_ticked_are_approved_and_one_undo_takes_back_all(desk, both, chair, rest, becomes):
    page = screen(desk, both[0])
    assert f"<mark>{lib.ROOF}" in page.text
    send(desk, page, both[:1], rest)
    assert statuses(both) == ["approved", becomes]
    undo(last_action(chair).event.pk, chair)
    assert statuses(both) == ["pending_review"] * 2


def test_a_negative_that_came_after_the_screen_refuses_it_and_is_then_not_offered(desk, both):
    page = screen(desk, both[0])
    lib.add_ruling('עמ"נ 80009-01-19', lib.distinguishes())
    page = send(desk, page, both[:1], "reject")
    assert "nothing was saved" in text(page)
    assert "decide on its card" in text(page)
    send(desk, page, both, "reject")
    assert statuses(both) == ["pending_review"] * 2
    send(desk, page, [], "reject")
    assert statuses(both) == ["pending_review", "rejected"]


def test_an_unticked_member_of_a_family_is_not_rejected(desk, both):
    lib.add_precedent('בר"ם 7002/14')
    lib.add_halacha(case='בר"ם 7002/14')
    lib.rebuild()
    send(desk, screen(desk, both[0]), [], "reject")
    assert [event.halacha for event in ReviewEvent.objects.filter(action="reject")] == [both[1]]
