import pytest

from halachot.models import Alert
from tests.halachot.workbench.pages import QUEUE, card, text
from tests.library import add_ruling, decide, distinguishes, rebuild

ALERTS = "/admin/halachot/alert/"


@pytest.fixture
def address(halacha, chair):
    decide(halacha, "approve", chair)
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    rebuild()
    return f"{ALERTS}{Alert.objects.get().pk}/change/"


def test_an_alert_marks_its_halacha_until_it_is_acknowledged_with_a_note(desk, halacha, address):
    marked = [card(halacha), f"{QUEUE}?tab=approved", ALERTS]
    assert all("Open alert" in desk.get(page).text for page in marked)
    assert "This field is required." in text(desk.post(address, {"note": " "}))
    desk.post(address, {"note": "ההבחנה אינה פוגעת בהלכה"})
    assert not any("Open alert" in desk.get(page).text for page in marked)
    assert "ההבחנה אינה פוגעת בהלכה" in desk.get(ALERTS, {"state": "acknowledged"}).text


def test_a_second_acknowledgement_is_refused_and_shows_both_notes(desk, address):
    desk.post(address, {"note": "ראשונה"})
    page = text(desk.post(address, {"note": "שנייה"}))
    assert "already been acknowledged. שנייה" in page
    assert "ראשונה" in page


def test_staff_read_an_alert_and_cannot_acknowledge_it(client, staff, address):
    client.force_login(staff)
    assert "<textarea" not in client.get(address).text
    assert client.post(address, {"note": "טופל"}).status_code == 403


def test_an_overruling_of_no_known_ruling_shows_its_passage(desk):
    add_ruling('בר"ם 7500/19', "אנו מבטלים את הלכת ערמוני.")
    rebuild()
    assert "could not be identified" in text(desk.get(ALERTS))
    assert "הלכת ערמוני" in text(desk.get(f"{ALERTS}{Alert.objects.get().pk}/change/"))
