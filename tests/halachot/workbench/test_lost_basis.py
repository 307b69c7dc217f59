import pytest

from halachot.models import Alert
from halachot.services.card.undo import last_action, undo
from tests.halachot.workbench.pages import text
from tests.library import OBJECTOR, add_halacha, add_precedent, add_sources, fresh, rebuild

PAGE = "/admin/halachot/alert/lost-basis/"


@pytest.fixture
def halachot(db, settings):
    add_precedent()
    add_sources(2)
    add_sources(2, OBJECTOR, first=3)
    halachot = [add_halacha(), add_halacha(OBJECTOR)]
    rebuild()
    settings.HALACHA_CORROBORATION_MIN_CITES = 3
    rebuild()
    return halachot


def open_alerts():
    return list(Alert.objects.filter(acknowledged_at=None).order_by("pk").values_list("pk", flat=True))


def test_alerts_with_one_cause_are_cleared_in_one_step_and_come_back_with_one_undo(desk, chair, halachot):
    both = " ".join(map(str, open_alerts()))
    assert PAGE in desk.get("/admin/halachot/alert/").text
    assert f'name="alerts" value="{both}"' in desk.get(PAGE).text
    assert "2 alerts were acknowledged." in text(desk.post(PAGE, {"alerts": both, "note": "נבדקו"}, follow=True))
    assert (open_alerts(), [fresh(halacha).review_status for halacha in halachot]) == ([], ["approved", "approved"])
    undo(last_action(chair).event.pk, chair)
    assert len(open_alerts()) == 2


def test_a_group_needs_a_note_and_clears_only_what_the_page_showed(desk, halachot):
    first, second = open_alerts()
    assert "needs a note" in text(desk.post(PAGE, {"alerts": str(first), "note": " "}))
    desk.post(PAGE, {"alerts": str(first), "note": "נבדקה"})
    assert open_alerts() == [second]
    assert "already been acknowledged" in text(desk.post(PAGE, {"alerts": str(first), "note": "שוב"}))
